"""Runs other programs."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from bench.row import BenchmarkError, Settings, UnavailableError

Command = Sequence[str | Path]

NO_DEVICE_STATUS = 3  # As in programs/measurement.h.


def run(
    command: Command,
    *,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    unavailable_status: int | None = None,
) -> str:
    """The command's standard output. `environment` adds to our own."""
    name = Path(command[0]).name
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
    except FileNotFoundError:
        raise UnavailableError(f"{name} is not installed") from None
    complaint = done.stderr.strip().rpartition("\n")[2]
    if done.returncode == unavailable_status:
        raise UnavailableError(complaint)
    if done.returncode != 0:
        raise BenchmarkError(f"{name} ended with status {done.returncode}: {complaint}")
    return done.stdout


def find_python(module: str) -> tuple[str, str]:
    """A Python that has the module, and the module's version. Our own may lack Debian's packages."""
    for python in (sys.executable, "/usr/bin/python3"):
        try:
            return python, run([python, "-c", f"import {module}; print({module}.__version__)"]).strip()
        except (BenchmarkError, UnavailableError):
            continue
    raise UnavailableError(f"no python3 here has {module}")


def output_of(
    settings: Settings, name: str, *arguments: str, environment: Mapping[str, str] | None = None
) -> str:
    """Runs one of the programs of `programs/`."""
    program = settings.programs / name
    if not program.exists():
        toolkit = "12.8" if name == "cufft_image_bench" else "12"
        needs = "FFTW" if name.startswith("fftw") else f"the CUDA toolkit, {toolkit} or later"
        raise UnavailableError(f"{name} was not built; it needs {needs}")
    return run([program, *arguments], environment=environment, unavailable_status=NO_DEVICE_STATUS)


def peak_resident_bytes(command: Command, folder: Path) -> int:
    # A child of ours would inherit our own high-water mark. GNU time is small enough not to show.
    report = folder / "resident.txt"
    run(["time", "--format=%M", f"--output={report}", *command], folder=folder)
    return int(report.read_text()) * 1024
