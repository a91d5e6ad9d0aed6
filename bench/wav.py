"""Just enough of WAV to feed the contenders and to check them, independently of all of them."""

import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.row import BenchmarkError

HEADER_BYTES = 44  # Of the files written here.


def write_wav(path: Path, frames: NDArray[np.int16] | NDArray[np.float32], rate: int) -> None:
    """`frames` has the shape (frames, channels)."""
    channels = frames.shape[1]
    frame_bytes = channels * frames.itemsize
    tag = 3 if frames.dtype.kind == "f" else 1
    with path.open("wb") as file:
        file.write(struct.pack("<4sI4s4sI", b"RIFF", HEADER_BYTES - 8 + frames.nbytes, b"WAVE", b"fmt ", 16))
        file.write(
            struct.pack("<HHIIHH", tag, channels, rate, rate * frame_bytes, frame_bytes, 8 * frames.itemsize)
        )
        file.write(struct.pack("<4sI", b"data", frames.nbytes))
        frames.tofile(file)


def find_samples(path: Path) -> tuple[int, int]:
    """The offset and size of the samples. A file that is not WAV holds nothing else."""
    with path.open("rb") as file:
        if file.read(12)[8:] != b"WAVE":
            return 0, path.stat().st_size
        while len(header := file.read(8)) == 8:
            name, size = struct.unpack("<4sI", header)
            if name == b"data":
                return file.tell(), min(size, path.stat().st_size - file.tell())
            file.seek(size + size % 2, 1)
    raise BenchmarkError(f"{path} has no samples")


def map_samples(path: Path, channels: int, sample_bytes: int) -> NDArray[np.uint8]:
    """The file's samples, undecoded, in the shape (frames, channels, sample_bytes)."""
    offset, size = find_samples(path)
    return np.memmap(path, np.uint8, "r", offset, (size // (channels * sample_bytes), channels, sample_bytes))


def decode(samples: NDArray[np.uint8]) -> NDArray[np.float64]:
    """Some of those, at full scale 1. Three bytes are an integer, and four a float."""
    if samples.shape[-1] == 4:
        return np.ascontiguousarray(samples).view("<f4")[..., 0].astype(np.float64)
    widened = np.concatenate([np.zeros_like(samples[..., :1]), samples], axis=-1)
    return widened.view("<i4")[..., 0].astype(np.float64) / 2.0**31
