"""Public test pictures and two published results, from a folder beside the project."""

import shlex
from pathlib import Path

import numpy as np
import pytest
from command import refuse, run
from pictures import assert_rounded, butterworth, masked, parse_pnm, read_pfm, read_picture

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
    refuse(f"filter {quoted('tiff/flat100_one_nan.tif')} out.tif --blur 2", "the pixel at x", "is NaN")
