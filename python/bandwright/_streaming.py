"""Convolution of a stream, with no latency.

The engine's stream is late by its block B. That is just the delay that the taps from B on need, so it takes
those, and the first B taps are applied to each piece as a whole signal.
"""

import warnings
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any

import numpy as np

from bandwright import _engine
from bandwright._arrays import COMPLEX_OF, HOST, Array, Family, Shape, adopt, check_numeric, doubles
from bandwright._convolve import Convolution
from bandwright._devices import open_device
from bandwright._magnitudes import finite_peak
from bandwright._options import Precision, arithmetic_for, engine_precision, integer, whole
from bandwright._sound import (
    LAST_AXIS,
    adopt_taps,
    broadcast_channels,
    check_values,
    complex_result,
    is_default,
    pairs_for,
    real_parts,
    time_back,
    time_last,
)

_SHORTEST_BLOCK = 256
_LONGEST_GUESS = 4096  # A long first piece may be followed by short ones.
_LONGEST_BLOCK = 1 << 28


class Convolver:
    """Convolves a stream with the taps h, piece by piece. Joined, the results are `convolve(x, h)`.

    The first piece decides the stream's channels, type and place.

    Args:
        h: The taps, which are copied. Their other axes broadcast with each piece's.
        axis: Of time, as for `convolve`. So are `precision`, `device` and `threads`.
        block: The usual frames in a piece, which only affects speed. By default the first piece's, to 4096.

    >>> convolver = Convolver([1.0, 0.5])
    >>> convolver.process([1.0, 0.0, 1.0]).round(6) + 0, convolver.flush().round(6)
    (array([1. , 0.5, 1. ]), array([0.5]))
    """

    def __init__(
        self,
        h: Array,
        axis: int = LAST_AXIS,
        *,
        block: int | None = None,
        precision: Precision | None = None,
        device: str = "auto",
        threads: int | None = None,
    ) -> None:
        self._taps = adopt_taps(h, HOST)[1].copy()
        check_numeric(self._taps.dtype, "h")
        if self._taps.size == 0 or self._taps.ndim == 0:
            raise ValueError(f"h needs an axis with at least one tap, but has shape {self._taps.shape}")
        if not np.isfinite(self._taps).all():
            raise ValueError(f"h is not finite at index {np.argwhere(~np.isfinite(self._taps))[0].tolist()}")
        integer("axis", axis)
        self._axis, self._precision, self._device, self._threads = axis, precision, device, threads
        self._block = None if block is None else whole("block", block, 1, _LONGEST_BLOCK)
        arithmetic_for(self._taps.dtype, precision)
        open_device(device, HOST, threads)
        self._stream: _Stream | None = None
        self._lock = Lock()

    def process(self, block: Array) -> Array:
        """Takes the next frames, any number of them, and gives as many of the result."""
        family, piece, restore = adopt(block)
        rank = max(piece.ndim, self._taps.ndim)
        piece = time_last(family, piece, self._axis, rank, "block")
        with self._lock:
            stream = self._stream
            if stream is None or (stream.frames == 0 and not stream.began_like(family, piece)):
                taps = time_last(HOST, self._taps, self._axis, rank, "h")
                self._doubt_axis(piece.shape)
                arithmetic = arithmetic_for(family.dtype(piece), self._precision)
                job = Convolution(family, HOST, arithmetic, self._device, self._threads, _own_cache())
                stream = self._stream = _Stream(
                    job, piece, taps, self._block or min(piece.shape[-1], _LONGEST_GUESS)
                )
            axis = self._axis  # Holding self would make a cycle, and delay the freeing of large plans.
            stream.finish = lambda result: restore(time_back(family, result, axis, rank))
            return stream.finish(stream.process(family, piece))

    def flush(self) -> Array:
        """Gives the tail, of taps - 1 frames, and begins a new stream. One that had no frames has no tail."""
        with self._lock:
            if self._stream is None:
                return np.zeros_like(np.take(self._taps, [], self._axis if self._taps.ndim > 1 else 0), float)
            return self._stream.finish(self._stream.flush())

    def reset(self) -> None:
        """Drops the stream, and begins a new one."""
        with self._lock:
            if self._stream is not None:
                self._stream.reset()

    def __getstate__(self) -> dict[str, Any]:
        if self._stream is not None and self._stream.frames:
            raise TypeError("a Convolver cannot be pickled or copied in mid-stream; flush or reset it first")
        return self.__dict__ | {"_stream": None, "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _lock=Lock())

    def _doubt_axis(self, shape: Shape) -> None:
        """A sound card's blocks are too short to be refused as channel-last."""
        if is_default(self._axis) and len(shape) > 1 and 0 < shape[-1] <= 8 and shape[-2] >= 32:
            warnings.warn(
                f"the block of shape {tuple(shape)} is taken as (channels, frames); give the Convolver "
                f"axis={len(shape) - 2} if it is (frames, channels), or else axis=-1",
                stacklevel=3,
            )


def _own_cache() -> Callable[[Hashable, Callable[[], Any]], Any]:
    """A stream keeps its plans, so that no other work can make it plan again."""
    plans: dict[Hashable, Any] = {}
    return lambda key, make: plans.get(key) or plans.setdefault(key, make())


class _Stream:
    """Its pieces have time last."""

    finish: Callable[[Array], Array]  # Gives a result the caller's axes and kind of array.

    def __init__(self, job: Convolution, piece: Array, taps: Array, usual_frames: int) -> None:
        family = job.family
        self._job, self._tail = job, taps.shape[-1] - 1
        self._taps_peak = finite_peak(taps, "h", "tap")
        self._rank = len(broadcast_channels(piece.shape, taps.shape)) + 1
        self._channels: Shape = tuple(piece.shape[:-1])
        self._first = (family.dtype(piece), piece.shape[-1])
        is_complex = family.dtype(piece).kind == "c"
        self._dtype = COMPLEX_OF[job.arithmetic] if is_complex else job.arithmetic
        self._in_parts = is_complex or taps.dtype.kind == "c"
        if self._in_parts:
            taps = real_parts(HOST, taps, self._rank, 1)

        block = 1 << (max(usual_frames, _SHORTEST_BLOCK) - 1).bit_length()
        if taps.shape[-1] <= 4 * block:
            block = taps.shape[-1]
        self._head = np.ascontiguousarray(taps[..., :block])
        self._history = self._reals(family.zeros((*self._channels, block - 1), self._dtype))
        self._rest = None
        if block < taps.shape[-1] and 0 not in self._channels:
            self._rest = _engine.StreamPlan(
                open_device(job.device, family, job.threads),
                family.gpu is not None,
                doubles(taps[..., block:]).reshape(-1, taps.shape[-1] - block),
                pairs_for(self._history.shape, taps.shape),
                engine_precision(job.arithmetic),
                block,
            )
        self.frames = 0

    def began_like(self, family: Family, piece: Array) -> bool:
        return (family, tuple(piece.shape[:-1]), (family.dtype(piece), piece.shape[-1])) == (
            self._job.family,
            self._channels,
            self._first,
        )

    def process(self, family: Family, piece: Array) -> Array:
        if family is not self._job.family:
            raise ValueError(f"the block is on {family}, but the stream began on {self._job.family}")
        if tuple(piece.shape[:-1]) != self._channels:
            raise ValueError(
                f"the block's channels are {tuple(piece.shape[:-1])}, but the stream's {self._channels}"
            )
        if family.dtype(piece).kind == "c" and self._dtype.kind != "c":
            raise TypeError("the block is complex, but the stream began real")
        check_values(
            family, piece, self._taps_peak, self._tail + 1, self._job.arithmetic, "the stream", self.frames
        )

        count, kept = piece.shape[-1], self._history.shape[-1]
        joined = family.xp.concatenate((self._history, self._reals(family.usable(piece, self._dtype))), -1)
        result = self._job.of_reals(joined, self._head, range(kept, kept + count))
        if self._rest and count:
            rest = family.empty(tuple(result.shape), self._job.arithmetic)
            lines = joined[..., kept:].reshape(-1, count)
            self._rest.process(family.export(lines), family.export(rest.reshape(-1, count)), family.stream())
            result += rest
        self._history[...] = joined[..., count:]
        self.frames += count
        return complex_result(family, result, self._job.arithmetic) if self._in_parts else result

    def flush(self) -> Array:
        family = self._job.family
        tail = self.process(
            family, family.zeros((*self._channels, self._tail if self.frames else 0), self._dtype)
        )
        self.reset()
        return tail

    def reset(self) -> None:
        self._history[...] = 0
        if self._rest:
            self._rest.reset(self._job.family.stream())
        self.frames = 0

    def _reals(self, piece: Array) -> Array:
        return real_parts(self._job.family, piece, self._rank, 0) if self._in_parts else piece
