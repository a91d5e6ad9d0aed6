"""Whole processes at ten times the usual size: time against n log n, and the memory of what streams."""

import math
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from bench.jobs.sound_race import CHANNELS, RATE
from bench.machine import describe_processor, ram_folder
from bench.processes import Command, peak_resident_bytes, run
from bench.row import Comparison, Outcome, Row, Settings
from bench.timing import median_seconds
from bench.wav import write_wav

FILE_BYTES = 4 << 30  # 10,000 sounds and their results.
NOISE = 0.95  # Of the peak resident size, from run to run.


def write_sound(folder: Path, seconds: int) -> int:
    second = np.random.default_rng(1).integers(-16384, 16384, (RATE, CHANNELS), dtype=np.int16)
    write_wav(folder / "in.wav", np.resize(second, (seconds * RATE, CHANNELS)), RATE)
    return seconds * RATE


def write_pixels(path: Path, *shape: int) -> int:
    count = math.prod(shape)
    np.save(path, np.frombuffer(np.random.default_rng(1).bytes(count), np.uint8).reshape(shape))
    return count


def write_files(suffix: str, folder: Path, count: int) -> int:
    shutil.rmtree(folder / "in", ignore_errors=True)
    (folder / "in").mkdir()
    if suffix == "wav":
        write_sound(folder, 1)
    else:
        write_pixels(folder / "in.npy", 256, 256)
    for index in range(count):
        shutil.copyfile(folder / f"in.{suffix}", folder / "in" / f"{index}.{suffix}")
    return count


@dataclass(frozen=True)
class Growth:
    name: str
    arguments: str
    write_input: Callable[[Path, int], int]  # Takes one of `sizes`, and returns its n.
    sizes: tuple[int, int]
    streams: bool


GROWTHS = (
    Growth(
        "100 min of sound", "crossover in.wav /dev/null --split 120,800,4k", write_sound, (600, 6000), True
    ),
    Growth(
        "16384^2 pixels",
        "filter in.npy out.npy --lowpass 8px",
        lambda folder, side: write_pixels(folder / "in.npy", side, side),
        (4096, 16384),
        False,
    ),
    Growth(
        "4000 planes",
        "filter in.npy out.npy --lowpass 8px",
        lambda folder, planes: write_pixels(folder / "in.npy", planes, 512, 512),
        (400, 4000),
        True,
    ),
    Growth(
        "10,000 sounds",
        "convolve in --out-dir out --fir in.wav --format s16 --length input",
        partial(write_files, "wav"),
        (1000, 10000),
        False,
    ),
    Growth(
        "10,000 pictures",
        "filter in --out-dir out --blur 3",
        partial(write_files, "npy"),
        (1000, 10000),
        False,
    ),
)


def measure(settings: Settings, growth: Growth, size: int) -> tuple[float, float, float]:
    """n log n, seconds and megabytes."""
    with ram_folder(0 if settings.quick else FILE_BYTES, primed=not settings.quick) as folder:
        count = growth.write_input(folder, size // 50 if settings.quick else size)
        command: Command = [settings.programs / "bandwright", *growth.arguments.split(), "--device=cpu"]
        # Whether a run ever touches its spare buffer depends on its threads' timing.
        megabytes = max(peak_resident_bytes(command, folder) for _ in range(3)) / 1e6
        times = median_seconds(
            {"": partial(run, command, folder=folder)},
            folder / "out.npy",
            rounds=3,
            primed=not settings.quick,
        )
    return count * math.log(count), times[""], megabytes


def at_ten_times(settings: Settings) -> Outcome:
    comparisons, notes = [], []
    for growth in GROWTHS:
        (work, seconds, megabytes), (more_work, more_seconds, more_megabytes) = (
            measure(settings, growth, size) for size in growth.sizes
        )
        allowed = seconds * more_work / work
        comparisons.append(Comparison(more_seconds, allowed, "s", "n log n", 1, None, growth.name))
        if growth.streams:
            aspect = f"memory for {growth.name}"
            comparisons.append(
                Comparison(more_megabytes, megabytes, "MB", "the usual size", NOISE, None, aspect)
            )
        notes.append(
            f"{growth.name}: {more_seconds:.3f} s and {more_megabytes:.1f} MB; "
            f"at the usual size, {seconds:.3f} s and {megabytes:.1f} MB"
        )
    return Outcome(describe_processor(), comparisons, notes)


T1 = Row("T1", "Ten times the usual size", at_ten_times, ("time",))
