"""Richardson-Lucy on a picture of floats that is already on the device."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.gpu import parse_measurements, run_program
from bench.machine import describe_processor, ram_folder
from bench.processes import find_python, run
from bench.row import Comparison, Outcome, Row, Settings, require_accuracy

ITERATIONS = 30
PSF_SIDE = 31
# The roundings of 60 convolutions add up.
OUR_BOUND, PEER_BOUND = 1e-5, 1e-4
PEER_SCRIPT = Path(__file__).parents[1] / "programs" / "peer_deconvolution.py"


def exact_result(picture: NDArray[np.float32], psf: NDArray[np.float32]) -> NDArray[np.float64]:
    """In double precision. The scene is estimated beyond the edges too."""
    side = len(picture)
    period = (side + len(psf) + 127) // 128 * 128

    def padded(values: NDArray[np.float32]) -> NDArray[np.float64]:
        return np.pad(values.astype(np.float64), (0, period - len(values)))

    def blur(values: NDArray[np.float64], gains: NDArray[np.complex128]) -> NDArray[np.float64]:
        return np.fft.irfft2(np.fft.rfft2(values) * gains, values.shape)

    forward = np.fft.rfft2(np.roll(padded(psf), (-(len(psf) // 2),) * 2, (0, 1)))
    back, seen = forward.conj(), padded(picture)
    cover = blur(padded(np.ones_like(picture)), back)
    weights = np.divide(1, cover, out=np.zeros_like(cover), where=cover > 1e-12)
    scene = np.ones_like(seen)
    for _ in range(ITERATIONS):
        scene *= weights * blur(seen / np.maximum(blur(scene, forward), 1e-12), back)
    return scene[:side, :side]


def write_job(folder: Path, side: int) -> None:
    random = np.random.default_rng(1)
    picture = random.uniform(100, 200, (side, side)).astype(np.float32)
    # A Gaussian, roughened so that it is neither separable nor symmetric.
    bell = np.exp(-0.5 * ((np.arange(PSF_SIDE) - PSF_SIDE // 2) / 6) ** 2)
    taps = np.outer(bell, bell) * random.uniform(0.5, 1, (PSF_SIDE, PSF_SIDE))
    psf = (taps / taps.sum()).astype(np.float32)
    picture.tofile(folder / "picture.f32")
    psf.tofile(folder / "psf.f32")
    exact_result(picture, psf).astype(np.float32).tofile(folder / "exact.f32")


def race(settings: Settings, device: str, peer: str, must: float) -> Outcome:
    python, _ = find_python(peer)
    side = 512 if settings.quick else 2048
    with ram_folder(16 * side**2) as folder:
        write_job(folder, side)
        [ours] = run_program(settings, "deconvolution_bench", device, str(folder))
        theirs = parse_measurements(run([python, PEER_SCRIPT, peer, folder]))
    require_accuracy(ours.variant, ours.relative_error, OUR_BOUND)
    for each in theirs:
        require_accuracy(each.variant, each.relative_error, PEER_BOUND)
    fastest = min(theirs, key=lambda each: each.milliseconds)
    return Outcome(
        describe_processor() if device == "cpu" else ours.device,
        [Comparison(ours.milliseconds, fastest.milliseconds, "ms", fastest.variant, must)],
        [str(each) for each in (ours, *theirs)],
    )


C7 = Row(
    "C7",
    "30 iterations of Richardson-Lucy on 2048 x 2048 floats with a 31 x 31 PSF, on 2 threads",
    lambda settings: race(settings, "cpu", "skimage", must=5),
    ("python3-skimage",),
)
G12 = Row(
    "G12",
    "C7 on the device, with the PSF's spectrum precomputed",
    lambda settings: race(settings, "cuda:0", "cupy", must=2),
)
