"""What filtering a picture should give, by NumPy's FFT in double, and how close each contender must come."""

import numpy as np
from numpy.typing import NDArray

from bench.row import BenchmarkError

CUTOFF = 0.125
SIGMA = 3
TIE = 0.001
# In levels. It is enough to show that a peer did the same job: libvips cuts its Gaussian short, and
# truncates where it should round. A picture of noise left as it was would be off by 70.
PEER_BOUND = 3


def squared_frequencies(height: int, width: int) -> NDArray[np.float64]:
    return np.asarray(np.fft.fftfreq(height)[:, None] ** 2 + np.fft.rfftfreq(width) ** 2, np.float64)


def filtered(image: NDArray[np.uint8], gains: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.fft.irfft2(np.fft.rfft2(image.astype(np.float64)) * gains, image.shape, axes=(0, 1))


def exact_lowpass(image: NDArray[np.uint8]) -> NDArray[np.float64]:
    """With `wrap` edges."""
    return filtered(image, 1 / (1 + (squared_frequencies(*image.shape) / CUTOFF**2) ** 2))


def exact_blur(image: NDArray[np.uint8]) -> NDArray[np.float64]:
    """With `reflect` edges. So wide a Gaussian has no aliases, and nothing of it reaches past the margin."""
    margin = 32
    padded = np.pad(image, margin, "symmetric")
    gains = np.exp(-2 * (np.pi * SIGMA) ** 2 * squared_frequencies(*padded.shape))
    return filtered(padded, gains)[margin:-margin, margin:-margin]


def check_picture(name: str, found: NDArray[np.uint8], exact: NDArray[np.float64], is_ours: bool) -> float:
    """The RMS error in levels, of which rounding alone makes 0.29."""
    if found.shape != exact.shape:
        raise BenchmarkError(f"{name} wrote a picture of the shape {found.shape}, not {exact.shape}")
    errors = np.abs(found - exact.clip(0, 255))
    rms = float(np.sqrt(np.mean(errors**2)))
    if rms > PEER_BOUND or (is_ours and (errors.max() > 1.5 or np.mean(errors > 0.5 + TIE) >= 0.001)):
        raise BenchmarkError(f"{name} is wrong: by up to {errors.max():.2f} levels, and {rms:.2f} RMS")
    return rms
