"""Richardson-Lucy in scikit-image or CuPy: peer_deconvolution.py skimage|cupy FOLDER

The folder is that of deconvolution.cpp, and so is the report. Errors are of the middle half of each side,
since the peers treat the edges in other ways.
"""

import importlib
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ITERATIONS = 30
WORKERS = 2

Picture = NDArray[np.float32]
Result = tuple[str, float, Picture]


def read_square(path: Path) -> Picture:
    values = np.fromfile(path, np.float32)
    return values.reshape(round(values.size**0.5), -1)


def timed(work: Callable[[], Any], runs: int) -> tuple[float, Any]:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(1000 * (time.perf_counter() - start))
    return float(np.median(times)), result


def by_skimage(picture: Picture, psf: Picture) -> Iterator[Result]:
    skimage, restoration, fft = map(importlib.import_module, ("skimage", "skimage.restoration", "scipy.fft"))
    with fft.set_workers(WORKERS):
        work = partial(restoration.richardson_lucy, picture, psf, ITERATIONS, clip=False)
        yield f"scikit-image {skimage.__version__}", *timed(work, 3)


def cupy_loop(picture: Picture, psf: Picture, period: int) -> tuple[float, Picture]:
    """On a period longer than the picture, this is our own loop. Otherwise the edges wrap, and ring."""
    cupy = importlib.import_module("cupy")
    shape, side = (period, period), len(picture)

    def padded(values: Picture) -> Any:
        return cupy.pad(cupy.asarray(values), (0, period - len(values)))

    def blur(values: Any, gains: Any) -> Any:
        spectrum = cupy.fft.rfft2(values)
        spectrum *= gains
        return cupy.fft.irfft2(spectrum, shape, norm="forward")

    forward = cupy.fft.rfft2(cupy.roll(padded(psf), (-(len(psf) // 2),) * 2, (0, 1)), norm="forward")
    back, seen = forward.conj(), padded(picture)
    cover = blur(padded(np.ones_like(picture)), back)
    weights = cupy.where(cover > 1e-5, 1 / cover, 0).astype(cupy.float32)
    ratio = cupy.ElementwiseKernel(
        "T seen, T blurred", "T out", "out = seen / max(blurred, T(1e-6))", "ratio"
    )
    update = cupy.ElementwiseKernel(
        "T step, T weight", "T scene", "scene *= max(step, T(0)) * weight", "update"
    )

    def work() -> Any:
        scene = cupy.ones(shape, cupy.float32)
        for _ in range(ITERATIONS):
            correction = blur(ratio(seen, blur(scene, forward)), back)
            if period == side:
                scene *= correction
            else:
                update(correction, weights, scene)
        cupy.cuda.runtime.deviceSynchronize()
        return scene

    timed(work, 5)
    milliseconds, scene = timed(work, 21)
    return milliseconds, scene[:side, :side].get()


def by_cupy(picture: Picture, psf: Picture) -> Iterator[Result]:
    name, side = f"CuPy {importlib.import_module('cupy').__version__}", len(picture)
    yield f"{name}, with edges that wrap", *cupy_loop(picture, psf, side)
    shortest = side + len(psf) - 1
    for period in range(shortest, side * 9 // 8 + 1):
        if (2 * 3 * 5 * 7) ** 16 % period == 0:
            yield f"{name}, padded to {period}", *cupy_loop(picture, psf, period)


def main(peer: str, folder: str) -> None:
    picture, psf, exact = (read_square(Path(folder, f"{name}.f32")) for name in ("picture", "psf", "exact"))
    middle = (slice(len(picture) // 4, len(picture) * 3 // 4),) * 2
    for variant, milliseconds, result in {"skimage": by_skimage, "cupy": by_cupy}[peer](picture, psf):
        error = np.linalg.norm((result - exact)[middle]) / np.linalg.norm(exact[middle])
        print(peer, variant, milliseconds, error, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
