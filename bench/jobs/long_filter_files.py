"""A very long stereo filter from file to file, timed as a whole process."""

from collections.abc import Iterator
from pathlib import Path

from bench.jobs.sound_race import (
    CHANNELS,
    INPUT,
    OUTPUT,
    RATE,
    Contender,
    Race,
    input_frames,
    noise_filters,
    require_programs,
)
from bench.machine import describe_processor, ram_folder
from bench.processes import Command
from bench.row import Outcome, Row, Settings
from bench.wav import write_wav

TAPS = 1 << 20
FILTER = "filter.wav"
FLOAT_BYTES = 4


def ffmpeg() -> Iterator[Contender]:
    for partition in (16384, 32768):  # The largest that version 5 takes.
        graph = f"afir=gtype=none:minp={partition}:maxp={partition}"
        inputs = ["-i", INPUT, "-i", FILTER]
        command = ["ffmpeg", "-v", "error", *inputs, "-filter_complex", graph, "-c:a", "pcm_f32le", OUTPUT]
        yield Contender(f"ffmpeg afir (partitions of {partition})", command, FLOAT_BYTES)


def fconvolver(folder: Path) -> Iterator[Contender]:
    lines = [f"/convolver/new {CHANNELS} {CHANNELS} 8192 {TAPS} {1 / CHANNELS}"]
    lines += [f"/impulse/read {line} {line} 1 0 0 0 {line} {FILTER}" for line in range(1, CHANNELS + 1)]
    (folder / "fconvolver.conf").write_text("\n".join(lines) + "\n")
    yield Contender("fconvolver", ["fconvolver", "-T", "fconvolver.conf", INPUT, OUTPUT], FLOAT_BYTES)


def measure(settings: Settings) -> Outcome:
    require_programs("ffmpeg", "fconvolver")
    frames = input_frames(settings)
    options = [f"--fir={FILTER}", "--format=f32", "--device=cpu", "--quiet"]
    command: Command = [settings.programs / "bandwright", "convolve", INPUT, OUTPUT, *options]

    with ram_folder((frames + 2 * TAPS) * CHANNELS * (2 + FLOAT_BYTES), primed=not settings.quick) as folder:
        filters = noise_filters(CHANNELS, TAPS)
        write_wav(folder / FILTER, filters.T, RATE)
        race = Race(folder, frames, filters, Contender("bandwright", command, FLOAT_BYTES))
        race.run((ffmpeg(), fconvolver(folder)), settings)
    return Outcome(describe_processor(), [race.against_fastest(must=2.5, goal=5)], race.notes())


C2 = Row(
    "C2",
    "C1's input through a stereo filter of 2^20 taps to floats, file to file on a RAM disk",
    measure,
    ("jconvolver", "ffmpeg"),
)
