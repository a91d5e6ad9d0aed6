"""Convolution of whole signals."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bandwright import _engine, _plans
from bandwright._arrays import HOST, Array, Contents, DType, Family, adopt, doubles, is_dask
from bandwright._devices import open_device
from bandwright._options import Precision, arithmetic_for, check_choice, engine_precision
from bandwright._sound import (
    LAST_AXIS,
    adopt_taps,
    broadcast_channels,
    check_finite,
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
    check_finite(family, signal, "x", "frame")
    check_finite(taps_family, taps, "h", "tap")
    job = Convolution(family, taps_family, arithmetic_for(family.dtype(signal), precision), device, threads)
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
            self._fill_groups(device, x, h, result, frames.start)
        return result

    def _fill_groups(self, device: _engine.Device, x: Array, h: Array, result: Array, first: int) -> None:
        most = min(max(_GROUP_TAPS // h.shape[-1], _GROUP_LINES[0]), _GROUP_LINES[-1])
        lines = math.prod(result.shape[:-1])
        if lines <= most:
            self._fill(device, x, h, result, first)
            return
        step = most // (lines // len(result))
        for start in range(0, len(result), step or 1):
            # Where even one row is too many, it loses its axis and is split along the next.
            part, whole = (slice(start, start + step), slice(None)) if step else (start, 0)
            x_part, h_part = (array[part if len(array) > 1 else whole] for array in (x, h))
            self._fill_groups(device, x_part, h_part, result[part], first)

    def _fill(self, device: _engine.Device, x: Array, h: Array, result: Array, first: int) -> None:
        family, precision = self.family, engine_precision(self.arithmetic)
        on_gpu, taps = family.gpu is not None, h.shape[-1]
        lines = family.usable(x, self.arithmetic).reshape(-1, x.shape[-1])
        target = family.export(result.reshape(-1, result.shape[-1]))
        key = (device, on_gpu, precision, x.shape[:-1], h.shape)
        if self.taps_family is HOST:
            contents = Contents(h)
            fixed = _plans.cached(
                (*key, contents),
                lambda: _engine.ConvolutionPlan(
                    device,
                    on_gpu,
                    doubles(contents.array).reshape(-1, taps),
                    pairs_for(x.shape, h.shape),
                    precision,
                ),
            )
            fixed.run(family.export(lines), target, first, family.stream())
            return
        varying = _plans.cached(
            key, lambda: _engine.VaryingPlan(device, on_gpu, taps, pairs_for(x.shape, h.shape), precision)
        )
        filters = family.usable(h, self.arithmetic).reshape(-1, taps)
        lines, filters = family.with_whole_rows(lines), family.with_whole_rows(filters)
        varying.run(family.export(lines), family.export(filters), target, first, family.stream())
