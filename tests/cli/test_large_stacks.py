"""Stacks that pass through memory in several chunks."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import megabytes_to_run, run, run_on_terminal
from pictures import assert_rounded, butterworth, filtered, masked, processed, random_picture
from scipy import ndimage

PLANE = random_picture((1024, 1024), "f4")  # Four make a chunk.


@pytest.mark.parametrize("sample_format", ["f32", "u8"])
def test_normalising_has_one_range_for_all_chunks(sample_format: str, device: str) -> None:
    levels = np.array([1, -2, 1, 1, 1, 5, 1, 1, 0.5], "f4")[:, None, None]
    exact = levels * ndimage.gaussian_filter(PLANE.astype("f8"), 1, truncate=9)
    expected = (exact - exact.min()) / np.ptp(exact)
    actual = filtered(levels * PLANE, f"--blur 1 --normalize --format {sample_format} --device {device}")
    if sample_format == "u8":
        assert_rounded(actual, 255 * expected)
    else:
        assert abs(actual - expected).max() < 2e-6


@pytest.mark.parametrize(
    "command", ["sobel", "filter --3d --blur 1 --z-spacing 1", "deconvolve --psf box.npy --iterations 2"]
)
def test_normalising_only_scales_any_result(command: str) -> None:
    stack = np.array([[1, 2], [3, 1], [1, 7]], "f4")[..., None, None] * PLANE
    np.save("box.npy", np.ones((3, 3)))
    plain = processed(command, stack)
    assert abs(processed(command, stack, "--normalize") - plain / plain.max()).max() < 1e-6


def test_the_rounding_noise_of_flat_chunks_is_not_stretched() -> None:
    assert not filtered(np.full((5, 1000, 1001), 77.7, "f4"), "--highpass 8px --normalize").any()


def test_the_second_pass_is_explained_and_shown_and_takes_a_pipe() -> None:
    expected = filtered(np.stack([PLANE] * 5), "--normalize")
    command = "filter in.npy out.npy --normalize"
    assert "find their range" in json.loads(run(f"{command} --explain --json").stdout)["passes"][0]
    shown = run_on_terminal(command).stderr
    assert shown.index("Measuring [") < shown.index("Filtering [")
    run("filter - piped.npy --normalize", input=Path("in.npy").read_bytes())
    assert np.array_equal(np.load("piped.npy"), expected)


@pytest.fixture
def _removes_its_files() -> Iterator[None]:
    yield
    for path in Path().glob("*.tif"):
        path.unlink()


@pytest.mark.slow
@pytest.mark.usefixtures("_removes_its_files")
@pytest.mark.parametrize("option", ["", "--normalize"])
def test_a_hyperstack_past_four_gibibytes_takes_under_500_megabytes(option: str) -> None:
    shape = (3, 175, 2048, 2048)
    stack = tifffile.memmap(
        "in.tif", shape=shape, dtype="u2", imagej=True, truncate=True, metadata={"axes": "TZYX"}
    )
    stack[-1, -1] = random_picture(shape[2:], "u2", 4095)
    stack.flush()
    assert megabytes_to_run(f"filter in.tif out.tif --lowpass 8px {option}") < 500
    assert megabytes_to_run("compare in.tif out.tif --tolerance 65535") < 100
    with tifffile.TiffFile("out.tif") as tiff:
        assert (tiff.is_bigtiff, len(tiff.pages)) == (False, 1)
        assert (tiff.series[0].axes, tiff.series[0].shape) == ("TZYX", shape)
    result = tifffile.memmap("out.tif")
    expected = masked(stack[-1, -1], butterworth(1 / 8))
    assert_rounded(result[-1, -1], expected * (65535 / expected.max() if option else 1))
    assert not result[-1, -2].any()
