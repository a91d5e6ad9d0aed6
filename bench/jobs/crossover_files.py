"""A crossover from file to file, timed as a whole process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from bench.jobs.crossover_peers import PACKAGES, PEERS, Crossover, write_filters
from bench.jobs.sound_neighbours import NEIGHBOURS
from bench.jobs.sound_race import (
    CHANNELS,
    INPUT,
    OUTPUT,
    Contender,
    Race,
    input_frames,
    noise_filters,
    require_programs,
)
from bench.machine import describe_processor, ram_folder
from bench.processes import peak_resident_bytes
from bench.row import Comparison, Outcome, Row, Settings

MEMORY_BOUND_MB = 150


@contextmanager
def finished_race(settings: Settings, job: Crossover, frames: int, *options: str) -> Iterator[Race]:
    require_programs(*PEERS, "time")
    ways = [f"--fir=way{way}.wav" for way in range(job.ways)]
    verb = "crossover" if job.ways > 1 else "convolve"
    arguments = [verb, INPUT, OUTPUT, *ways, *options, "--format=s24", "--device=cpu", "--quiet"]
    ours = Contender("bandwright", [settings.programs / "bandwright", *arguments])

    file_bytes = (frames + 2 * job.taps) * (2 * CHANNELS + 4 * job.outputs)
    with ram_folder(file_bytes, primed=not settings.quick) as folder:
        filters = noise_filters(job.ways, job.taps)
        write_filters(folder, filters)
        race = Race(folder, frames, np.repeat(filters, CHANNELS, axis=0), ours)
        race.run((variants(folder, job) for variants in PEERS.values()), settings)
        yield race


def headline(settings: Settings) -> Outcome:
    with finished_race(settings, Crossover(4, 8192), input_frames(settings)) as race:
        resident_mb = peak_resident_bytes(race.ours.command, race.folder) / 1e6
    memory = Comparison(resident_mb, MEMORY_BOUND_MB, "MB", "the bound", must=1, aspect="memory")
    return Outcome(describe_processor(), [race.against_fastest(must=3.5, goal=6), memory], race.notes())


def neighbours(settings: Settings) -> Outcome:
    comparisons = []
    for name, (ways, taps, precision) in NEIGHBOURS.items():
        frames = input_frames(settings) // 10
        with finished_race(settings, Crossover(ways, taps), frames, f"--precision={precision}") as race:
            comparisons.append(replace(race.against_fastest(must=1), aspect=name))
    return Outcome(
        describe_processor(), comparisons, ["against our double precision, the peers keep to their own"]
    )


C1 = Row(
    "C1",
    "10 minutes of 16-bit stereo through 4 x 8192 taps to 8 x 24-bit, file to file on a RAM disk",
    headline,
    (*PACKAGES, "time"),
)
N1 = Row("N1", "The neighbours of C1, on 1 minute", neighbours, (*PACKAGES, "time"))
