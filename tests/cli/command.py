"""Runs the program that the environment variable BANDWRIGHT names, in the current folder."""

import contextlib
import os
import pty
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sound import Samples, read_wav, write_taps, write_wav

PROGRAM = str(Path(os.environ["BANDWRIGHT"]).resolve())
PATIENCE_SECONDS = 600


@dataclass
class Result:
    status: int
    stdout: bytes
    stderr: str


def words(arguments: str) -> list[str]:
    return [PROGRAM, *shlex.split(arguments)]


def attempt(arguments: str, **popen: Any) -> Result:
    popen.setdefault("stdout", subprocess.PIPE)
    if "input" not in popen:
        popen.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(
        words(arguments), stderr=subprocess.PIPE, timeout=PATIENCE_SECONDS, check=False, **popen
    )
    return Result(done.returncode, done.stdout or b"", done.stderr.decode())


def run(arguments: str, **popen: Any) -> Result:
    result = attempt(arguments, **popen)
    assert result.status == 0, result.stderr
    return result


def megabytes_to_run(arguments: str, status: int = 0, **popen: Any) -> float:
    """The peak of resident memory. That counts the parent's at the fork, so a small parent starts it."""
    parent = (
        "import resource, subprocess, sys;"
        f"assert subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode == {status};"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-S", "-c", parent, *words(arguments)]
    return int(subprocess.check_output(command, **popen)) * 1024 / 1e6


def folder_contents() -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in Path().rglob("*")}


def refuse(arguments: str, *phrases: str, **popen: Any) -> None:
    """The command must fail with one line that has all the phrases, and change no file."""
    before = folder_contents()
    result = attempt(arguments, **popen)
    assert result.status == 2, result.stderr
    assert result.stderr.startswith("bandwright: ")
    assert result.stderr.count("\n") == 1
    assert result.stderr.endswith("\n")
    for phrase in phrases:
        assert phrase in result.stderr
    assert result.stdout == b""
    assert folder_contents() == before


def crossover(
    signal: Any, options: str, *firs: Any, rate: int = 44100, sample_format: str = "f32"
) -> Samples:
    """The output for a signal, with one --fir for each list of taps."""
    write_wav("in.wav", signal, rate, sample_format)
    for way, taps in enumerate(firs, 1):
        write_taps(f"way{way}.txt", taps)
        options += f" --fir way{way}.txt"
    run(f"crossover in.wav out.wav {options}")
    return read_wav("out.wav").samples


def run_on_terminal(arguments: str, stream: str = "stderr", **popen: Any) -> Result:
    """Gives the command a terminal as one of its streams. `stderr` has what it showed there, too."""
    screen, terminal = pty.openpty()
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": terminal}
    with subprocess.Popen(words(arguments), **(streams | popen | {stream: terminal})) as process:
        os.close(terminal)
        shown = b""
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return Result(process.returncode, b"", shown.decode().replace("\r\n", "\n"))
