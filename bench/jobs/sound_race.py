"""Times whole processes that take a stereo file through filters to another file, and checks each."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.processes import Command, run
from bench.row import BenchmarkError, Comparison, Settings, UnavailableError, require_accuracy
from bench.timing import Work, median_seconds, seconds, write_only
from bench.wav import decode, map_samples, write_wav

RATE, CHANNELS = 44100, 2
INPUT, OUTPUT = "input.wav", "output.wav"
OUR_BOUND = 1e-6  # 120 dB below the signal.
PEER_BOUND = 1e-4  # Enough to show that a peer did the same job.
FLOOR = "only writing the output"


@dataclass(frozen=True)
class Contender:
    """A command that runs in the race's folder."""

    name: str
    command: Command
    sample_bytes: int = 3  # Of its output.


def require_programs(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        raise UnavailableError(f"not installed: {', '.join(missing)}")


def input_frames(settings: Settings) -> int:
    return RATE * (5 if settings.quick else 600)


def noise_filters(count: int, taps: int) -> NDArray[np.float32]:
    """They bring the input to an RMS of 0.12, so that nothing clips."""
    return np.random.default_rng(2).normal(0, 0.4 / taps**0.5, (count, taps)).astype(np.float32)


class Race:
    """Output i is channel i % CHANNELS of the input, which is written here, through `filters[i]`."""

    def __init__(self, folder: Path, frames: int, filters: NDArray[np.float32], ours: Contender) -> None:
        self.folder, self.frames, self.ours = folder, frames, ours
        self.outputs, self.taps = filters.shape
        self.errors: dict[str, float] = {}
        self.times: dict[str, float] = {}

        random = np.random.default_rng(1)
        sound = random.integers(-16384, 16384, (frames, CHANNELS), dtype=np.int16)
        write_wav(folder / INPUT, sound, RATE)

        # Some frames of the result, by direct convolution in double.
        length = frames + self.taps - 1
        ends = [*range(64), *range(frames - 64, frames), *range(length - 64, length)]
        self.checked = np.array([*ends, *random.integers(0, length, 2000)], dtype=np.int64)
        self.expected = np.empty((len(self.checked), self.outputs))
        for channel in range(CHANNELS):
            padded = np.pad(sound[:, channel], self.taps - 1) / 32768
            backwards = filters[channel::CHANNELS, ::-1].astype(np.float64)
            for row, frame in enumerate(self.checked):
                self.expected[row, channel::CHANNELS] = backwards @ padded[frame : frame + self.taps]

    def run(self, peers: Iterable[Iterable[Contender]], settings: Settings) -> None:
        """Each peer takes part with the fastest of its variants."""
        output = self.folder / OUTPUT
        self._trial(self.ours)
        output_bytes = output.stat().st_size
        fastest = [min(variants, key=self._trial) for variants in peers]
        works = {contender.name: self._work_of(contender) for contender in (self.ours, *fastest)}
        works[FLOOR] = partial(write_only, output, output_bytes)
        self.times = median_seconds(
            works, output, rounds=3 if settings.quick else 5, primed=not settings.quick
        )
        output.unlink(missing_ok=True)

    def against_fastest(self, must: float, goal: float | None = None) -> Comparison:
        peer = min(self.times.keys() - {self.ours.name, FLOOR}, key=self.times.__getitem__)
        return Comparison(self.times[self.ours.name], self.times[peer], "s", peer, must, goal)

    def notes(self) -> list[str]:
        return [
            f"{name}: {time:.3f} s" + ("" if name == FLOOR else f", relative error {self.errors[name]:.1e}")
            for name, time in sorted(self.times.items(), key=lambda item: item[1])
        ]

    def _work_of(self, contender: Contender) -> Work:
        return partial(run, contender.command, folder=self.folder)

    def _trial(self, contender: Contender) -> float:
        """Warms up and checks, then times one run."""
        seconds(self._work_of(contender), self.folder / OUTPUT)
        self._check(contender)
        return seconds(self._work_of(contender), self.folder / OUTPUT)

    def _check(self, contender: Contender) -> None:
        """Peers may leave out the tail, and differ by a gain, as ffmpeg's versions do."""
        is_ours = contender is self.ours
        stored = map_samples(self.folder / OUTPUT, self.outputs, contender.sample_bytes)
        length = self.frames + (self.taps - 1 if is_ours else 0)
        if len(stored) < length:
            raise BenchmarkError(f"{contender.name} wrote {len(stored)} frames of {length}")
        inside = self.checked < length
        found, expected = decode(stored[self.checked[inside]]), self.expected[inside]
        if not is_ours and found.any():
            found *= np.linalg.norm(expected) / np.linalg.norm(found)
        error = float(np.linalg.norm(found - expected) / np.linalg.norm(expected))
        require_accuracy(contender.name, error, OUR_BOUND if is_ours else PEER_BOUND)
        self.errors[contender.name] = error
