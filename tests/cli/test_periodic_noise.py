"""`spectrum --peaks` and `filter --notch`."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from arrays import Array
from command import refuse, run
from pictures import filtered, pnm_bytes, read_picture, wave, write_picture
from scipy import ndimage

PHOTOGRAPHS = Path(__file__).resolve().parents[3] / "shared/data/image/real"
needs_photographs = pytest.mark.skipif(not PHOTOGRAPHS.is_dir(), reason=f"{PHOTOGRAPHS} is absent")

HEIGHT, WIDTH = 192, 256


def make_scene() -> Array:
    """Clouds and grain, whose opposite edges do not match."""
    random = np.random.default_rng(1)
    clouds = ndimage.gaussian_filter(random.normal(size=(HEIGHT, WIDTH)), 6)
    scene: Array = np.round(128 + 20 * clouds / clouds.std() + random.normal(0, 2, clouds.shape))
    return scene


SCENE = make_scene()
BETWEEN_BINS = (54.5 / WIDTH, -25.5 / HEIGHT)


def stripes(fx: float, fy: float, amplitude: float = 20) -> Array:
    y, x = np.indices(SCENE.shape)
    return amplitude * np.cos(2 * np.pi * (fx * x + fy * y) + 1)


def rms(values: Array) -> float:
    return float(np.sqrt(np.mean(np.square(values))))


def amplitude_at(picture: Array, fx: float, fy: float) -> float:
    y, x = np.indices(picture.shape)
    return float(2 * abs(np.mean((picture - picture.mean()) * np.exp(-2j * np.pi * (fx * x + fy * y)))))


def photograph(name: str) -> str:
    return shlex.quote(str(PHOTOGRAPHS / name))


def test_peaks_are_listed_largest_first() -> None:
    np.save("in.npy", SCENE + stripes(0, 0.3, 5) + stripes(*BETWEEN_BINS))
    peaks = json.loads(run("spectrum in.npy --peaks --json").stdout)["noise_peaks"]
    places = np.array([(peak["fx"], peak["fy"]) for peak in peaks])
    assert places == pytest.approx(np.array([BETWEEN_BINS, (0, 0.3)]), abs=1e-4)
    assert [peak["amplitude"] for peak in peaks] == pytest.approx([20, 5], rel=0.02)


def test_the_listed_options_do_what_auto_does() -> None:
    noisy = SCENE + stripes(0, 0.3, 5) + stripes(*BETWEEN_BINS)
    automatic = filtered(noisy, "--notch auto")
    options = re.findall("--notch .*", run("spectrum in.npy --peaks").stdout.decode())
    assert len(options) == 2
    assert rms(filtered(noisy, " ".join(options)) - automatic) < 0.01


@pytest.mark.parametrize(("bins_away", "gain"), [(0, 0), (2, 0), (4, 0.5), (6, 1)])
def test_a_hole_has_half_the_gain_at_its_radius(bins_away: int, gain: float) -> None:
    picture = wave(64, 16 + bins_away, -8)
    for place in ("0.25,-0.125", "-0.25,0.125"):
        assert filtered(picture, f"--notch {place},0.0625") == pytest.approx(gain * picture, abs=1e-12)


def test_notches_repeat_and_spare_the_other_diagonal() -> None:
    kept = 100 + wave(64, 16, -8)
    picture = kept + wave(64, 16, 8) + wave(64, 0, 24)
    assert filtered(picture, "--notch 0.25,0.125 --notch 0,0.375") == pytest.approx(kept)


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("place", [BETWEEN_BINS, (0, 60.5 / HEIGHT), (0.11, 0.37), (0.495, 0.2)])
def test_a_frequency_between_bins_is_removed(place: tuple[float, float], by_hand: bool) -> None:
    option = f"--notch {place[0]:.3f},{place[1]:.3f}" if by_hand else "--notch auto"
    error = filtered(SCENE + stripes(*place), option) - SCENE
    assert amplitude_at(error, *place) < 20 / 100
    assert rms(error) < rms(stripes(*place)) / 10


def test_auto_on_every_device(device: str) -> None:
    write_picture("in.png", np.round(SCENE + stripes(0.25, 0.125)).astype("u1"))
    report = json.loads(run(f"filter in.png out.png --notch auto --json --device {device}").stdout)
    assert report["noise_peaks"][0]["period"] == pytest.approx(1 / np.hypot(0.25, 0.125), rel=1e-3)
    assert rms(read_picture("out.png") - SCENE) < 0.5


def test_a_clean_picture_is_left_as_it_is() -> None:
    write_picture("in.png", SCENE.astype("u1"))
    summary = run("filter in.png out.png --notch auto").stderr
    assert "in.png: no periodic noise was found" in summary
    assert "--notch FX,FY" in summary
    assert np.array_equal(read_picture("out.png"), SCENE)


def test_edges_wrap_even_if_nothing_is_found() -> None:
    assert np.array_equal(filtered(SCENE, "--notch auto --blur 3"), filtered(SCENE, "--edge wrap --blur 3"))


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (3, 2), (40, 1)])
def test_tiny_and_flat_pictures_pass(size: tuple[int, int]) -> None:
    assert (filtered(np.full(size, 7, "u1"), "--notch auto --notch 0.25,0.25") == 7).all()


def test_the_planes_of_a_stack_share_their_notches() -> None:
    stack = np.array([SCENE + stripes(0.25, 0.125), SCENE, SCENE + stripes(0.125, -0.25)])
    result = filtered(stack, "--notch auto")
    assert rms(result - SCENE) < 0.1
    assert rms(result - result[1]) < 1e-9


def test_a_volume_is_notched_plane_by_plane() -> None:
    stack = np.array([SCENE + stripes(0.25, 0.125), SCENE[::-1], SCENE / 2])
    flat = filtered(stack, "--notch auto")
    assert rms(flat[0] - SCENE) < 0.1
    assert rms(filtered(stack, "--notch auto --3d") - flat) < 1e-9


def test_missing_pixels_do_not_hide_a_peak() -> None:
    noisy = SCENE + stripes(0.25, 0.125)
    noisy[50:53, 70:73] = np.nan
    error = filtered(noisy, "--notch auto") - SCENE
    assert np.array_equal(np.isnan(error), np.isnan(noisy))
    assert rms(np.nan_to_num(error)) < 0.1


def test_a_pipe_can_be_searched_and_then_filtered() -> None:
    run("filter - out.png --notch auto", input=pnm_bytes(np.round(SCENE + stripes(0.25, 0.125))))
    assert rms(read_picture("out.png") - SCENE) < 0.5


def test_each_file_of_a_batch_gets_its_own_notches() -> None:
    for name, place in (("a", (0.25, 0.125)), ("b", (0.125, -0.25))):
        np.save(f"{name}.npy", SCENE + stripes(*place))
    run("filter a.npy b.npy --out-dir out --notch auto")
    assert max(rms(np.load(f"out/{name}.npy") - SCENE) for name in "ab") < 0.1
    report = json.loads(run("filter a.npy b.npy --out-dir same --notch 0.25,0.125,0.01 --json").stdout)
    assert report["plans"] == 1


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ("--notch auto --edge reflect", "give --edge wrap, or none"),
        ("--notch 0.1,0.2 --edge nearest", "give --edge wrap, or none"),
        ("--notch 0.1", "neither auto nor FX,FY"),
        ("--notch 8px,4px", "in cycles per pixel"),
        ("--notch 40,12", "from -0.5 to 0.5"),
        ("--notch 0,0", "frequency 0"),
        ("--notch 0.1,0.1,3", "radius"),
    ],
)
def test_bad_notches_are_refused(options: str, phrase: str) -> None:
    np.save("in.npy", SCENE)
    refuse(f"filter in.npy out.npy {options}", phrase)


@needs_photographs
def test_the_moon_landing_loses_its_pattern() -> None:
    run(f"filter {photograph('moonlanding.png')} out.png --notch auto")
    before, after = read_picture(PHOTOGRAPHS / "moonlanding.png"), read_picture("out.png")
    height, width = before.shape
    for fx, fy in ((0, 0.3734), (0.2810, 0), (0.1984, 0.2637), (-0.1984, 0.2637)):
        on_bin = round(fx * width) / width, round(fy * height) / height
        assert amplitude_at(after, *on_bin) < amplitude_at(before, *on_bin) / 100
    sky, rock = np.s_[10:50, 100:600], np.s_[300:340, 250:300]
    assert after[sky].std() < before[sky].std() / 20
    assert [after[sky].mean(), after[rock].mean()] == pytest.approx(
        [before[sky].mean(), before[rock].mean()], abs=2
    )


@needs_photographs
def test_the_camera_is_barely_changed() -> None:
    run(f"filter {photograph('camera.png')} out.png --notch auto")
    assert rms(read_picture("out.png").astype(float) - read_picture(PHOTOGRAPHS / "camera.png")) < 1
