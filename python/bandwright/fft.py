"""scipy.fft's transforms, with its names and signatures, and a backend for it.

Lengths may be any. Single precision in gives single out, and integers give double. Beyond SciPy's arguments,
each transform takes `device`, and:

- `workers` is the most CPU threads to use. By default it is all of them, but as a backend it is
  SciPy's own default: 1, or as `scipy.fft.set_workers` says.
- `overwrite_x` is accepted, but the input is always left intact.
- Long double, and cosine transforms of types 1 and 4, raise NotImplementedError. As a backend this module
  declines those and the sine transforms, so that SciPy does them.

>>> import scipy.fft, bandwright
>>> with scipy.fft.set_backend(bandwright.fft):
...     scipy.fft.rfft([1.0, 1.0, 1.0, 1.0]).real
array([4., 0., 0.])
"""

import sys
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from numpy.fft import fftfreq, rfftfreq

from bandwright import _engine
from bandwright._arrays import Array, adopt
from bandwright._engine import FftKind
from bandwright._options import axis_index, integer, whole
from bandwright._transforms import Integers, Transform, UnsupportedError, integers, transform

__all__ = [
    "dct",
    "dctn",
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "hfft2",
    "hfftn",
    "idct",
    "idctn",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "irfft",
    "irfft2",
    "irfftn",
    "next_fast_len",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
]

_Norm: TypeAlias = Literal["backward", "ortho", "forward"] | None

_FFT = Transform(FftKind.complex, inverse=False)
_IFFT = Transform(FftKind.complex, inverse=True)
_RFFT = Transform(FftKind.real, inverse=False)
_IRFFT = Transform(FftKind.real, inverse=True)
_HFFT = Transform(FftKind.real, inverse=True, conjugated=True)
_IHFFT = Transform(FftKind.real, inverse=False, conjugated=True)
_COSINES = {
    (number, inverse, orthogonalize): Transform(kind, inverse, orthogonalize=orthogonalize)
    for number, kind in ((2, FftKind.dct2), (3, FftKind.dct3))
    for inverse in (False, True)
    for orthogonalize in (None, False, True)
}


def _length(n: int | None) -> tuple[int] | None:
    if n is None:
        return None
    if (length := integer("n", n)) < 1:
        raise ValueError(f"n must be at least 1, not {n}")
    return (length,)


def _cosine(number: int, inverse: bool, orthogonalize: bool | None) -> Transform:
    if number in (1, 4):
        raise UnsupportedError(f"there is no cosine transform of type {number}, only of types 2 and 3")
    if number not in (2, 3):
        raise ValueError(f"type must be 2 or 3, not {number!r}")
    return _COSINES[number, inverse, None if orthogonalize is None else bool(orthogonalize)]


