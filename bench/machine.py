"""The processor and the RAM disk."""

import os
import platform
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.row import UnavailableError
from bench.timing import PRIMED_BYTES

RAM_DISK = Path("/dev/shm")


def cores() -> int:
    return len(os.sched_getaffinity(0))


def describe_processor() -> str:
    model = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{cores()} cores of {model[1] if model else platform.machine()}"


@contextmanager
def ram_folder(file_bytes: int, primed: bool = False) -> Iterator[Path]:
    """A temporary folder whose speed owes nothing to a drive. Runs that are `primed` need more room in it."""
    needed_bytes = file_bytes + (PRIMED_BYTES if primed else 0)
    if not RAM_DISK.is_dir() or shutil.disk_usage(RAM_DISK).free < needed_bytes:
        raise UnavailableError(f"it needs {needed_bytes / 1e6:.0f} MB free in {RAM_DISK}")
    with tempfile.TemporaryDirectory(prefix="bandwright-bench-", dir=RAM_DISK) as folder:
        yield Path(folder)
