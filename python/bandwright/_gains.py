"""From the keywords of `filter_image` to the engine's gains."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from bandwright import _engine, fft
from bandwright._arrays import HOST, Array, Contents, Family, doubles
from bandwright._engine import Band, Gains
from bandwright._options import choose, listed, quantity, whole

Hole: TypeAlias = tuple[float, ...]  # fx, fy, the radius, and how far its arms reach along x and y.
Cutoff: TypeAlias = float | str
Cutoffs: TypeAlias = Iterable[Cutoff] | str
Notches: TypeAlias = str | Iterable[float] | Iterable[Iterable[float] | str]

_HIGHEST_FREQUENCY = math.sqrt(0.5)  # In the spectrum's corners.
_HIGHEST_ORDER = 1000


class Factors(NamedTuple):
    """A key for their product."""

    bands: tuple[tuple[Band, tuple[Any, ...]], ...]
    shape: str
    order: int | None
    blur: float | None
    kernel: Contents | None
    mask: Contents | None
    holes: tuple[Hole, ...]

    def product(self) -> Gains:
        shape = choose("shape", self.shape, _engine.MaskShape)
        order = 2 if self.order is None else whole("order", self.order, 1, _HIGHEST_ORDER)
        if not self.bands and (self.order is not None or self.shape != "butterworth"):
            raise ValueError("shape and order are for lowpass, highpass, bandpass and bandstop")
        if self.order is not None and self.shape != "butterworth":
            raise ValueError("order is for the butterworth shape; leave it out with another")

        factors = [Gains.band(band, *_cutoffs(band, given), shape, order) for band, given in self.bands]
        if self.blur is not None:
            factors.append(Gains.blur(self.blur))
        if self.kernel is not None:
            taps = doubles(self.kernel.array)
            factors.append(Gains.kernel(taps[None] if taps.ndim == 1 else taps))
        if self.mask is not None:
            factors.append(Gains.drawn(_mask_gains(self.mask.array)))
        gains = Gains()
        for factor in (*factors, *map(Gains.notch, self.holes)):
            gains = gains.times(factor)
        return gains


def _frequency(name: str, value: Cutoff) -> float:
    number, unit = quantity(name, value, ("px",))
    if number <= 0:
        raise ValueError(f"{name} must be above 0, not {value!r}")
    frequency = 1 / number if unit else number
    if frequency > _HIGHEST_FREQUENCY:
        raise ValueError(
            f"{name} is {value!r}, beyond the highest frequency of {_HIGHEST_FREQUENCY:.4f} cycles per pixel; "
            "write a period like '8px', or a frequency like 0.125"
        )
    return frequency


def _cutoffs(band: Band, given: tuple[Cutoff, ...]) -> tuple[float, float]:
    cutoffs = [_frequency(band.name, value) for value in given]
    if band in (Band.lowpass, Band.highpass):
        if len(cutoffs) != 1:
            raise ValueError(f"{band.name} takes one cutoff, not {given}")
        return cutoffs[0], 0
    if len(cutoffs) != 2 or cutoffs[0] == cutoffs[1]:
        raise ValueError(f"{band.name} takes two different cutoffs, such as ('40px', '3px'), not {given}")
    return cutoffs[0], cutoffs[1]


def _mask_gains(mask: Array) -> Array:
    """White passes. In unsigned integers of up to 16 bits, which are pictures, that is the highest value."""
    is_picture = mask.dtype.kind == "u" and mask.dtype.itemsize <= 2
    return doubles(mask / np.iinfo(mask.dtype).max if is_picture else mask)


def parse_notches(notch: Notches | None) -> tuple[tuple[Hole, ...], bool]:
    """The notches that are given, and whether to find more."""
    if notch is None:
        return (), False
    items: tuple[Any, ...] = (notch,) if isinstance(notch, str) else listed(notch)
    if items and not np.iterable(items[0]):
        items = (items,)
    given = [item for item in items if not (isinstance(item, str) and item == "auto")]
    holes = []
    for item in given:
        numbers = [quantity("notch", value)[0] for value in listed(item)]
        if len(numbers) not in (2, 3, 5):
            raise ValueError(
                f"a notch is 'auto', (fx, fy) or (fx, fy, radius) in cycles per pixel, not {item!r}"
            )
        holes.append((*numbers, 0, 0, 0)[:5])
    return tuple(holes), len(given) < len(items)


def needs_fitting(hole: Hole) -> bool:
    return not any(hole[2:])


def fit_notches(family: Family, planes: Array, holes: tuple[Hole, ...], finds_more: bool) -> tuple[Hole, ...]:
    """Sizes the holes without a radius to their peaks in these finite planes of floats, on the host."""
    height, width = planes.shape[-2:]
    spectrum = _engine.PowerSpectrum(height, width)
    for index in np.ndindex(*planes.shape[:-2]):
        # Near 1, the squares of the bins neither overflow nor vanish.
        unit = float(abs(planes[index]).max())
        half = family.to_host(fft.rfft2(planes[index] / (unit or 1)))
        spectrum.add(HOST.usable(half, np.dtype(np.complex128)).view(np.float64), unit)
    fitted = [fit for hole in holes for fit in (spectrum.fit(hole) if needs_fitting(hole) else [hole])]
    return tuple(map(tuple, (*fitted, *(spectrum.find() if finds_more else ()))))
