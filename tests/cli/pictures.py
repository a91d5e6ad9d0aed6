"""Picture files and reference image processing that share no code with the program."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from arrays import Array
from command import run
from numpy.typing import DTypeLike
from PIL import Image
from scipy import ndimage

Gain = Callable[[Array], Array]  # Of the radial frequency, in cycles per pixel.

SCIPY_MODES = {
    "reflect": "reflect",
    "mirror": "mirror",
    "nearest": "nearest",
    "wrap": "wrap",
    "zero": "constant",
}
EDGES = list(SCIPY_MODES)


def random_picture(shape: tuple[int, ...], dtype: DTypeLike = "u1", highest: int = 255) -> Array:
    return np.random.default_rng(1).integers(0, highest, shape, endpoint=True).astype(dtype)


def wave(size: int, cycles_across: int, cycles_down: int) -> Array:
    y, x = np.indices((size, size))
    return np.cos(2 * np.pi * (cycles_across * x + cycles_down * y) / size)


def pnm_bytes(picture: Array, maxval: int = 255) -> bytes:
    height, width = picture.shape[:2]
    header = f"P{5 if picture.ndim == 2 else 6}\n{width} {height}\n{maxval}\n"
    return header.encode() + picture.astype("u1" if maxval < 256 else ">u2").tobytes()


def parse_pnm(contents: bytes) -> tuple[Array, int]:
    """The pixels and the maxval of one binary picture without comments."""
    magic, width, height, maxval = contents.split(maxsplit=4)[:4]
    shape = (int(height), int(width), *([3] if magic == b"P6" else []))
    dtype = np.dtype("u1" if int(maxval) < 256 else ">u2")
    return np.frombuffer(contents[-np.prod(shape) * dtype.itemsize :], dtype).reshape(shape), int(maxval)


def read_pfm(path: str) -> Array:
    magic, size, scale, samples = Path(path).read_bytes().split(b"\n", 3)
    assert magic == b"Pf"
    width, height = map(int, size.split())
    return np.frombuffer(samples, "<f4" if float(scale) < 0 else ">f4").reshape(height, width)[::-1]


def write_picture(path: str, picture: Array, **options: Any) -> None:
    Image.fromarray(picture).save(path, **options)


def read_picture(path: str | Path) -> Array:
    with Image.open(path) as picture:
        return np.asarray(picture)


def processed(command: str, picture: Any, options: str = "", kernel: Any = None) -> Array:
    """What a command makes of an array, whose leading axes are planes."""
    np.save("in.npy", picture)
    if kernel is not None:
        np.save("kernel.npy", kernel)
        options += " --kernel kernel.npy"
    run(f"{command} in.npy out.npy {options}")
    result: Array = np.load("out.npy")
    assert result.shape == np.shape(picture)
    return result


def filtered(picture: Any, options: str = "", kernel: Any = None) -> Array:
    return processed("filter", picture, options, kernel)


def butterworth(cutoff: float, order: int = 2) -> Gain:
    return lambda f: 1 / (1 + (f / cutoff) ** (2 * order))


def masked(picture: Array, gain: Gain, edge: str = "reflect") -> Array:
    """Filters one period of the picture's endless extension. A third axis is channels."""
    if picture.ndim == 3:
        return np.dstack([masked(channel, gain, edge) for channel in np.moveaxis(picture, 2, 0)])
    period = picture.astype("f8")
    if edge == "reflect":
        period = np.pad(period, [(0, n) for n in picture.shape], "symmetric")
    if edge == "mirror":
        period = np.pad(period, [(0, max(n - 2, 0)) for n in picture.shape], "reflect")
    fy, fx = np.meshgrid(*map(np.fft.fftfreq, period.shape), indexing="ij")
    result = np.fft.ifft2(np.fft.fft2(period) * gain(np.hypot(fx, fy))).real
    return result[: picture.shape[0], : picture.shape[1]]


def convolved(picture: Array, kernel: Array, edge: str = "reflect") -> Array:
    return ndimage.convolve(picture.astype("f8"), kernel, mode=SCIPY_MODES[edge])


def assert_filtered(actual: Array, expected: Array, picture: Array, largest_gain: float = 1) -> None:
    """Within the bound for any size, relative to the input's norm times the largest gain."""
    bound = {"float32": 1.2e-6, "float64": 4e-15}[actual.dtype.name]
    assert np.linalg.norm(actual - expected) <= bound * np.linalg.norm(picture.astype("f8")) * largest_gain


def assert_rounded(actual: Array, expected: Array, highest: int | None = None) -> None:
    """Rounded to nearest and saturated, but for values that are within rounding error of a tie."""
    assert actual.shape == expected.shape
    limits = np.iinfo(actual.dtype)
    error = abs(actual - np.clip(expected, limits.min, highest or limits.max))
    assert error.max() <= 0.5 + 4e-6 * abs(expected).max()
