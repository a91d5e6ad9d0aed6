"""From the `notch` keyword to holes in the spectrum."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from bandwright import _engine, fft
from bandwright._arrays import HOST, Array, Family
from bandwright._options import arithmetic_for, listed, quantity
from bandwright._pixels import Filtering, apply, channel_index

Notches: TypeAlias = str | Iterable[float] | Iterable[Iterable[float] | str]
Hole: TypeAlias = tuple[float, ...]  # fx, fy, the radius, and how far its arms reach along x and y.


def parse_notches(notch: Notches | None) -> tuple[tuple[Hole, ...], bool]:
    """The notches that are given, and whether to find more."""
    if notch is None:
        return (), False
    items: tuple[Any, ...] = (notch,) if isinstance(notch, str) else listed(notch)
    if items and not np.iterable(items[0]):
        items = (items,)
    given = [item for item in items if not (isinstance(item, str) and item.lower() == "auto")]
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


def holes_for(notch: Notches, family: Family, image: Array, filtering: Filtering) -> tuple[Hole, ...]:
    """Those without a radius are sized to their peaks in the image, which the host does."""
    holes, finds_more = parse_notches(notch)
    if 0 in image.shape or not (finds_more or any(map(needs_fitting, holes))):
        return holes
    spectrum = _power_spectrum(family, image, filtering)
    fitted = [fit for hole in holes for fit in (spectrum.fit(hole) if needs_fitting(hole) else [hole])]
    return tuple(map(tuple, (*fitted, *(spectrum.find() if finds_more else ()))))


def _power_spectrum(family: Family, image: Array, filtering: Filtering) -> _engine.PowerSpectrum:
    if family.dtype(image).kind == "c":
        raise TypeError("peaks are not found in a complex image; give each notch a radius")
    channels = channel_index(image.shape, filtering.channel_axis, filtering.is_volume)
    planes = image if channels is None else family.xp.moveaxis(image, channels, 0)
    arithmetic = arithmetic_for(family.dtype(image), filtering.precision)
    filling = Filtering(
        None, None, False, arithmetic, "fill", filtering.precision, filtering.device, filtering.threads
    )
    spectrum = _engine.PowerSpectrum(*planes.shape[-2:])
    for index in np.ndindex(*planes.shape[:-2]):
        plane = apply(family, planes[index], ("fill", filling), lambda: (_engine.Gains(), filling))
        # Near 1, the squares of the bins neither overflow nor vanish.
        unit = float(abs(plane).max())
        half = fft.rfft2(plane / (unit or 1), workers=filtering.threads, device=filtering.device)
        spectrum.add(HOST.usable(family.to_host(half), np.dtype(np.complex128)).view(np.float64), unit)
    return spectrum
