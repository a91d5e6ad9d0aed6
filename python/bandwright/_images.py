"""Filters pictures, stacks and volumes."""

import warnings
from typing import Literal

import numpy as np

from bandwright import _engine
from bandwright._arrays import COMPLEX_OF, Array, DType, Shape, adopt, doubles, is_dask
from bandwright._contents import contents_of
from bandwright._gains import Cutoff, Cutoffs, Factors
from bandwright._notches import Notches, holes_for
from bandwright._options import Precision, arithmetic_for, choose, plain, quantity, whole
from bandwright._pixels import (
    ChannelAxis,
    Default,
    Edge,
    Filtering,
    Format,
    Nan,
    apply,
    channel_index,
    output_type,
)

_MOST_ITERATIONS = 100000


def filter_image(
    image: Array,
    *,
    lowpass: Cutoff | None = None,
    highpass: Cutoff | None = None,
    bandpass: Cutoffs | None = None,
    bandstop: Cutoffs | None = None,
    shape: Literal["butterworth", "gaussian", "ideal"] = "butterworth",
    order: int | None = None,
    blur: float | str | None = None,
    kernel: Array | None = None,
    mask: Array | None = None,
    notch: Notches | None = None,
    edge: Edge | None = None,
    tone: Literal["signed", "mean", "magnitude"] | None = None,
    volume: bool = False,
    z_spacing: float | None = None,
    normalize: bool = False,
    nan: Nan | None = None,
    format: Format | None = None,
    channel_axis: ChannelAxis = Default.NO_CHANNELS,
    precision: Precision | None = None,
    device: str = "auto",
    threads: int | None = None,
) -> Array:
    """Multiplies a picture's spectrum by the gains of all the filters that are given.

    The result has the image's shape, type and units. Integers are rounded to nearest, and saturate.

    Args:
        image: Of shape (..., height, width). Planes are filtered one by one. A Dask array gives a lazy one.
        lowpass: A cutoff: a period like "8px", or cycles per pixel like 0.125. So is `highpass`.
        bandpass: Two cutoffs, in either order. So is `bandstop`.
        shape: Of those four. At the frequency f, the low-pass of cutoff C is 1 / (1 + (f / C)^(2 order)),
            2^-((f / C)^2), or 1 where f < C.
        order: Of a Butterworth filter; by default 2.
        blur: A Gaussian's standard deviation, in pixels.
        kernel: Taps to convolve with, centred at index size // 2 and not normalised.
        mask: A gain for each frequency, of the plane's shape and laid out as by `fftshift`. In uint8 or
            uint16 it is a picture, where white is 1.
        notch: (fx, fy) or (fx, fy, radius) in cycles per pixel, "auto" to find periodic noise, or a list.
        edge: What lies outside, as in scipy.ndimage. By default "reflect"; `mask` and `notch` need "wrap".
        tone: "signed" is the result as it is, "mean" restores each plane's mean, and "magnitude" is the
            absolute value. By default "mean" for unsigned results, unless only `kernel` or `mask` is given.
        volume: Filter along the axis before the height too.
        z_spacing: The step between a volume's planes, in pixel widths; by default 1.
        normalize: Map min(0, lowest) .. highest onto 0 .. the type's maximum, which is 1 for floats.
        nan: Pixels that are not finite are filled in before filtering, and "keep" then puts them back. That
            is the default on the host. On a GPU, looking for them waits for it, so give this if need be.
        format: The result's type: NumPy's, or a name as on the command line, such as "f32".
        channel_axis: Of colours, which are filtered one by one. Left out, an image that looks like
            (height, width, channels) is refused.
        precision: Of the arithmetic, as for `convolve`. So are `device` and `threads`.

    >>> stripes = np.tile(np.uint8([90, 110]), (16, 8))
    >>> np.unique(filter_image(stripes, lowpass="8px", edge="wrap"))
    array([100], dtype=uint8)
    """
    if is_dask(image):
        options = dict(locals())
        from bandwright import _dask

        return _dask.by_planes(filter_image, options, is_volume=volume)
    family, pixels, restore = adopt(image)
    cutoffs = (plain(lowpass), plain(highpass), plain(bandpass), plain(bandstop))
    taps = None if kernel is None else contents_of(kernel, "kernel")
    gains = None if mask is None else contents_of(mask, "mask")
    if gains is not None:
        _check_mask_shape(gains.array.shape, pixels.shape, channel_axis)
    common = (channel_axis, edge, normalize, format, nan, precision, device, threads, bool(volume))
    holes = None if notch is None else holes_for(notch, family, pixels, Filtering(*common))
    factors = (cutoffs, shape, plain(order), plain(blur), taps, gains, holes)
    spacing, given = plain(z_spacing), family.dtype(pixels)

    def prepare() -> tuple[_engine.Gains, Filtering]:
        return _prepare_filter(Factors(*factors), Filtering(*common), tone, spacing, given)

    arguments = (factors, common, tone, spacing)
    if given.kind != "c":
        return restore(apply(family, pixels, arguments, prepare))
    if tone == "magnitude" or normalize or format is not None:
        raise ValueError("tone='magnitude', normalize and format are not for a complex image")
    result = family.empty(tuple(pixels.shape), COMPLEX_OF[arithmetic_for(given, None)])
    result.real[...] = apply(family, pixels.real, arguments, prepare)
    result.imag[...] = apply(family, pixels.imag, arguments, prepare)
    return restore(result)


