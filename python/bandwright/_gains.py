"""From the keywords of `filter_image` to the engine's gains."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from bandwright import _engine
from bandwright._arrays import Array, doubles
from bandwright._contents import Contents
from bandwright._engine import Band, Gains
from bandwright._notches import Hole
from bandwright._options import choose, listed, quantity, whole

Cutoff: TypeAlias = float | str
Cutoffs: TypeAlias = Iterable[Cutoff] | str

_HIGHEST_FREQUENCY = math.sqrt(0.5)  # In the spectrum's corners.
_HIGHEST_ORDER = 1000


class Factors(NamedTuple):
    """As the user gave them."""

    cutoffs: tuple[Any, ...]  # One for each kind of band, or None.
    shape: str
    order: int | None
    blur: float | str | None
    kernel: Contents | None
    mask: Contents | None
    holes: tuple[Hole, ...] | None

    def is_analytic(self) -> bool:
        return bool(self._bands() or self._sigma() or self.holes is not None)

    def greatest_gain(self) -> float:
        kernel = 1 if self.kernel is None else np.abs(doubles(self.kernel.array)).sum()
        return float(kernel * (1 if self.mask is None else np.abs(_mask_gains(self.mask.array)).max()))

    def _bands(self) -> list[tuple[Band, tuple[Cutoff, ...]]]:
        return [
            (band, listed(given)) for band, given in zip(Band, self.cutoffs, strict=True) if given is not None
        ]

    def _sigma(self) -> float:
        return 0 if self.blur is None else quantity("blur", self.blur, ("px",))[0]

    def product(self) -> Gains:
        shape = choose("shape", self.shape, _engine.MaskShape)
        order = 2 if self.order is None else whole("order", self.order, 1, _HIGHEST_ORDER)
        if not self._bands() and (self.order is not None or self.shape != "butterworth"):
            raise ValueError("shape and order are for lowpass, highpass, bandpass and bandstop")
        if self.order is not None and self.shape != "butterworth":
            raise ValueError("order is for the butterworth shape; leave it out with another")

        factors = [Gains.band(band, *_cutoffs(band, given), shape, order) for band, given in self._bands()]
        factors.append(Gains.blur(self._sigma()))
        if self.kernel is not None:
            taps = doubles(self.kernel.array)
            factors.append(Gains.kernel(taps[None] if taps.ndim == 1 else taps))
        if self.mask is not None:
            factors.append(Gains.drawn(_mask_gains(self.mask.array)))
        gains = Gains()
        for factor in (*factors, *map(Gains.notch, self.holes or ())):
            gains = gains.times(factor)
        return gains


def _frequency(name: str, value: Cutoff) -> float:
    number, unit = quantity(name, value, ("px",))
    if number <= 0:
        raise ValueError(f"{name} must be above 0, not {value!r}")
    frequency = 1 / number if unit else number
    if frequency > _HIGHEST_FREQUENCY:
        raise ValueError(
            f"{name} is {value!r}, beyond the highest frequency, {_HIGHEST_FREQUENCY:.4f} cycles per pixel; "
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
    if is_picture and mask.size and mask.max() == 1:
        raise ValueError(
            f"the mask is {mask.dtype}, where white passes, but has only 0 and 1; give it as bool"
        )
    return doubles(mask / np.iinfo(mask.dtype).max if is_picture else mask)
