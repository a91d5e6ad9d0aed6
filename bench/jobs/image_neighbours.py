"""Pictures beside the headline's, which show that nothing is tuned to it alone."""

from bench.jobs.gpu_images import PROGRAM
from bench.machine import describe_processor
from bench.peer_table import hardest_cases, read_table
from bench.python_programs import run_script
from bench.row import Comparison, Outcome, Row, Settings


def from_python(settings: Settings, library: str) -> list[Comparison]:
    size = "quick" if settings.quick else "full"
    times = run_script(settings, "image_neighbours.py", f"scipy, {library}", library, size)
    return [
        Comparison(ours.milliseconds, peer.milliseconds, "ms", peer.variant, must=1, aspect=ours.device)
        for ours, peer in zip(times[::2], times[1::2], strict=True)
    ]


def on_the_cpu(settings: Settings) -> Outcome:
    return Outcome(describe_processor(), from_python(settings, "numpy"), ["2 threads each"])


def on_the_gpu(settings: Settings) -> Outcome:
    """G3's own peers take only 8-bit planes. They get single pictures, where a launch counts."""
    notes, table = read_table(settings, PROGRAM, "1000x1000x1:wrap", "4099x3001x1:wrap")
    singles = [case.compare(1, None, case.name) for case in hardest_cases([table])]
    return Outcome(notes[0], from_python(settings, "cupy") + singles, notes[1:])


N2 = Row("N2", "The neighbours of C3, from Python", on_the_cpu)
N4 = Row("N4", "The neighbours of G3", on_the_gpu)
