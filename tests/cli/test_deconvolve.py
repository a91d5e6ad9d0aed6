"""The `deconvolve` command, against known originals and scikit-image."""

import json
from pathlib import Path

import numpy as np
import pytest
import tifffile
from arrays import Array
from command import refuse, run, run_on_terminal
from pictures import convolved, processed, random_picture, read_picture, write_picture
from scipy import ndimage, signal
from skimage import restoration
from stacks import layout_of, write_stack

METHODS = ["richardson-lucy", "wiener"]
BOX = np.ones((5, 5))


def lopsided_psf(*shape: int) -> Array:
    """Of sum 1. It is not its own mirror image, so a convolution differs from a correlation."""
    offsets = np.ix_(*(np.arange(n) - n // 2 for n in shape))
    psf: Array = np.exp(-sum((4 * x / n) ** 2 for x, n in zip(offsets, shape, strict=True)))
    psf *= 1.5 + np.tanh(sum(offsets))
    return psf / psf.sum()


def observe(shape: tuple[int, ...], psf: Array) -> tuple[Array, Array]:
    """A scene of blobs, and its blurred and noisy picture, which has light from beyond the edges too."""
    random = np.random.default_rng(1)
    field = ndimage.gaussian_filter(random.standard_normal(np.add(shape, psf.shape) - 1), 2)
    scene = 500 + 300 * np.tanh(3 * field / field.std())
    seen = signal.convolve(scene, psf, "valid") + random.normal(0, 2, shape)
    inside = tuple(slice(taps // 2, taps // 2 + n) for n, taps in zip(shape, psf.shape, strict=True))
    return scene[inside], seen.astype("f4")


def deconvolved(picture: Array, psf: Array, options: str = "") -> Array:
    np.save("psf.npy", psf)
    return processed("deconvolve", picture, f"--psf psf.npy {options}")


def rms(difference: Array) -> float:
    return float(np.sqrt(np.mean(difference**2)))


PSF = lopsided_psf(7, 9)
SCENE, SEEN = observe((128, 150), PSF)


@pytest.mark.parametrize("method", METHODS)
def test_the_result_is_closer_to_the_scene_also_at_the_edges(method: str, device: str) -> None:
    actual = deconvolved(SEEN, PSF, f"--method {method} --device {device}")
    border = np.ones(SCENE.shape, bool)
    border[4:-4, 4:-4] = False
    assert rms(actual - SCENE) < 0.5 * rms(SEEN - SCENE)
    assert rms((actual - SCENE)[border]) < 0.7 * rms((SEEN - SCENE)[border])


@pytest.mark.parametrize(("option", "iterations"), [("", 30), ("--iterations 5", 5)])
def test_richardson_lucy_is_scikit_images_away_from_the_edges(option: str, iterations: int) -> None:
    expected = restoration.richardson_lucy(SEEN.astype("f8"), PSF, iterations, clip=False)
    inner = np.s_[45:-45, 45:-45]
    assert deconvolved(SEEN, PSF, option)[inner] == pytest.approx(expected[inner], rel=1e-4)


@pytest.mark.parametrize(("option", "balance"), [("", 0.01), ("--balance 0.2", 0.2)])
def test_wiener_is_scikit_images_with_wrapped_edges(option: str, balance: float) -> None:
    expected = restoration.wiener(SEEN.astype("f8"), PSF, balance, clip=False)
    actual = deconvolved(SEEN, PSF, f"--method wiener --edge wrap {option}")
    assert actual == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("method", METHODS)
def test_a_flat_picture_neither_rings_nor_changes_its_units(method: str) -> None:
    assert deconvolved(np.full((32, 32), 100, "f4"), BOX, f"--method {method}") == pytest.approx(
        100, abs=0.01
    )
    assert (deconvolved(np.full((32, 32), 100, "u1"), BOX, f"--method {method}") == 100).all()


def test_a_point_on_black_stays_finite_and_keeps_its_total() -> None:
    picture = np.zeros((32, 32), "f4")
    picture[14:19, 10:15] = 40
    actual = deconvolved(picture, BOX)
    assert actual.min() >= 0
    assert actual.sum() == pytest.approx(1000, rel=1e-4)
    assert actual[16, 12] == actual.max() > 500
    assert not deconvolved(0 * picture, BOX).any()


@pytest.mark.parametrize("method", METHODS)
def test_a_hyperstack_is_done_volume_by_volume_and_keeps_its_layout(method: str) -> None:
    psf = lopsided_psf(7, 5, 5)
    scene, seen = observe((20, 30, 34), psf)
    levels = np.array([[1, 8], [4, 2]], "f4")[:, None, :, None, None]
    write_stack("in.tif", seen[None, :, None] * levels, "TZCYX", spacing=0.3)
    write_stack("psf.tif", psf.astype("f4"), "ZYX", spacing=0.3)
    assert run(f"deconvolve in.tif out.tif --psf psf.tif --3d --method {method} --quiet").stderr == ""
    assert layout_of("out.tif") == layout_of("in.tif")
    volumes = np.moveaxis(tifffile.imread("out.tif") / levels, 2, 1).reshape(4, *scene.shape)
    assert rms(volumes[0] - scene) < 0.6 * rms(seen - scene)
    assert abs(volumes - volumes[0]).max() < 0.01


def test_colours_are_done_one_by_one_and_alpha_is_copied() -> None:
    picture = random_picture((30, 41, 4))
    write_picture("in.png", picture)
    expected = deconvolved(np.moveaxis(picture[..., :3], 2, 0), PSF)
    run("deconvolve in.png out.png --psf psf.npy")
    assert np.array_equal(read_picture("out.png"), np.dstack([*expected, picture[..., 3]]))


def test_a_batch_gives_what_each_file_gives_with_one_plan() -> None:
    Path("in").mkdir()
    pictures = {"a": SEEN, "b": SEEN[::-1].copy()}
    expected = {name: deconvolved(picture, PSF) for name, picture in pictures.items()}
    for name, picture in pictures.items():
        np.save(f"in/{name}.npy", picture)
    assert json.loads(run("deconvolve in --out-dir out --psf psf.npy --json").stdout)["plans"] == 1
    for name in pictures:
        assert np.array_equal(np.load(f"out/{name}.npy"), expected[name])


def test_richardson_lucy_takes_negative_pixels_as_0_and_says_so() -> None:
    picture = SEEN - 300
    expected = deconvolved(np.maximum(picture, 0), PSF)
    command = "deconvolve in.npy out.npy --psf psf.npy --json"
    assert json.loads(run(command).stdout)["warnings"] == []
    assert deconvolved(picture, PSF) == pytest.approx(expected, abs=0.01)
    (warning,) = json.loads(run(command).stdout)["warnings"]
    assert warning.startswith("in.npy: has negative pixels, which Richardson-Lucy treats as 0")
    assert json.loads(run(f"{command} --method wiener").stdout)["warnings"] == []
    assert np.load("out.npy").min() < 0


def warnings_on(psf: Array, options: str = "") -> list[str]:
    np.save("in.npy", np.ones((12,) * psf.ndim, "f4"))
    np.save("psf.npy", psf)
    options += " --3d" * (psf.ndim == 3)
    return list(
        json.loads(run(f"deconvolve in.npy out.npy --psf psf.npy --json {options}").stdout)["warnings"]
    )


def spot(sigma: float, *shape: int) -> Array:
    """A Gaussian whose peak is 1."""
    offsets = np.ix_(*(np.arange(n) - n // 2 for n in shape))
    return np.asarray(np.exp(-sum(x**2 for x in offsets) / (2 * sigma**2)))


def test_a_psf_with_negative_values_gives_a_warning() -> None:
    psf = PSF - PSF.max() / 50
    (warning,) = warnings_on(psf)
    assert warning.startswith("psf.npy: has negative values, so Richardson-Lucy uses the nearest PSF")
    assert warnings_on(psf, "--method wiener") == []


@pytest.mark.parametrize("shape", [(21, 21), (11, 15, 15)])
def test_a_psf_with_its_background_gives_a_warning(shape: tuple[int, ...]) -> None:
    (warning,) = warnings_on(1000 * spot(1, *shape) + 100)
    assert warning.startswith("psf.npy: seems to have a background of 100,")


@pytest.mark.parametrize(
    "psf",
    [
        BOX,
        -BOX,
        np.ones((1, 2)),
        np.eye(9),
        spot(0.7, 3, 3),
        spot(1.5, 5, 5),
        spot(2, 7, 7, 7),
        spot(2, 15, 15) + 1e-3,
    ],
)
def test_a_sound_psf_gives_no_warning(psf: Array) -> None:
    assert warnings_on(psf) == []


@pytest.mark.parametrize(
    ("axis", "shift", "phrase"), [(0, 4, "+4.0 pixels along z"), (2, -5, "-5.0 pixels along x")]
)
def test_a_psf_far_off_centre_gives_a_warning(axis: int, shift: int, phrase: str) -> None:
    psf = spot(1, 19, 19, 19)
    (warning,) = warnings_on(np.roll(psf, shift, axis))
    assert f"psf.npy: its light lies {phrase} from index 9" in warning
    assert warnings_on(np.roll(psf, 1, axis)) == []


def test_a_psf_whose_planes_are_channels_is_refused_as_such() -> None:
    tifffile.imwrite("psf.tif", np.ones((7, 5, 5), "f4"), imagej=True)
    refuse("deconvolve in.tif out.tif --psf psf.tif --3d", "psf.tif: its 7 planes are labelled as channels")


def test_a_given_edge_is_used() -> None:
    seen = convolved(SCENE, PSF, "wrap")
    estimate = np.ones_like(seen)
    for _ in range(30):
        estimate *= convolved(seen / convolved(estimate, PSF, "wrap"), PSF[::-1, ::-1], "wrap")
    assert deconvolved(seen, PSF, "--edge wrap") == pytest.approx(estimate, rel=1e-9)


def test_a_psf_of_another_calibration_gives_a_warning() -> None:
    write_stack("in.tif", SEEN, "YX")
    write_stack("psf.tif", PSF.astype("f4"), "YX", width=0.05)
    warning = run("deconvolve in.tif out.tif --psf psf.tif --quiet").stderr
    assert "in.tif: its x spacing is 0.1um, but that of psf.tif is 0.05um" in warning


def test_progress_is_shown_even_for_one_plane() -> None:
    np.save("in.npy", SEEN)
    np.save("psf.npy", PSF)
    command = "deconvolve in.npy out.npy --psf psf.npy"
    assert "Deconvolving [" in run_on_terminal(command).stderr
    assert run_on_terminal(f"{command} --quiet").stderr == ""


@pytest.mark.parametrize(
    ("psf", "options", "phrase"),
    [
        (np.ones(5), "", "has one axis, but a PSF needs two"),
        (np.ones((5, 5, 5)), "", "give --3d"),
        (BOX, "--3d", "with --3d a PSF must be a volume"),
        (np.ones((2, 5, 5, 5)), "--3d", "one volume"),
        (0 * BOX, "", "sum is 0"),
        (np.array([[0.1, 0.2, -0.3]], "f4"), "--method wiener", "sum is 0"),
        (np.array([[1, np.nan]]), "", "x 1, y 0 is NaN"),
        (np.array([[np.inf, 1]]), "", "x 0, y 0 is infinite"),
    ],
)
def test_a_bad_psf_is_refused_before_the_input_is_read(psf: Array, options: str, phrase: str) -> None:
    np.save("psf.npy", psf)
    refuse(f"deconvolve absent.npy out.npy --psf psf.npy {options}", "psf.npy: ", phrase)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("out.npy", "--psf is required"),
        ("out.npy --psf absent.npy", "absent.npy"),
        ("out.npy --psf colour.png", "one grey plane"),
        ("psf.npy --psf psf.npy", "also an input"),
        ("out.npy --psf deep.npy --3d", "in.npy: has one plane"),
        ("out.npy --psf psf.npy --method blind", "richardson-lucy"),
        ("out.npy --psf psf.npy --iterations 0", "--iterations"),
        ("out.npy --psf psf.npy --method wiener --balance 0", "--balance: '0' is not above 0"),
        ("out.npy --psf psf.npy --balance 0.1", "--balance is for --method wiener"),
        ("out.npy --psf psf.npy --method wiener --iterations 5", "--iterations is for"),
    ],
)
def test_refusals(arguments: str, phrase: str) -> None:
    np.save("in.npy", SEEN)
    np.save("psf.npy", PSF)
    np.save("deep.npy", np.ones((5, 5, 5)))
    write_picture("colour.png", random_picture((5, 5, 3)))
    refuse(f"deconvolve in.npy {arguments}", phrase)
