"""Just enough of PGM to feed the contenders and to check them, independently of all of them."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.row import BenchmarkError

GAP = rb"(?:\s|#.*\n)+"
HEADER = re.compile(GAP.join([rb"P5", rb"(\d+)", rb"(\d+)", rb"255\s"]))


def write_pgm(path: Path, pixels: NDArray[np.uint8]) -> None:
    height, width = pixels.shape
    path.write_bytes(b"P5\n%d %d\n255\n" % (width, height) + pixels.tobytes())


def read_pgm(path: Path) -> NDArray[np.uint8]:
    content = path.read_bytes()
    header = HEADER.match(content)
    if not header or len(content) - header.end() != int(header[1]) * int(header[2]):
        raise BenchmarkError(f"{path} is not one binary 8-bit PGM")
    return np.frombuffer(content, np.uint8, offset=header.end()).reshape(int(header[2]), int(header[1]))
