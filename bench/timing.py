"""Times work that writes a file."""

import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path

Work = Callable[[], object]


def seconds(work: Work, output: Path) -> float:
    # Freeing a large file takes a tenth of a second, which belongs to nobody's time.
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(works: Mapping[str, Work], output: Path, rounds: int) -> dict[str, float]:
    """The works take turns, so that a machine whose speed drifts is fair to all of them."""
    times = [{name: seconds(work, output) for name, work in works.items()} for _ in range(rounds)]
    return {name: statistics.median(one_round[name] for one_round in times) for name in works}


def write_only(output: Path, size: int) -> None:
    """The floor under any program whose output has this size."""
    chunk = memoryview(b"\x55" * (1 << 20))
    with output.open("wb") as file:
        for written in range(0, size, len(chunk)):
            file.write(chunk[: size - written])
