"""Sound as lines of real samples, with time last."""

from typing import Self

import numpy as np

from bandwright import _engine
from bandwright._arrays import COMPLEX_OF, HOST, Array, DType, Family, Shape, adopt, check_numeric
from bandwright._magnitudes import check_headroom, finite_peak
from bandwright._options import axis_index


class _Default(int):
    """Tells an axis that was left out from the same one given on purpose."""

    def __new__(cls, value: int = -1) -> Self:
        return super().__new__(cls, value)


LAST_AXIS: int = _Default()


def is_default(axis: int) -> bool:
    return isinstance(axis, _Default)


def time_axis(shape: Shape, axis: int, rank: int, name: str) -> int:
    """Counted from the end, for an array that broadcasts to `rank` axes. A lone axis is always time."""
    if not shape:
        raise ValueError(f"{name} is a single number, but needs an axis of time")
    if is_default(axis) and len(shape) > 1 and 0 < shape[-1] <= 8 and shape[-2] > 1000:
        raise ValueError(
            f"{name} has shape {tuple(shape)}, which looks like (frames, channels); "
            f"give axis={len(shape) - 2} for that, or axis=-1 if time really is last"
        )
    from_end = axis_index(axis, rank) - rank
    if len(shape) == 1:
        return -1
    if from_end < -len(shape):
        raise ValueError(f"{name} has shape {tuple(shape)}, which lacks axis {axis} of {rank}")
    return from_end


def time_last(family: Family, array: Array, axis: int, rank: int, name: str) -> Array:
    check_numeric(family.dtype(array), name)
    source = time_axis(array.shape, axis, rank, name)
    return array if source == -1 else family.xp.moveaxis(array, source, -1)


def time_back(family: Family, result: Array, axis: int, rank: int) -> Array:
    target = axis_index(axis, rank) - rank
    return result if target == -1 else family.xp.moveaxis(result, -1, target)


def adopt_taps(h: Array, signal: Family) -> tuple[Family, Array]:
    """They may lie with the signal, or on the host."""
    family, taps, _ = adopt(h)
    if family is HOST:
        _engine.check_taps(max(taps.shape, default=0))
    if family in (HOST, signal):
        return family, taps
    # Not by DLPack, even on one GPU: PyTorch aborts on negative strides, and drops a pending negation.
    return HOST, family.to_host(taps)


def check_values(
    family: Family, x: Array, taps_peak: float, taps: int, arithmetic: DType, name: str = "x", first: int = 0
) -> None:
    """Refuses a signal on the host that is not finite, or could overflow."""
    peak = finite_peak(x, name, "frame", (first,)) if family is HOST else 1
    # No block is longer than this.
    check_headroom(peak, taps_peak, 16 * taps + (1 << 19), arithmetic)


def broadcast_channels(x: Shape, h: Shape) -> Shape:
    """Of two shapes with time last, without it."""
    try:
        return np.broadcast_shapes(tuple(x[:-1]), tuple(h[:-1]))
    except ValueError:
        raise ValueError(
            f"apart from time, the shapes {tuple(x[:-1])} and {tuple(h[:-1])} do not broadcast"
        ) from None


def pairs_for(x: Shape, h: Shape) -> list[tuple[int, int]]:
    """For each line of the result, which line of the signal goes through which filter."""
    numbers = (np.arange(np.prod(shape[:-1], dtype=int)).reshape(shape[:-1]) for shape in (x, h))
    inputs, filters = np.broadcast_arrays(*numbers)
    return list(zip(inputs.ravel().tolist(), filters.ravel().tolist(), strict=True))


def real_parts(family: Family, array: Array, rank: int, place: int) -> Array:
    """With two new axes before `rank` others. The real and imaginary parts lie along axis `place`."""
    parts = family.xp.stack((array.real, array.imag)) if family.dtype(array).kind == "c" else array[None]
    new_axes = (len(parts), 1) if place == 0 else (1, len(parts))
    return parts.reshape(new_axes + (1,) * (rank - array.ndim) + tuple(array.shape))


def complex_result(family: Family, products: Array, arithmetic: DType) -> Array:
    """From the products of a signal's `real_parts` at place 0 with a filter's at place 1."""
    result = family.empty(tuple(products.shape[2:]), COMPLEX_OF[arithmetic])
    real, imaginary = result.real, result.imag
    real[...] = products[0, 0]
    if tuple(products.shape[:2]) == (2, 2):
        real -= products[1, 1]
        imaginary[...] = products[0, 1] + products[1, 0]
    else:
        imaginary[...] = products[-1, -1]
    return result
