"""Times work that writes a file."""

import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path

Work = Callable[[], object]

# A virtual machine hands idle memory back to its host, and is then several times as slow to fill it.
# So this much is used just before a run. It must exceed the freed pages that Linux keeps for one core.
PRIMED_BYTES = 2 << 30


def seconds(work: Work, output: Path, primed: bool = False) -> float:
    if primed:
        write_only(output, PRIMED_BYTES)
    # Freeing a large file takes a tenth of a second, which belongs to nobody's time.
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(
    works: Mapping[str, Work], output: Path, rounds: int, primed: bool = False
) -> dict[str, float]:
    """The works take turns, so that a machine whose speed drifts is fair to all of them."""
    times = [{name: seconds(work, output, primed) for name, work in works.items()} for _ in range(rounds)]
    return {name: statistics.median(one_round[name] for one_round in times) for name in works}


def write_only(output: Path, size: int) -> None:
    """The floor under any program whose output has this size."""
    chunk = memoryview(b"\x55" * (1 << 20))
    with output.open("wb") as file:
        for written in range(0, size, len(chunk)):
            file.write(chunk[: size - written])
