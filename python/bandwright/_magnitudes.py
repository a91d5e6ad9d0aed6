"""Looks for values that the arithmetic cannot take. Only on the host, to spare waiting for a GPU."""

import math

import numpy as np

from bandwright._arrays import FLOAT32, Array, DType


def peak_of(array: Array) -> float:
    """The greatest magnitude of a part. It is not finite if any value is not. For integers, it is a bound."""
    if array.dtype.kind == "c":
        return peak_of(array.real) + peak_of(array.imag)
    if array.dtype.kind != "f" or array.size == 0:
        return float(1 << 8 * array.itemsize) if array.size else 0
    return max(abs(float(array.max())), abs(float(array.min())))


def finite_peak(array: Array, name: str, unit: str, corner: tuple[int, ...] = (0,)) -> float:
    """Of sound with time last, where one value that is not finite would spoil whole blocks.

    `corner` is where the array begins along its last axes, if it is part of a longer one.
    """
    peak = peak_of(array)
    if math.isfinite(peak) or np.isfinite(array).all():
        return peak
    place = np.roll(np.argwhere(~np.isfinite(np.moveaxis(array, -1, 0)))[0], -1)
    place[-len(corner) :] += corner
    channel = f" of channel {', '.join(map(str, place[:-1]))}" if array.ndim > 1 else ""
    raise ValueError(f"{unit} {place[-1]}{channel} of {name} is not finite")


def check_headroom(peak: float, gain: float, count: int, arithmetic: DType) -> None:
    """A transform sums `count` values up to `peak`, which a filter then multiplies by up to `gain`."""
    if max(peak, 1) * max(gain, 1) * count < float(np.finfo(arithmetic).max):
        return
    remedy = "give precision='double', or " if arithmetic == FLOAT32 else ""
    times = f", times a gain of up to {gain:.3g}," if gain > 1e6 else ""
    raise ValueError(f"values up to {peak:.3g}{times} could overflow the arithmetic; {remedy}scale them down")
