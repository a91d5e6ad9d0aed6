"""A four-way crossover from file to file, timed as a whole process."""

import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.jobs.crossover_peers import (
    CHANNELS,
    INPUT,
    OUTPUT,
    OUTPUTS,
    PACKAGES,
    PEERS,
    RATE,
    TAPS,
    WAYS,
    Contender,
    write_filters,
)
from bench.machine import describe_processor, ram_folder
from bench.processes import peak_resident_bytes, run
from bench.row import BenchmarkError, Comparison, Outcome, Row, Settings, UnavailableError, require_accuracy
from bench.timing import Work, median_seconds, seconds, write_only
from bench.wav import decode, map_samples, write_wav

OUR_BOUND = 1e-6  # 120 dB below the signal.
PEER_BOUND = 1e-4  # Enough to show that a peer did the same job.
MEMORY_BOUND_MB = 150
FLOOR = "only writing the output"


@dataclass(frozen=True)
class Reference:
    """Some frames of the result, by direct convolution in double."""

    frames: NDArray[np.int64]
    samples: NDArray[np.float64]
    input_frames: int


def make_inputs(folder: Path, frames: int) -> Reference:
    random = np.random.default_rng(1)
    sound = random.integers(-16384, 16384, (frames, CHANNELS), dtype=np.int16)
    # The outputs' RMS is 0.12, so that nothing clips.
    filters = random.normal(0, 0.4 / TAPS**0.5, (WAYS, TAPS)).astype(np.float32)
    write_wav(folder / INPUT, sound, RATE)
    write_filters(folder, filters)

    length = frames + TAPS - 1
    ends = [*range(64), *range(frames - 64, frames), *range(length - 64, length)]
    checked = np.array([*ends, *random.integers(0, length, 2000)], dtype=np.int64)
    padded = np.pad(sound, ((TAPS - 1, TAPS - 1), (0, 0)))
    backwards = filters[:, ::-1].astype(np.float64) / 32768
    samples = np.array([(backwards @ padded[frame : frame + TAPS]).ravel() for frame in checked])
    return Reference(checked, samples, frames)


def check_output(contender: Contender, output: Path, reference: Reference, is_ours: bool) -> float:
    """The relative error. Peers may leave out the tail, and differ by a gain, as ffmpeg's versions do."""
    stored = map_samples(output, OUTPUTS, contender.sample_bytes)
    length = reference.input_frames + (TAPS - 1 if is_ours else 0)
    if len(stored) < length:
        raise BenchmarkError(f"{contender.name} wrote {len(stored)} frames of {length}")
    inside = reference.frames < length
    found, expected = decode(stored[reference.frames[inside]]), reference.samples[inside]
    if not is_ours and found.any():
        found *= np.linalg.norm(expected) / np.linalg.norm(found)
    error = float(np.linalg.norm(found - expected) / np.linalg.norm(expected))
    require_accuracy(contender.name, error, OUR_BOUND if is_ours else PEER_BOUND)
    return error


def measure(settings: Settings) -> Outcome:
    if missing := [program for program in (*PEERS, "time") if not shutil.which(program)]:
        raise UnavailableError(f"not installed: {', '.join(missing)}")
    frames = RATE * (5 if settings.quick else 600)
    ways = [f"--fir=way{way}.wav" for way in range(WAYS)]
    options = ["--format=s24", "--device=cpu", "--quiet"]
    ours = Contender(
        "bandwright", [settings.programs / "bandwright", "crossover", INPUT, OUTPUT, *ways, *options]
    )

    with ram_folder(frames * (2 * CHANNELS + 4 * OUTPUTS) + (16 << 20)) as folder:
        output = folder / OUTPUT
        reference = make_inputs(folder, frames)
        errors: dict[str, float] = {}

        def work_of(contender: Contender) -> Work:
            return partial(run, contender.command, folder=folder)

        def trial(contender: Contender) -> float:
            """Warms up and checks, then times one run."""
            seconds(work_of(contender), output)
            errors[contender.name] = check_output(contender, output, reference, contender is ours)
            return seconds(work_of(contender), output)

        trial(ours)
        output_bytes = output.stat().st_size
        output.unlink()
        resident_mb = peak_resident_bytes(ours.command, folder) / 1e6

        peers = [min(variants(folder), key=trial) for variants in PEERS.values()]
        works = {contender.name: work_of(contender) for contender in (ours, *peers)}
        works[FLOOR] = partial(write_only, output, output_bytes)
        times = median_seconds(works, output, rounds=3 if settings.quick else 5)

    fastest = min((peer.name for peer in peers), key=times.__getitem__)
    return Outcome(
        describe_processor(),
        [
            Comparison(times[ours.name], times[fastest], "s", fastest, must=3.5, goal=6),
            Comparison(resident_mb, MEMORY_BOUND_MB, "MB", "the bound", must=1, aspect="memory"),
        ],
        [
            f"{name}: {time:.3f} s" + (f", relative error {errors[name]:.1e}" if name in errors else "")
            for name, time in sorted(times.items(), key=lambda item: item[1])
        ],
    )


C1 = Row(
    "C1",
    "10 minutes of 16-bit stereo through 4 x 8192 taps to 8 x 24-bit, file to file on a RAM disk",
    measure,
    (*PACKAGES, "time"),
)
