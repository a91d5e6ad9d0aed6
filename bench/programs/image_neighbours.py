"""Times the low-pass on other kinds of picture, from Python: image_neighbours.py numpy|cupy full|quick

The peer is scipy.fft on NumPy's arrays and cuFFT on CuPy's. It is given its mask, and on the GPU its
rounding is one fused kernel. The report is as from measurement.h, ours and the peer's in turn. The error is
the share of integers that are not the nearest, ties aside, or the relative error of floats.
"""

import importlib
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import scipy.fft

import bandwright

CUTOFF, THREADS = 0.125, 2
GPU_PIXELS = 1 << 26  # A GPU gets a stack of about so many, which keeps it busy.


@dataclass(frozen=True)
class Case:
    name: str
    height: int = 4096
    width: int = 4096
    dtype: str = "uint8"
    channels: tuple[int, ...] = ()  # The last axis, if there is one.


CASES = (
    Case("16-bit", dtype="uint16"),
    Case("RGB", channels=(3,)),
    Case("1000 x 1000", 1000, 1000),
    Case("4099 x 3001", 3001, 4099),
    Case("double precision", dtype="float64"),
)


def gains_of(height: int, width: int) -> Any:
    squared = np.fft.fftfreq(height)[:, None] ** 2 + np.fft.rfftfreq(width) ** 2
    return 1 / (1 + (squared / CUTOFF**2) ** 2)


class Peer:
    def __init__(self, library: Any, image: Any) -> None:
        self.library, self.image = library, image
        self.real = np.float64 if image.dtype == np.float64 else np.float32
        self.gains = library.asarray(gains_of(*image.shape[1:3]), self.real)
        self.fft = scipy.fft if library is np else importlib.import_module("cupyx.scipy.fft")
        self.name = (
            f"scipy.fft {scipy.__version__}" if library is np else f"cuFFT by CuPy {library.__version__}"
        )
        if library is not np:
            rounding = "level = min(max(rintf(value), 0.f), top)"
            self.narrow = library.ElementwiseKernel("float32 value, float32 top", "T level", rounding)

    def __call__(self) -> Any:
        result = self.library.empty_like(self.image)
        # Channels are quickest as planes of their own.
        source, target = (self.library.moveaxis(a, 3, 1) if a.ndim == 4 else a for a in (self.image, result))
        spectrum = self.fft.rfft2(source.astype(self.real, order="C", copy=False))
        spectrum *= self.gains
        values = self.fft.irfft2(spectrum, source.shape[-2:], overwrite_x=True)
        if result.dtype == self.real:
            return values
        top = np.float32(np.iinfo(result.dtype).max)
        if self.library is np:
            target[...] = np.rint(values, out=values).clip(0, top, out=values)
        else:
            self.narrow(values, top, target)
        return result


def error_of(result: Any, image: Any) -> float:
    """Of the last plane's last channel."""
    found, given = (
        np.atleast_3d(a[-1].get() if hasattr(a, "get") else a[-1])[..., -1] for a in (result, image)
    )
    exact = scipy.fft.irfft2(scipy.fft.rfft2(given.astype(float)) * gains_of(*given.shape), given.shape)
    if found.dtype.kind == "f":
        return float(np.linalg.norm(found - exact) / np.linalg.norm(exact))
    top = np.iinfo(found.dtype).max
    return float(np.mean(np.abs(found - exact.clip(0, top)) > 0.5 + 0.001 * top / 255))


def milliseconds(library: Any, work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    if library is not np:
        library.cuda.Device().synchronize()
    return 1000 * (time.perf_counter() - start)


def race(library: Any, case: Case, shrink: int) -> None:
    plane = (case.height // shrink, case.width // shrink, *case.channels)
    planes = 1 if library is np else max(1, GPU_PIXELS // shrink**2 // int(np.prod(plane)))
    top = 1 << 16 if case.dtype == "uint16" else 1 << 8
    image = library.asarray(
        np.random.default_rng(1).integers(0, top, (planes, *plane), np.uint16), case.dtype
    )
    options: dict[str, Any] = {"device": "cpu", "threads": THREADS} if library is np else {}
    ours = partial(
        bandwright.filter_image,
        image,
        lowpass=CUTOFF,
        edge="wrap",
        channel_axis=-1 if case.channels else None,
    )
    peer = Peer(library, image)
    rivals: dict[str, Callable[[], Any]] = {"bandwright": partial(ours, **options), peer.name: peer}
    errors = [error_of(work(), image) for work in rivals.values()]
    # They take turns, so that a noisy moment falls on both.
    rounds = [[milliseconds(library, work) for work in rivals.values()] for _ in range(11)]
    for name, times, error in zip(rivals, zip(*rounds, strict=True), errors, strict=True):
        print(case.name, name, median(times), error, sep="\t")


def main(library: str, size: str) -> None:
    with scipy.fft.set_workers(THREADS):
        for case in CASES:
            race(importlib.import_module(library), case, 8 if size == "quick" else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
