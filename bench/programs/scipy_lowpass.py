"""The low-pass in SciPy, for a binary 8-bit PGM without comments: scipy_lowpass.py IN OUT [RUNS]

With RUNS it prints the median of that many times in milliseconds, which leave out the files and the mask.
"""

import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import fft  # type: ignore[import-not-found, import-untyped, unused-ignore]

CUTOFF = 0.125
WORKERS = 2


def butterworth(height: int, width: int) -> NDArray[np.float32]:
    down, across = ((f / CUTOFF).astype(np.float32) ** 2 for f in (fft.fftfreq(height), fft.rfftfreq(width)))
    gains: NDArray[np.float32] = down[:, None] + across
    gains *= gains
    gains += 1
    return np.reciprocal(gains, out=gains)


def lowpass(image: NDArray[np.uint8], gains: NDArray[np.float32]) -> NDArray[np.uint8]:
    spectrum = fft.rfft2(image.astype(np.float32), workers=WORKERS)
    spectrum *= gains
    result: NDArray[np.float32] = fft.irfft2(spectrum, image.shape, workers=WORKERS, overwrite_x=True)
    np.rint(result, out=result)
    np.clip(result, 0, 255, out=result)
    return result.astype(np.uint8)


def milliseconds(image: NDArray[np.uint8], gains: NDArray[np.float32]) -> float:
    start = time.perf_counter()
    lowpass(image, gains)
    return 1000 * (time.perf_counter() - start)


def main(source: str, target: str, runs: str = "") -> None:
    content = np.fromfile(source, np.uint8)
    width, height = map(int, content[:32].tobytes().split()[1:3])
    image, gains = content[-width * height :].reshape(height, width), butterworth(height, width)
    with Path(target).open("wb") as file:
        file.write(b"P5\n%d %d\n255\n" % (width, height))
        lowpass(image, gains).tofile(file)
    if runs:
        print(np.median([milliseconds(image, gains) for _ in range(int(runs))]))


if __name__ == "__main__":
    main(*sys.argv[1:])