def fft(
    x: Array,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """The discrete Fourier transform along one axis, of x cropped or padded with zeros to n points.

    >>> fft([1, 2, 3, 4])
    array([10.+0.j, -2.+2.j, -2.+0.j, -2.-2.j])
    """
    return transform(_FFT, x, _length(n), (integer("axis", axis),), norm, workers, plan, device)


def fft2(
    x: Array,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`fftn`, by default over the last two axes."""
    return transform(_FFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def fftn(
    x: Array,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`fft` over several axes, by default all, with the lengths s."""
    return transform(_FFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def ifft(
    x: Array,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """The inverse of `fft`."""
    return transform(_IFFT, x, _length(n), (integer("axis", axis),), norm, workers, plan, device)


def ifft2(
    x: Array,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`ifftn`, by default over the last two axes."""
    return transform(_IFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def ifftn(
    x: Array,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`ifft` over several axes, by default all, with the lengths s."""
    return transform(_IFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def rfft(
    x: Array,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """The first n // 2 + 1 frequencies of the `fft` of real x."""
    return transform(_RFFT, x, _length(n), (integer("axis", axis),), norm, workers, plan, device)


def rfft2(
    x: Array,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`rfftn`, by default over the last two axes."""
    return transform(_RFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def rfftn(
    x: Array,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`rfft` over several axes, by default all, with the lengths s. The last of them is halved."""
    return transform(_RFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def irfft(
    x: Array,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """The inverse of `rfft`, with n points. Give n if it is odd: for m frequencies it is 2 (m - 1)."""
    return transform(_IRFFT, x, _length(n), (integer("axis", axis),), norm, workers, plan, device)


def irfft2(
    x: Array,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`irfftn`, by default over the last two axes."""
    return transform(_IRFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def irfftn(
    x: Array,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`irfft` over several axes, by default all, with the lengths s. The last of them is halved."""
    return transform(_IRFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def hfft(
    x: Array,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """The real spectrum, of n points, of a signal with Hermitian symmetry. x is its first half."""
    return transform(_HFFT, x, _length(n), (integer("axis", axis),), norm, workers, plan, device)


def hfft2(
    x: Array,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`hfftn`, by default over the last two axes."""
    return transform(_HFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def hfftn(
    x: Array,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`hfft` over several axes, by default all, with the lengths s. The last of them is halved."""
    return transform(_HFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def ihfft(
    x: Array,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """The inverse of `hfft`."""
    return transform(_IHFFT, x, _length(n), (integer("axis", axis),), norm, workers, plan, device)


def ihfft2(
    x: Array,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`ihfftn`, by default over the last two axes."""
    return transform(_IHFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def ihfftn(
    x: Array,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Array:
    """`ihfft` over several axes, by default all, with the lengths s. The last of them is halved."""
    return transform(_IHFFT, x, integers("s", s), integers("axes", axes), norm, workers, plan, device)


def dct(
    x: Array,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Array:
    """The cosine transform of type 2 or 3 along one axis. By default only norm="ortho" orthogonalizes."""
    which = _cosine(type, False, orthogonalize)
    return transform(which, x, _length(n), (integer("axis", axis),), norm, workers, None, device)


def idct(
    x: Array,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Array:
    """The inverse of `dct` of that type."""
    which = _cosine(type, True, orthogonalize)
    return transform(which, x, _length(n), (integer("axis", axis),), norm, workers, None, device)


def dctn(
    x: Array,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Array:
    """`dct` over several axes, by default all, with the lengths s."""
    which = _cosine(type, False, orthogonalize)
    return transform(which, x, integers("s", s), integers("axes", axes), norm, workers, None, device)


def idctn(
    x: Array,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: _Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    device: str = "auto",
) -> Array:
    """The inverse of `dctn` of that type."""
    which = _cosine(type, True, orthogonalize)
    return transform(which, x, integers("s", s), integers("axes", axes), norm, workers, None, device)


def next_fast_len(target: int, real: bool = False) -> int:
    """The least length from `target` on with no prime factor above 7. Those are our quickest, real or not.

    >>> next_fast_len(1021)
    1024
    """
    length = whole("target", target, 0, 1 << 60)
    return length and _engine.next_fast_len(length)


def _shift(x: Array, axes: Integers, sign: int) -> Array:
    family, array, restore = adopt(x)
    given = integers("axes", axes)
    chosen = (
        tuple(range(array.ndim)) if given is None else tuple(axis_index(axis, array.ndim) for axis in given)
    )
    shifts = tuple(sign * (array.shape[axis] // 2) for axis in chosen)
    return restore(family.xp.roll(array, shifts, chosen) if chosen else array)


def fftshift(x: Array, axes: Integers = None) -> Array:
    """Moves frequency 0 to index n // 2 of these axes, by default all."""
    return _shift(x, axes, 1)


def ifftshift(x: Array, axes: Integers = None) -> Array:
    """The inverse of `fftshift`."""
    return _shift(x, axes, -1)


__ua_domain__ = "numpy.scipy.fft"


def __ua_function__(method: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:  # noqa: N807
    """SciPy's way in. What we lack is declined, and so are bad arguments: callers expect SciPy's errors."""
    if method.__name__ not in __all__:
        return NotImplemented
    place = 6 if "dct" in method.__name__ else 5
    if len(args) <= place and kwargs.get("workers") is None:
        kwargs = kwargs | {"workers": sys.modules["scipy.fft"].get_workers()}
    try:
        return globals()[method.__name__](*args, **kwargs)
    except (TypeError, ValueError):
        # SciPy cannot take a GPU's arrays, and would hide the cause.
        x = args[0] if args else kwargs.get("x")
        if getattr(x, "is_cuda", False) or hasattr(x, "__cuda_array_interface__"):
            raise
        return NotImplemented
