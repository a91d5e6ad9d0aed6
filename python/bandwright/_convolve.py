"""Convolution of whole signals."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeAlias

from bandwright import _engine, _plans
from bandwright._arrays import HOST, Array, DType, Family, adopt, doubles, is_dask
from bandwright._contents import Contents
from bandwright._devices import open_device
from bandwright._magnitudes import finite_peak
from bandwright._options import Precision, arithmetic_for, check_choice, engine_precision
from bandwright._sound import (
    LAST_AXIS,
    adopt_taps,
    broadcast_channels,
    check_values,
    complex_result,
    pairs_for,
    real_parts,
    time_back,
    time_last,
)

Mode: TypeAlias = Literal["full", "same", "valid"]

# A plan's memory grows as its lines times their taps, so many lines go through it in groups.
_GROUP_TAPS = 1 << 20
_GROUP_LINES = range(8, 257)


def convolve(
    x: Array,
    h: Array,
    mode: Mode = "full",
    axis: int = LAST_AXIS,
    *,
    precision: Precision | None = None,
    device: str = "auto",
    threads: int | None = None,
) -> Array:
    """Convolves x with the taps h along one axis. The other axes broadcast.

    Args:
        x: The signal, real or complex. Integers keep their units. A Dask array gives a lazy one.
        h: The taps, on the host or on x's GPU. With one axis, they serve every channel.
        mode: "full" gives frames + taps - 1 frames; "same" the middle ones, as many as x has; and "valid"
            those for which the shorter lies wholly within the longer.
        axis: Of time. Left out, an array that looks like (frames, channels) is refused.
        precision: Of the arithmetic and the result. It is "single", but "double" if x has 64-bit floats or
            integers of 32 bits or more.
        device: "cpu", "cuda[:N]" or "opencl[:N]". "auto" is where x lies.
        threads: For the CPU; by default all.

    >>> convolve([1.0, 0.0, 0.0, 2.0], [1.0, 0.5, 0.25], mode="valid").round(6)
    array([0.25, 2.  ])
    """
    check_choice("mode", mode, ("full", "same", "valid"))
    if is_dask(x) or is_dask(h):
        from bandwright import _dask

        return _dask.convolve(x, h, mode, axis, precision=precision, device=device, threads=threads)
    family, signal, restore = adopt(x)
    taps_family, taps = adopt_taps(h, family)
    rank = max(signal.ndim, taps.ndim)
    signal = time_last(family, signal, axis, rank, "x")
    taps = time_last(taps_family, taps, axis, rank, "h")
    arithmetic = arithmetic_for(family.dtype(signal), precision)
    taps_peak = finite_peak(taps, "h", "tap") if taps_family is HOST else 1
    check_values(family, signal, taps_peak, taps.shape[-1], arithmetic)
    job = Convolution(family, taps_family, arithmetic, device, threads)
    result = job.of_any(signal, taps, frames_for(mode, signal.shape[-1], taps.shape[-1]))
    return restore(time_back(family, result, axis, rank))


def frames_for(mode: Mode, frames: int, taps: int) -> range:
    """Which of the full result's frames."""
    if frames == 0 or taps == 0:
        return range(0)
    if mode == "same":
        return range((taps - 1) // 2, (taps - 1) // 2 + frames)
    return range(frames + taps - 1) if mode == "full" else range(min(frames, taps) - 1, max(frames, taps))


@dataclass(frozen=True)
class Convolution:
    """How to convolve arrays that have time last."""

    family: Family
    taps_family: Family
    arithmetic: DType
    device: str
    threads: int | None
    cached: Callable[[Hashable, Callable[[], Any]], Any] = field(default=_plans.cached)

    def of_any(self, x: Array, h: Array, frames: range) -> Array:
        if "c" not in (self.family.dtype(x).kind, self.taps_family.dtype(h).kind):
            return self.of_reals(x, h, frames)
        rank = len(broadcast_channels(x.shape, h.shape)) + 1
        products = self.of_reals(
            real_parts(self.family, x, rank, 0), real_parts(self.taps_family, h, rank, 1), frames
        )
        return complex_result(self.family, products, self.arithmetic)

    def of_reals(self, x: Array, h: Array, frames: range) -> Array:
        device = open_device(self.device, self.family, self.threads)
        shape = (*broadcast_channels(x.shape, h.shape), len(frames))
        result = self.family.empty(shape, self.arithmetic)
        if 0 not in shape:
            x, h = (array[(None,) * (len(shape) - array.ndim)] for array in (x, h))
            # Each group of many filters would need a plan of its own, unless the taps come with each call.
            is_in_reach = self.family.gpu is not None or self.device in ("auto", "cpu")
            varies = self.taps_family is not HOST or (is_in_reach and math.prod(h.shape[:-1]) > _group_of(h))
            if varies and self.taps_family is not self.family:
                h = self.family.from_host(h.astype(self.arithmetic))
            fill = self._fill_varying if varies else self._fill_fixed
            _in_groups(partial(fill, device, frames.start), x, h, result)
        return result

    def _fill_fixed(self, device: _engine.Device, first: int, x: Array, h: Array, result: Array) -> None:
        family, precision, contents = self.family, engine_precision(self.arithmetic), Contents(h)

        def make() -> _engine.ConvolutionPlan:
            filters, pairs = doubles(_lines(contents.array)), pairs_for(x.shape, h.shape)
            return _engine.ConvolutionPlan(device, family.gpu is not None, filters, pairs, precision)

        plan = self.cached((device, family.gpu, precision, x.shape[:-1], contents), make)
        lines = _lines(family.usable(x, self.arithmetic))
        plan.run(family.export(lines), family.export(_lines(result)), first, family.stream())

    def _fill_varying(self, device: _engine.Device, first: int, x: Array, h: Array, result: Array) -> None:
        family, precision = self.family, engine_precision(self.arithmetic)

        def make() -> _engine.VaryingPlan:
            pairs = pairs_for(x.shape, h.shape)
            return _engine.VaryingPlan(device, family.gpu is not None, h.shape[-1], pairs, precision)

        plan = self.cached((device, family.gpu, precision, x.shape[:-1], h.shape), make)
        lines, filters = (
            family.with_whole_rows(_lines(family.usable(array, self.arithmetic))) for array in (x, h)
        )
        target = family.export(_lines(result))
        plan.run(family.export(lines), family.export(filters), target, first, family.stream())


def _lines(array: Array) -> Array:
    return array.reshape(-1, array.shape[-1])


def _group_of(h: Array) -> int:
    return int(min(max(_GROUP_TAPS // h.shape[-1], _GROUP_LINES[0]), _GROUP_LINES[-1]))


def _in_groups(fill: Callable[[Array, Array, Array], None], x: Array, h: Array, result: Array) -> None:
    lines = math.prod(result.shape[:-1])
    if lines <= _group_of(h):
        fill(x, h, result)
        return
    step = _group_of(h) // (lines // len(result))
    for start in range(0, len(result), step or 1):
        # Where even one row is too many, it loses its axis and is split along the next.
        part, whole = (slice(start, start + step), slice(None)) if step else (start, 0)
        x_part, h_part = (array[part if len(array) > 1 else whole] for array in (x, h))
        _in_groups(fill, x_part, h_part, result[part])
