"""Pixels that are NaN or infinite."""

import json

import numpy as np
import pytest
import tifffile
from arrays import Array
from astropy.io import fits
from command import refuse, run
from pictures import filtered, processed, random_picture, wave
from scipy import ndimage

SCENE = (100 + 20 * wave(64, 1, 1)).astype("f4")
COMMANDS = ["filter", "filter --blur 2", "sobel", "deconvolve --psf box.npy --iterations 3"]


@pytest.fixture(autouse=True)
def _psf(_work_in_an_empty_folder: None) -> None:
    np.save("box.npy", np.ones((3, 3)))


def with_holes(picture: Array) -> Array:
    holed = picture.copy()
    holed[..., 0, 0] = holed[..., 20:24, 30:35] = np.nan
    holed[..., 40, 9:11] = [np.inf, -np.inf]
    return holed


def test_a_hole_neither_spreads_nor_darkens(device: str) -> None:
    flat = with_holes(np.full((64, 64), 100, "f4"))
    np.testing.assert_allclose(filtered(flat, f"--blur 2 --device {device}"), flat, atol=2e-3)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("options", ["", "--format f64", "--normalize"])
def test_keeping_is_filling_and_putting_back(command: str, options: str) -> None:
    holed = with_holes(SCENE)
    filled = processed(command, holed, f"{options} --nan fill")
    assert np.isfinite(filled).all()
    for keep in ("", "--nan keep"):
        kept = processed(command, holed, f"{options} {keep}")
        np.testing.assert_array_equal(kept, np.where(np.isfinite(holed), filled, holed))


def test_filling_is_normalised_convolution_and_touches_nothing_else() -> None:
    picture = random_picture((30, 41), "f4")
    picture[7, 8] = picture[20, 0] = np.nan
    known = np.isfinite(picture)
    values, weights = (
        ndimage.gaussian_filter(part.astype("f8"), 1, truncate=9) for part in (np.nan_to_num(picture), known)
    )
    actual = filtered(picture, "--nan fill")
    assert np.array_equal(actual[known], picture[known])
    assert actual[~known] == pytest.approx((values / weights)[~known], rel=1e-5)


def test_a_hole_of_any_size_is_filled() -> None:
    stack = np.full((2, 64, 200), np.nan, "f4")
    stack[0, :3, :3] = 100
    actual = filtered(stack, "--nan fill")
    assert actual[0] == pytest.approx(100, rel=1e-3)
    assert not actual[1].any()


def test_a_volume_fills_a_lost_plane_from_its_neighbours() -> None:
    volume = np.full((5, 16, 16), 100, "f4")
    volume[2] = np.nan
    assert filtered(volume, "--3d --nan fill") == pytest.approx(100, rel=1e-5)


def test_colours_have_their_own_holes() -> None:
    picture = np.full((20, 30, 3), [10, 20, 30], "f4")
    picture[5, 6, 1] = np.nan
    tifffile.imwrite("in.tif", picture, photometric="rgb")
    run("filter in.tif out.tif --blur 2")
    np.testing.assert_allclose(tifffile.imread("out.tif"), picture, rtol=1e-5)


@pytest.mark.parametrize("option", ["", "--nan keep"])
def test_integers_are_filled_with_a_warning(option: str) -> None:
    np.save("in.npy", with_holes(np.full((64, 64), 100, "f4")))
    (warning,) = json.loads(run(f"filter in.npy out.npy --format u8 --json {option}").stdout)["warnings"]
    assert warning.startswith("in.npy: has missing pixels, which u8 cannot hold, so they were filled")
    assert (np.load("out.npy") == 100).all()
    assert run("filter in.npy out.npy --format u8 --nan fill --quiet").stderr == ""
    np.save("in.npy", SCENE)
    assert run(f"filter in.npy out.npy --format u8 --quiet {option}").stderr == ""


def test_holes_in_only_some_chunks_of_a_stack() -> None:
    stack = np.full((13, 1024, 1024), 100, "f4")  # Four planes to a chunk.
    stack[[5, 12]] = with_holes(stack[0])
    np.testing.assert_allclose(filtered(stack, "--blur 2"), stack, atol=2e-3)
    assert run("filter in.npy out.npy --normalize --format u8 --quiet").stderr.count("missing") == 1
    assert (np.load("out.npy") == 255).all()


def test_a_spectrum_is_that_of_the_filled_picture() -> None:
    holed = with_holes(SCENE + 10 * wave(64, 20, 9).astype("f4"))
    expected = processed("spectrum", filtered(holed, "--nan fill"))
    assert np.array_equal(processed("spectrum", holed), expected)
    assert expected.max() == 1
    peak = json.loads(run("spectrum in.npy --peaks --json").stdout)["noise_peaks"][0]
    assert (peak["fx"], peak["fy"]) == pytest.approx((20 / 64, 9 / 64), abs=2e-3)


def test_the_blanks_of_a_fits_file_stay_blank() -> None:
    unit = fits.PrimaryHDU(np.where(np.eye(20), -1, 100).astype("i2"))
    unit.header["BLANK"] = -1
    unit.writeto("in.fits")
    run("filter in.fits out.fits --lowpass 8px")
    np.testing.assert_allclose(fits.getdata("out.fits"), np.where(np.eye(20), np.nan, 100), rtol=1e-5)


def test_an_unknown_choice_is_refused() -> None:
    refuse("filter in.npy out.npy --nan zero", "--nan", "keep", "fill")
