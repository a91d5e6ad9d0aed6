"""Makes damaged specimens in the current folder, restores them, and draws them in the given folder."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import tifffile  # type: ignore[import-not-found, import-untyped, unused-ignore]
from numpy.typing import NDArray
from scipy import signal  # type: ignore[import-not-found, import-untyped, unused-ignore]

Array = NDArray[Any]

HEIGHT, WIDTH = 160, 240


def bandwright(arguments: str) -> None:
    subprocess.run(["bandwright", *arguments.split(), "--quiet"], check=True)


def draw(name: str, picture: Array) -> None:
    """From black at 0 to white at 255, with missing pixels in red."""
    colours = np.where(np.isnan(picture)[..., None], [230, 40, 40], picture[..., None])
    shown = colours if np.isnan(picture).any() else picture
    tifffile.imwrite("shown.tif", shown.clip(0, 255).round().astype("u1"))
    output = Path(sys.argv[1]) / f"{name}.png"
    subprocess.run(["bandwright", "filter", "shown.tif", output, "--quiet"], check=True)


def read(name: str, truth: Array) -> Array:
    result: Array = tifffile.imread(name)
    print(f"{name}: {np.sqrt(np.nanmean((result - truth) ** 2)):.1f} RMS from the truth")
    return result


def cells(z: Array, y: Array, x: Array) -> Array:
    """Hollow spheres, each with a nucleus, at these places in pixel widths."""
    random = np.random.default_rng(3)
    light = np.full(np.broadcast(z, y, x).shape, 40.0)
    for row in range(-1, 4):
        for column in range(-1, 5):
            down, across, size = random.uniform(-6, 6, 3)
            below, beside = z - 58 * row - 20 - down, x - 62 * column - 31 * (row % 2) - across
            radius = np.sqrt(below**2 + y**2 + beside**2)
            light += 150 * np.exp(-(((radius - 24 - size / 2) / 3) ** 2))
            light += 120 * np.exp(-((radius / 9) ** 4))
    return light


def stack() -> None:
    z, y, x = np.ix_(np.arange(0, HEIGHT, 2), np.arange(-16, 16), np.arange(WIDTH))
    truth = cells(z, y, x)
    noisy = truth + np.random.default_rng(1).normal(0, 90, truth.shape)
    metadata = {"axes": "ZYX", "unit": "um", "spacing": 0.2}
    tifffile.imwrite("cells.tif", noisy.astype("f4"), imagej=True, resolution=(10, 10), metadata=metadata)
    bandwright("filter cells.tif planes.tif --blur 0.15um")
    bandwright("filter cells.tif volume.tif --blur 0.15um --3d")
    for name in ("cells", "planes", "volume"):
        draw(f"stack-{name}", read(f"{name}.tif", truth)[:, 16].repeat(2, axis=0))


def missing_pixels() -> None:
    y, x = np.indices((HEIGHT, WIDTH))
    truth = cells(y, np.zeros(1), x)
    dead = np.random.default_rng(1).random(truth.shape) < 0.04
    dead |= (x // 2 == 45) | (abs(y - 0.3 * x - 60) < 1.5) | (np.hypot(x - 178, y - 44) < 9)
    tifffile.imwrite("holes.tif", np.where(dead, np.nan, truth).astype("f4"))
    bandwright("filter holes.tif kept.tif --blur 2")
    bandwright("filter holes.tif filled.tif --nan fill")
    for name in ("holes", "kept", "filled"):
        draw(f"missing-{name}", read(f"{name}.tif", truth))


def deconvolution() -> None:
    reach = 5
    y, x = np.indices((HEIGHT + 2 * reach, WIDTH + 2 * reach)) - reach
    # A star of spokes beside bars that narrow. Both run over the edges.
    spokes = np.hypot(x - 75, y - 80) * np.sin(16 * np.arctan2(y - 80, x - 75)) / 16
    scene = 125 + 75 * np.tanh(2 * np.where(x < 170, spokes, 2 * np.sin(((y + 60) / 24) ** 2)))
    lens = (reach - np.hypot(*np.indices((2 * reach + 1,) * 2) - reach)).clip(0, 1)
    blurred = signal.convolve(scene, lens / lens.sum(), "valid")
    blurred += np.random.default_rng(1).normal(0, 1, blurred.shape)
    tifffile.imwrite("blurred.tif", blurred.astype("f4"))
    tifffile.imwrite("psf.tif", lens.astype("f4"))
    bandwright("deconvolve blurred.tif lucy.tif --psf psf.tif --iterations 100")
    bandwright("deconvolve blurred.tif wiener.tif --psf psf.tif --method wiener --balance 0.001")
    for name in ("blurred", "lucy", "wiener"):
        draw(f"deconvolve-{name}", read(f"{name}.tif", scene[reach:-reach, reach:-reach]))


if __name__ == "__main__":
    stack()
    missing_pixels()
    deconvolution()
