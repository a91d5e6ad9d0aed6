"""Filters pictures, stacks and volumes."""

from typing import Literal

import numpy as np

from bandwright import _engine
from bandwright._arrays import COMPLEX_OF, Array, Family, adopt, contents_of, doubles, is_dask
from bandwright._engine import Band
from bandwright._gains import (
    Cutoff,
    Cutoffs,
    Factors,
    Hole,
    Notches,
    fit_notches,
    needs_fitting,
    parse_notches,
)
from bandwright._options import Precision, arithmetic_for, choose, listed, quantity, whole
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
_BANDS = (Band.lowpass, Band.highpass, Band.bandpass, Band.bandstop)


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
        mask: A gain for each frequency, of the plane's shape and laid out as by `fftshift`.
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
    channels = channel_index(pixels.shape, channel_axis, bool(volume))
    given = family.dtype(pixels)
    if z_spacing is not None and not volume:
        raise ValueError("z_spacing is for volume=True; give that too, or leave it out")

    cutoffs = zip(_BANDS, (lowpass, highpass, bandpass, bandstop), strict=True)
    bands = tuple((band, listed(value)) for band, value in cutoffs if value is not None)
    sigma = None if blur is None else quantity("blur", blur, ("px",))[0]
    holes, finds_notches = parse_notches(notch)
    if tone is None:
        is_analytic = bands or sigma or holes or finds_notches
        tone = "mean" if is_analytic and output_type(given, format).kind == "u" else "signed"
    if holes or finds_notches or mask is not None:
        if edge not in (None, "wrap"):
            raise ValueError(
                "notch and mask lie on the picture's own grid of frequencies; give edge='wrap', or none"
            )
        edge = "wrap"
    spacing = 1 if z_spacing is None else quantity("z_spacing", z_spacing, ("px",))[0]
    filtering = Filtering(
        edge, normalize, format, nan, precision, device, threads, tone, bool(volume), spacing
    )
    if finds_notches or any(map(needs_fitting, holes)):
        holes = _fitted(family, pixels, channels, filtering, holes, finds_notches)

    taps = None if kernel is None else contents_of(kernel, "kernel")
    gains = None if mask is None else contents_of(mask, "mask")
    factors = Factors(bands, shape, order, sigma, taps, gains, holes)
    if given.kind == "c":
        return restore(_filter_complex(family, pixels, channels, filtering, factors))
    return restore(apply(family, pixels, channels, filtering, factors, factors.product))


def _fitted(
    family: Family,
    pixels: Array,
    channels: int | None,
    filtering: Filtering,
    holes: tuple[Hole, ...],
    finds_more: bool,
) -> tuple[Hole, ...]:
    if 0 in pixels.shape:
        return holes
    arithmetic = arithmetic_for(family.dtype(pixels), filtering.precision)
    copying = Filtering(
        None, False, arithmetic, "fill", filtering.precision, filtering.device, filtering.threads
    )
    planes = apply(family, pixels, channels, copying, "copy", _engine.Gains)
    return fit_notches(
        family, planes if channels is None else family.xp.moveaxis(planes, channels, 0), holes, finds_more
    )


def _filter_complex(
    family: Family, pixels: Array, channels: int | None, filtering: Filtering, factors: Factors
) -> Array:
    if filtering.tone == "magnitude" or filtering.normalize or filtering.format is not None:
        raise ValueError(
            "a complex image cannot have tone='magnitude', normalize or format; take abs() of the result"
        )
    parts = [
        apply(family, part, channels, filtering, factors, factors.product)
        for part in (pixels.real, pixels.imag)
    ]
    result = family.empty(tuple(pixels.shape), COMPLEX_OF[arithmetic_for(family.dtype(pixels), None)])
    result.real[...], result.imag[...] = parts
    return result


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
    channels = channel_index(pixels.shape, channel_axis, is_volume=False)
    factor = quantity("scale", scale)[0]
    filtering = Filtering(edge, normalize, format, nan, precision, device, threads)

    def make() -> _engine.Sobel:
        return _engine.Sobel(factor, choose("norm", norm, _engine.SobelNorm))

    return restore(apply(family, pixels, channels, filtering, ("sobel", factor, norm), make))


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
            the image's last three are a volume.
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
    channels = channel_index(pixels.shape, channel_axis, is_volume)
    chosen = choose("method", method, _engine.Method)
    unused, value = ("iterations", iterations) if chosen is _engine.Method.wiener else ("balance", balance)
    if value is not None:
        raise ValueError(f"{unused} is not for method={method!r}; leave it out")
    rounds = 30 if iterations is None else whole("iterations", iterations, 1, _MOST_ITERATIONS)
    weight = 0.01 if balance is None else quantity("balance", balance)[0]
    filtering = Filtering(edge, normalize, format, nan, precision, device, threads, is_volume=is_volume)

    def make() -> _engine.Deblur:
        return _engine.Deblur(doubles(spread.array), chosen, rounds, weight)

    return restore(apply(family, pixels, channels, filtering, (spread, chosen, rounds, weight), make))
