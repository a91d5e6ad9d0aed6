"""Splits sound into a loudspeaker's ways."""

import warnings
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from bandwright import _engine, _plans
from bandwright._arrays import HOST, Array, adopt
from bandwright._convolve import Convolution
from bandwright._options import Precision, arithmetic_for, check_choice, choose, listed, quantity, whole
from bandwright._sound import LAST_AXIS, check_values, time_back, time_last

Amounts: TypeAlias = float | str | Iterable[float | str]

_LOUDEST_DB = 300
_UNITS_A_SECOND = {"ms": 1000, "mm": 343000}


def crossover(
    x: Array,
    rate: float,
    split: Amounts,
    *,
    axis: int = LAST_AXIS,
    taps: int | None = None,
    shape: Literal["kaiser", "lr2", "lr4", "lr8"] = "kaiser",
    gain: Amounts = 0,
    delay: Amounts = 0,
    invert: int | Iterable[int] = (),
    mute: int | Iterable[int] = (),
    length: Literal["full", "input", "aligned"] = "full",
    precision: Precision | None = None,
    device: str = "auto",
    threads: int | None = None,
) -> Array:
    """Sends every channel of x through linear-phase ways that sum to a delay of (taps - 1) // 2 frames.

    The result has a new first axis of ways, lowest first, and then the axes of x.

    Args:
        x: The sound.
        rate: Its frames a second.
        split: The crossover frequencies, rising: in Hz, or like "4k".
        axis: Of time, as for `convolve`. So are `precision`, `device` and `threads`.
        taps: By default 8192 up to 48 kHz, doubling with the rate. Too few for a split give a warning.
        shape: "kaiser", with a stop band 120 dB down, or the magnitudes of Linkwitz-Riley filters.
        gain: In dB, for all ways or for each.
        delay: Likewise: in frames, which may be fractions, or like "0.25ms" or "86mm".
        invert: The ways to flip, counted from 1 as on the command line.
        mute: Likewise, those to silence.
        length: "full" keeps the filters' tail. "input" gives as many frames as x has, and "aligned" as many
            with the latency removed.

    >>> x = np.random.default_rng(1).standard_normal((2, 44100))
    >>> ways = crossover(x, 44100, split=[120, 800], length="aligned")
    >>> ways.shape, np.allclose(ways.sum(axis=0), x)
    ((3, 2, 44100), True)
    """
    check_choice("length", length, ("full", "input", "aligned"))
    hertz = quantity("rate", rate)[0]
    splits = tuple(_frequency(value) for value in listed(split))
    count = len(splits) + 1
    options = _Options(
        hertz,
        splits,
        0 if taps is None else whole("taps", taps, 1, _engine.most_taps),
        choose("shape", shape, _engine.CrossoverShape),
        _for_each_way("gain", gain, count, _decibels),
        _for_each_way("delay", delay, count, lambda value: _frames(value, hertz)),
        _marked("invert", invert, count),
        _marked("mute", mute, count),
    )
    family, signal, restore = adopt(x)
    rank = signal.ndim
    signal = time_last(family, signal, axis, rank, "x")
    ways = _plans.cached(options, lambda: _Ways(options))
    if ways.warning:
        warnings.warn(ways.warning, stacklevel=2)

    first = ways.look_ahead + (ways.latency if length == "aligned" else 0)
    frames = signal.shape[-1] and signal.shape[-1] + (ways.tail if length == "full" else 0)
    job = Convolution(family, HOST, arithmetic_for(family.dtype(signal), precision), device, threads)
    check_values(family, signal, 10 ** (max(options.gains) / 20), ways.filters.shape[-1], job.arithmetic)
    filters = ways.filters.reshape((count,) + (1,) * (rank - 1) + (-1,))
    return restore(time_back(family, job.of_any(signal, filters, range(first, first + frames)), axis, rank))


class _Options(NamedTuple):
    rate: float
    splits: tuple[float, ...]
    taps: int
    shape: _engine.CrossoverShape
    gains: tuple[float, ...]
    delays: tuple[float, ...]
    inverted: tuple[bool, ...]
    muted: tuple[bool, ...]


class _Ways:
    def __init__(self, options: _Options) -> None:
        designed = _engine.design_ways(*options)
        self.look_ahead, self.latency, self.tail = designed.look_ahead, designed.latency, designed.tail
        filters = designed.filters
        self.filters = np.zeros((len(filters), max(map(len, filters))))
        for row, taps in zip(self.filters, filters, strict=True):
            row[: len(taps)] = taps
        self.warning = None
        if designed.taps < designed.taps_needed:
            can_serve = designed.taps_needed <= _engine.most_taps
            remedy = f"use taps={designed.taps_needed} or more" if can_serve else "move the split"
            self.warning = f"taps={designed.taps} is too few for {designed.reason}; {remedy}"

    def share(self) -> float:
        return _engine.share_of_host(self.filters.nbytes)


def _frequency(value: float | str) -> float:
    number, unit = quantity("split", value, ("hz", "k", "khz"))
    return number * (1000 if unit.startswith("k") else 1)


def _decibels(value: float | str) -> float:
    level = quantity("gain", value, ("db",))[0]
    if abs(level) > _LOUDEST_DB:
        raise ValueError(f"gain must be from {-_LOUDEST_DB} to {_LOUDEST_DB} dB, not {value!r}")
    return level


def _frames(value: float | str, rate: float) -> float:
    number, unit = quantity("delay", value, tuple(_UNITS_A_SECOND))
    if number < 0:
        raise ValueError(f"the delay {value!r} is negative; delay the other ways instead")
    return number * rate / _UNITS_A_SECOND[unit] if unit else number


def _for_each_way(
    name: str, given: Amounts, ways: int, parse: Callable[[float | str], float]
) -> tuple[float, ...]:
    values = tuple(map(parse, listed(given)))
    if len(values) not in (1, ways):
        raise ValueError(
            f"{name} has {len(values)} values for {ways} ways; give one for each, or one for all"
        )
    return values * (ways // len(values))


def _marked(name: str, given: int | Iterable[int], ways: int) -> tuple[bool, ...]:
    numbers = {whole(f"each way in {name}", number, 1, ways) for number in listed(given)}
    return tuple(way + 1 in numbers for way in range(ways))