def _check_mask_shape(mask: Shape, image: Shape, channel_axis: ChannelAxis) -> None:
    channels = channel_index(image, channel_axis, is_volume=False)
    plane = tuple(length for axis, length in enumerate(image) if axis != channels)[-2:]
    if mask != plane:
        raise ValueError(f"the mask has shape {mask}, but the image's planes {plane}")


def _prepare_filter(
    factors: Factors, filtering: Filtering, tone: str | None, z_spacing: float | None, given: DType
) -> tuple[_engine.Gains, Filtering]:
    gains = factors.product()
    if tone is None:
        # The engine's default would miss a search that found no notch, and uint64, which it sees as doubles.
        tone = (
            "mean" if factors.is_analytic() and output_type(given, filtering.format).kind == "u" else "signed"
        )
    if factors.holes is not None or factors.mask is not None:
        if filtering.edge not in (None, "wrap"):
            raise ValueError(
                "notch and mask lie on the picture's own grid of frequencies; give edge='wrap', or none"
            )
        filtering = filtering._replace(edge="wrap")
    if z_spacing is not None:
        if not filtering.is_volume:
            raise ValueError("z_spacing is for volume=True; give that too, or leave it out")
        filtering = filtering._replace(z_spacing=quantity("z_spacing", z_spacing, ("px",))[0])
    return gains, filtering._replace(tone=tone, gain=factors.greatest_gain())


def sobel(
    image: Array,
    *,
    scale: float = 1,
    norm: Literal["l1", "l2"] = "l1",
    edge: Edge = "nearest",
    normalize: bool = False,
    nan: Nan | None = None,
    format: Format | None = None,
    channel_axis: ChannelAxis = Default.NO_CHANNELS,
    precision: Precision | None = None,
    device: str = "auto",
    threads: int | None = None,
) -> Array:
    """Edge strength: scale (|Gx| + |Gy|) from the unnormalised 3 x 3 kernels, or with "l2" their hypot.

    The other arguments and the result are as for `filter_image`. Strong edges saturate an integer type unless
    `scale`, `normalize` or a wider `format` makes room.

    >>> sobel(np.uint8([[0, 0, 10, 10]]))
    array([[ 0, 40, 40,  0]], dtype=uint8)
    """
    if is_dask(image):
        options = dict(locals())
        from bandwright import _dask

        return _dask.by_planes(sobel, options, is_volume=False)
    family, pixels, restore = adopt(image)
    factor = quantity("scale", scale)[0]
    filtering = Filtering(
        channel_axis, edge, normalize, format, nan, precision, device, threads, gain=abs(factor)
    )

    def prepare() -> tuple[_engine.Sobel, Filtering]:
        return _engine.Sobel(factor, choose("norm", norm, _engine.SobelNorm)), filtering

    return restore(apply(family, pixels, ("sobel", factor, norm, filtering), prepare))


def deconvolve(
    image: Array,
    psf: Array,
    *,
    method: Literal["richardson-lucy", "wiener"] = "richardson-lucy",
    iterations: int | None = None,
    balance: float | None = None,
    edge: Edge | None = None,
    normalize: bool = False,
    nan: Nan | None = None,
    format: Format | None = None,
    channel_axis: ChannelAxis = Default.NO_CHANNELS,
    precision: Precision | None = None,
    device: str = "auto",
    threads: int | None = None,
) -> Array:
    """Undoes a known blur. The other arguments and the result are as for `filter_image`.

    Args:
        image: Of shape (..., height, width). A Dask array gives a lazy one.
        psf: The point spread function, centred at index size // 2. It is scaled to sum 1. With three axes,
            the image's last three are a volume. A doubtful one gives a warning when it is planned.
        method: Richardson-Lucy counts negative pixels as 0, and never gives one.
        iterations: Of Richardson-Lucy; by default 30.
        balance: Of Wiener's filter; by default 0.01. Higher is smoother.
        edge: By default nothing is assumed, and the scene beyond the edges is estimated too.

    >>> flat = np.full((32, 32), 100, np.uint8)
    >>> np.unique(deconvolve(flat, np.ones((5, 5))))
    array([100], dtype=uint8)
    """
    if is_dask(image):
        options = dict(locals())
        from bandwright import _dask

        return _dask.by_planes(deconvolve, options, is_volume=np.ndim(psf) == 3)
    family, pixels, restore = adopt(image)
    spread = contents_of(psf, "psf")
    is_volume = spread.array.ndim == 3
    chosen = choose("method", method, _engine.Method)
    unused, value = ("iterations", iterations) if chosen is _engine.Method.wiener else ("balance", balance)
    if value is not None:
        raise ValueError(f"{unused} is not for method={method!r}; leave it out")
    rounds = 30 if iterations is None else whole("iterations", iterations, 1, _MOST_ITERATIONS)
    weight = 0.01 if balance is None else quantity("balance", balance)[0]
    filtering = Filtering(channel_axis, edge, normalize, format, nan, precision, device, threads, is_volume)

    def prepare() -> tuple[_engine.Deblur, Filtering]:
        deblur = _engine.Deblur(doubles(spread.array), chosen, rounds, weight)
        for doubt in _engine.doubts_about(doubles(spread.array), chosen):
            warnings.warn(doubt, stacklevel=6)
        return deblur, filtering

    return restore(apply(family, pixels, (spread, chosen, rounds, weight, filtering), prepare))
