"""What a call costs from Python."""

from bench.gpu import Measurement, run_ours
from bench.jobs.gpu_convolution import job_of
from bench.jobs.gpu_images import PROGRAM
from bench.machine import describe_processor
from bench.peer_table import read_table
from bench.python_programs import run_script
from bench.row import Comparison, Outcome, Row, Settings

LIBRARIES = ("torch", "cupy")
WITHIN_15_PERCENT = 0.87


def time_calls(settings: Settings, needs: str, *arguments: str) -> list[Measurement]:
    return run_script(settings, "python_calls.py", needs, *arguments)


def short_fft(settings: Settings) -> Outcome:
    times = time_calls(settings, "scipy", "fft")
    comparisons = [
        Comparison(
            1000 * ours.milliseconds, 1000 * peer.milliseconds, "us", peer.variant, 1, aspect=ours.device
        )
        for ours, peer in zip(times[::2], times[1::2], strict=True)
    ]
    return Outcome(describe_processor(), comparisons, [])


def beside_cpp(ours: Measurement, milliseconds: float, aspect: str) -> Comparison:
    return Comparison(ours.milliseconds, milliseconds, "ms", "our own C++", WITHIN_15_PERCENT, aspect=aspect)


def sound(settings: Settings) -> Outcome:
    job = job_of(settings)
    cpp = run_ours(settings, "convolution_bench", "cuda:0", *job)
    times = [
        each for library in LIBRARIES for each in time_calls(settings, library, "sound", library, job[0])
    ]
    comparisons = [beside_cpp(each, cpp.milliseconds, each.variant) for each in times]
    return Outcome(cpp.device, comparisons, list(map(str, times)))


def images(settings: Settings) -> Outcome:
    notes, (_, *lines) = read_table(
        settings, PROGRAM, "--no-peers", "512x512x4:wrap" if settings.quick else "G3"
    )
    cpp = {case.partition(":")[0]: float(milliseconds) for case, milliseconds, *_ in lines}
    comparisons = [
        beside_cpp(each, cpp[each.variant], f"{library}, {each.variant}")
        for library in LIBRARIES
        for each in time_calls(settings, library, "image", library, *cpp)
    ]
    return Outcome(notes[0], comparisons, [])


P1 = Row("P1", "One call of a cached 1024-point FFT from Python", short_fft)
P2 = Row("P2", "G1 from Python, on PyTorch's and CuPy's arrays", sound)
P3 = Row("P3", "G3 from Python, on PyTorch's and CuPy's arrays", images)
