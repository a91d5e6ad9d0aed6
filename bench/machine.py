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

RAM_DISK = Path("/dev/shm")


def cores() -> int:
    return len(os.sched_getaffinity(0))


def describe_processor() -> str:
    model = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{cores()} cores of {model[1] if model else platform.machine()}"


@contextmanager
def ram_folder(needed_bytes: int) -> Iterator[Path]:
    """A temporary folder whose speed owes nothing to a drive."""
    if not RAM_DISK.is_dir() or shutil.disk_usage(RAM_DISK).free < needed_bytes:
        raise UnavailableError(f"it needs {needed_bytes / 1e6:.0f} MB free in {RAM_DISK}")
    with tempfile.TemporaryDirectory(prefix="bandwright-bench-", dir=RAM_DISK) as folder:
        yield Path(folder)
