"""A picture of 8-bit noise, filtered on the CPU: in memory, and from file to file as a whole process."""

import statistics
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.gpu import run_ours
from bench.jobs.image_results import CUTOFF, SIGMA, check_picture, exact_blur, exact_lowpass
from bench.machine import describe_processor, ram_folder
from bench.pgm import read_pgm, write_pgm
from bench.processes import Command, find_python, run
from bench.row import Comparison, Outcome, Row, Settings
from bench.timing import median_seconds, seconds, write_only

INPUT, OUTPUT = "input.pgm", "output.pgm"
OURS, FLOOR = "bandwright", "only writing the output"
THREADS = 2  # As in the script.
SCIPY_SCRIPT = Path(__file__).parents[1] / "programs" / "scipy_lowpass.py"


def side(settings: Settings) -> int:
    return 512 if settings.quick else 4096


@contextmanager
def folder_with_input(settings: Settings) -> Iterator[Path]:
    # libvips's mask takes four bytes a pixel.
    with ram_folder(8 * side(settings) ** 2) as folder:
        shape = side(settings), side(settings)
        write_pgm(folder / INPUT, np.random.default_rng(1).integers(0, 256, shape, dtype=np.uint8))
        yield folder


def find_scipy() -> tuple[str, Command]:
    """Its version, and the command that runs the script."""
    python, version = find_python("scipy")
    return version, [python, SCIPY_SCRIPT, INPUT, OUTPUT]


def vips_name() -> str:
    return run(["vips", "--version"]).strip().replace("-", " ", 1)


def lowpass_in_memory(settings: Settings) -> Outcome:
    version, script = find_scipy()
    name = f"scipy.fft {version}"
    case = f"{side(settings)}x{side(settings)}x1:wrap"
    ours, theirs = [], []
    with folder_with_input(settings) as folder:
        # They take turns, so that a machine whose speed drifts is fair to both.
        for _ in range(1 if settings.quick else 5):
            ours.append(run_ours(settings, "cpu_image_bench", str(THREADS), case).milliseconds)
            theirs.append(float(run([*script, "7"], folder=folder)))
        check_picture(name, read_pgm(folder / OUTPUT), exact_lowpass(read_pgm(folder / INPUT)), is_ours=False)
    return Outcome(
        describe_processor(),
        [Comparison(statistics.median(ours), statistics.median(theirs), "ms", name, must=3, goal=6)],
        [f"{THREADS} threads each; making our filter and SciPy's mask is not timed"],
    )


def race(
    settings: Settings,
    folder: Path,
    options: list[str],
    peers: Mapping[str, Command],
    exact_result: Callable[[NDArray[np.uint8]], NDArray[np.float64]],
    must: float,
    goal: float,
) -> Outcome:
    """Our command with these options, against the fastest peer."""
    ours: Command = [settings.programs / OURS, "filter", INPUT, OUTPUT, *options, "--device=cpu", "--quiet"]
    output, exact = folder / OUTPUT, exact_result(read_pgm(folder / INPUT))
    works = {name: partial(run, command, folder=folder) for name, command in {OURS: ours, **peers}.items()}
    errors = {}
    for name, work in works.items():
        seconds(work, output)
        errors[name] = check_picture(name, read_pgm(output), exact, is_ours=name == OURS)
    floor = partial(write_only, output, exact.size)
    times = median_seconds({**works, FLOOR: floor}, output, rounds=3 if settings.quick else 9)

    fastest = min(peers, key=times.__getitem__)
    return Outcome(
        describe_processor(),
        [Comparison(times[OURS], times[fastest], "s", fastest, must, goal)],
        [
            f"{name}: {time:.3f} s" + (f", RMS error {errors[name]:.2f} levels" if name in errors else "")
            for name, time in sorted(times.items(), key=lambda item: item[1])
        ],
    )


def lowpass_files(settings: Settings) -> Outcome:
    version, script = find_scipy()
    peers = {
        f"a script on SciPy {version}": script,
        f"{vips_name()} freqmult, given its mask": ["vips", "freqmult", INPUT, "mask.v", OUTPUT],
    }
    with folder_with_input(settings) as folder:
        # Its mask is a high-pass until rejected, and its frequencies are shares of the highest.
        order, gain_at_cutoff = 2, 0.5
        numbers = map(str, (side(settings), side(settings), order, 2 * CUTOFF, gain_at_cutoff))
        run(["vips", "mask_butterworth", "mask.v", *numbers, "--reject"], folder=folder)
        options = [f"--lowpass={CUTOFF}", "--edge=wrap"]
        return race(settings, folder, options, peers, exact_lowpass, must=4, goal=8)


def blur_files(settings: Settings) -> Outcome:
    peers = {f"{vips_name()} gaussblur": ["vips", "gaussblur", INPUT, OUTPUT, str(SIGMA)]}
    with folder_with_input(settings) as folder:
        return race(settings, folder, [f"--blur={SIGMA}"], peers, exact_blur, must=1, goal=2.5)


C3 = Row(
    "C3",
    "A Butterworth low-pass of 4096 x 4096 8-bit pixels with wrap edges, in memory",
    lowpass_in_memory,
    ("python3-scipy",),
)
C4 = Row(
    "C4",
    "A Butterworth low-pass of 4096 x 4096 8-bit pixels with wrap edges, PGM to PGM on a RAM disk",
    lowpass_files,
    ("python3-scipy", "libvips-tools"),
)
C6 = Row(
    "C6",
    "A Gaussian blur of 4096 x 4096 8-bit pixels with a sigma of 3, PGM to PGM on a RAM disk",
    blur_files,
    ("libvips-tools",),
)
