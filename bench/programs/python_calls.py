"""Times calls from Python: python_calls.py fft | sound LIBRARY FRAMES | image LIBRARY WIDTHxHEIGHTxPLANES...

LIBRARY is torch or cupy. The report is as from measurement.h. On a GPU the method is the C++ programs' too:
events around one call on an idle device, so the time that Python takes to begin counts in full.
"""

import importlib
import sys
import timeit
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import scipy.fft

import bandwright

WARM_UPS, RUNS = 5, 21
RANDOM = np.random.default_rng(1)


def report(device: str, variant: str, milliseconds: float, result: Any, exact: Any) -> None:
    print(device, variant, milliseconds, np.linalg.norm(result - exact) / np.linalg.norm(exact), sep="\t")


def time_fft() -> None:
    calls = 2000
    parts = RANDOM.standard_normal((2, 1024))
    for dtype in (np.complex64, np.complex128):
        x = (parts[0] + 1j * parts[1]).astype(dtype)
        rivals = {"bandwright": bandwright.fft.fft, f"scipy.fft {scipy.__version__}": scipy.fft.fft}
        # They take turns, so that a noisy moment falls on both.
        times = [
            [timeit.timeit(partial(fft, x), number=calls) for fft in rivals.values()] for _ in range(RUNS)
        ]
        for (name, fft), seconds in zip(rivals.items(), np.median(times, axis=0), strict=True):
            report(str(x.dtype), name, 1000 * seconds / calls, fft(x), np.fft.fft(x.astype(np.clongdouble)))


class Gpu:
    """Works on a stream of its own."""

    def __init__(self, name: str) -> None:
        self.name, self.library = name, importlib.import_module(name)
        self.is_torch, self.cuda = name == "torch", self.library.cuda
        self.stream = self.cuda.Stream() if self.is_torch else self.cuda.Stream(non_blocking=True)
        self.cuda.set_stream(self.stream) if self.is_torch else self.stream.use()

    def put(self, array: Any) -> Any:
        return self.library.asarray(array, device="cuda") if self.is_torch else self.library.asarray(array)

    def get(self, array: Any) -> Any:
        return array.cpu().numpy() if self.is_torch else array.get()

    def timed(self, work: Callable[[], Any]) -> tuple[float, Any]:
        start, stop = (
            self.cuda.Event(enable_timing=True) if self.is_torch else self.cuda.Event() for _ in range(2)
        )
        times = []
        for _ in range(WARM_UPS + RUNS):
            start.record(self.stream)
            result = work()
            stop.record(self.stream)
            stop.synchronize()
            times.append(
                start.elapsed_time(stop) if self.is_torch else self.cuda.get_elapsed_time(start, stop)
            )
        return median(times[WARM_UPS:]), result


def time_sound(gpu: Gpu, frames: int) -> None:
    x = RANDOM.standard_normal((2, frames), np.float32)
    h = RANDOM.standard_normal((4, 1, 8192), np.float32)
    on_gpu = gpu.put(x)
    spots = RANDOM.integers(8191, frames, 512)
    exact = np.stack(
        [h[:, 0, ::-1].astype(float) @ x[:, spot - 8191 : spot + 1].T for spot in spots], axis=-1
    )
    for place, taps in (("GPU", gpu.put(h)), ("host", h)):
        milliseconds, result = gpu.timed(partial(bandwright.convolve, on_gpu, taps))
        report(
            gpu.name,
            f"{gpu.name}, taps on the {place}",
            milliseconds,
            gpu.get(result[..., gpu.put(spots)]),
            exact,
        )


def time_image(gpu: Gpu, size: str) -> None:
    """The error is the share of a plane's pixels that are not the nearest integer, ties aside."""
    shape = tuple(map(int, reversed(size.split("x"))))
    image = RANDOM.integers(0, 256, shape, np.uint8)
    milliseconds, result = gpu.timed(
        partial(bandwright.filter_image, gpu.put(image), lowpass=0.125, edge="wrap")
    )
    frequency = np.hypot(np.fft.fftfreq(shape[1])[:, None], np.fft.rfftfreq(shape[2]))
    with scipy.fft.set_workers(-1):
        exact = scipy.fft.irfft2(scipy.fft.rfft2(image[-1]) / (1 + (frequency / 0.125) ** 4), shape[1:])
    print(gpu.name, size, milliseconds, np.mean(np.abs(gpu.get(result[-1]) - exact) > 0.501), sep="\t")


def main(job: str, library: str = "", *sizes: str) -> None:
    if job == "fft":
        time_fft()
    elif job == "sound":
        time_sound(Gpu(library), int(sizes[0]))
    else:
        gpu = Gpu(library)
        for size in sizes:
            time_image(gpu, size)


if __name__ == "__main__":
    main(*sys.argv[1:])
