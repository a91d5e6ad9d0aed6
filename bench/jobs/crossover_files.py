"""A four-way crossover from file to file, timed as a whole process."""

import numpy as np

from bench.jobs.crossover_peers import OUTPUTS, PACKAGES, PEERS, TAPS, WAYS, write_filters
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


def measure(settings: Settings) -> Outcome:
    require_programs(*PEERS, "time")
    frames = input_frames(settings)
    ways = [f"--fir=way{way}.wav" for way in range(WAYS)]
    options = ["--format=s24", "--device=cpu", "--quiet"]
    ours = Contender(
        "bandwright", [settings.programs / "bandwright", "crossover", INPUT, OUTPUT, *ways, *options]
    )

    with ram_folder(frames * (2 * CHANNELS + 4 * OUTPUTS) + (16 << 20)) as folder:
        filters = noise_filters(WAYS, TAPS)
        write_filters(folder, filters)
        race = Race(folder, frames, np.repeat(filters, CHANNELS, axis=0), ours)
        race.run((variants(folder) for variants in PEERS.values()), settings)
        resident_mb = peak_resident_bytes(ours.command, folder) / 1e6

    memory = Comparison(resident_mb, MEMORY_BOUND_MB, "MB", "the bound", must=1, aspect="memory")
    return Outcome(describe_processor(), [race.against_fastest(must=3.5, goal=6), memory], race.notes())


C1 = Row(
    "C1",
    "10 minutes of 16-bit stereo through 4 x 8192 taps to 8 x 24-bit, file to file on a RAM disk",
    measure,
    (*PACKAGES, "time"),
)
