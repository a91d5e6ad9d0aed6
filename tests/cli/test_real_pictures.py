"""Public test pictures and two published results, from a folder beside the project."""

import shlex
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import run
from pictures import assert_rounded, butterworth, masked, parse_pnm, read_pfm, read_picture
from scipy import ndimage
from stacks import layout_of

DATA = Path(__file__).resolve().parents[3] / "shared/data/image"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason=f"{DATA} is absent")


def quoted(name: str) -> str:
    return shlex.quote(str(DATA / name))


def test_nvidias_sobel_of_the_teapot(device: str) -> None:
    run(f"sobel {quoted('reference/teapot.pgm')} out.pgm --device {device}")
    assert np.array_equal(read_picture("out.pgm"), read_picture(DATA / "reference/teapot_sobel.pgm"))


def test_the_published_high_pass_of_the_camera(device: str) -> None:
    options = "--highpass 0.125 --shape ideal --edge wrap --tone magnitude --normalize --format f32"
    run(f"filter {quoted('reference/camera.pgm')} out.pfm {options} --device {device}")
    error = np.floor(255 * read_pfm("out.pfm")) - read_picture(DATA / "reference/camera_highpass.pgm")
    assert abs(error).max() <= 1
    assert np.mean(error != 0) < 0.001


@pytest.mark.parametrize("name", ["real/chelsea.png", "real/cell.png", "real/text.png"])
def test_photographs_are_rounded_to_nearest(name: str) -> None:
    run(f"filter {quoted(name)} out.png --lowpass 8px")
    assert_rounded(read_picture("out.png"), masked(read_picture(DATA / name), butterworth(1 / 8)))


def test_ten_bit_counts_are_not_rescaled() -> None:
    original, _ = parse_pnm((DATA / "pnm/maxval1023.pgm").read_bytes())
    copy, maxval = parse_pnm(run(f"filter {quoted('pnm/maxval1023.pgm')} - --blur 0").stdout)
    assert maxval == 1023
    assert np.array_equal(copy, original)


def test_a_pfm_is_the_right_way_up() -> None:
    run(f"filter {quoted('pnm/hopper.pfm')} out.npy --blur 0")
    assert np.array_equal(np.load("out.npy"), read_pfm(str(DATA / "pnm/hopper.pfm")))


def test_comments_do_not_break_a_header() -> None:
    run(f"filter {quoted('pnm/comments.pgm')} out.npy --blur 0")
    assert np.array_equal(np.load("out.npy"), read_picture(DATA / "pnm/comments.pgm"))


def test_a_nan_does_not_spread() -> None:
    run(f"filter {quoted('tiff/flat100_one_nan.tif')} out.tif --blur 2")
    expected = np.full((15, 17), 100.0)
    expected[7, 8] = np.nan
    np.testing.assert_allclose(tifffile.imread("out.tif"), expected, rtol=2e-6)


def test_all_planes_of_a_stack_with_one_directory_are_filtered() -> None:
    run(f"filter {quoted('tiff/hyperstack_one_ifd.tif')} out.tif --3d --blur 2 --z-spacing 4")
    t, z, c, y, x = np.indices((2, 3, 2, 15, 17), "f8")
    sigmas = (0, 0.5, 0, 2, 2)
    expected = ndimage.gaussian_filter(10000 * t + 3000 * z + 1000 * c + 17 * y + x, sigmas, truncate=9)
    assert_rounded(tifffile.imread("out.tif"), expected)
    assert layout_of("out.tif") == layout_of(str(DATA / "tiff/hyperstack_one_ifd.tif"))
