"""`filter --3d`, and cutoffs in a file's calibrated units."""

import json
from pathlib import Path

import numpy as np
import pytest
import tifffile
from arrays import Array, random_array
from command import refuse, run
from pictures import (
    EDGES,
    SCIPY_MODES,
    assert_filtered,
    assert_rounded,
    butterworth,
    convolved,
    filtered,
    random_picture,
)
from scipy import ndimage
from stacks import layout_of, write_stack

VOLUME = random_picture((9, 20, 23), "f4")


def blurred(stack: Array, sigmas: tuple[float, ...], edge: str = "reflect") -> Array:
    return ndimage.gaussian_filter(stack.astype("f8"), sigmas, mode=SCIPY_MODES[edge], truncate=9)


def lowpassed(picture: Array, period: float, steps: tuple[float, ...]) -> Array:
    """With wrapped edges."""
    squares = sum(f**2 for f in np.ix_(*map(np.fft.fftfreq, picture.shape, steps)))
    return np.fft.ifftn(np.fft.fftn(picture) * butterworth(1 / period)(np.sqrt(squares))).real


@pytest.mark.parametrize("edge", EDGES)
def test_a_blur_is_scipys(edge: str) -> None:
    actual = filtered(VOLUME, f"--3d --blur 2 --z-spacing 2.5 --edge {edge}")
    assert_filtered(actual, blurred(VOLUME, (0.8, 2, 2), edge), VOLUME)


def test_a_hyperstack_keeps_its_layout_and_mixes_only_along_z(device: str) -> None:
    stack = random_picture((2, 6, 3, 16, 32), "u2", 60000)
    write_stack("in.tif", stack, "TZCYX", spacing=0.25, finterval=2.5)
    assert run(f"filter in.tif out.tif --3d --blur 0.2um --quiet --device {device}").stderr == ""
    assert_rounded(tifffile.imread("out.tif"), blurred(stack, (0, 0.8, 0, 2, 2)))
    assert layout_of("out.tif") == layout_of("in.tif")


@pytest.mark.parametrize("axes", ["CZTYX", "ZTCYX", "TCZYX"])
def test_z_may_be_any_axis(axes: str) -> None:
    stack = random_picture((3, 4, 5, 12, 14), "f4")
    metadata = {"axes": axes, "PhysicalSizeX": 0.1, "PhysicalSizeY": 0.1, "PhysicalSizeZ": 0.2}
    tifffile.imwrite("in.ome.tif", stack, photometric="minisblack", metadata=metadata)
    run("filter in.ome.tif out.ome.tif --3d --blur 2")
    sigmas = tuple({"Z": 1, "Y": 2, "X": 2}.get(axis, 0) for axis in axes)
    assert_filtered(tifffile.imread("out.ome.tif"), blurred(stack, sigmas), stack)


def test_chunks_end_between_volumes() -> None:
    stack = random_picture((5, 7, 2, 300, 400))  # Two time points to a chunk.
    write_stack("in.tif", stack, "TZCYX", spacing=0.1)
    run("filter in.tif out.tif --3d --blur 1")
    assert_rounded(tifffile.imread("out.tif"), blurred(stack, (0, 1, 0, 1, 1)))


def test_colours_have_their_own_volumes_and_meters() -> None:
    stack = random_picture((4, 10, 12, 4)) // np.array([1, 2, 16, 1], "u1")
    tifffile.imwrite("in.tif", stack, photometric="rgb", extrasamples=["unassalpha"])
    np.save("kernel.npy", np.ones((3, 1, 1)))
    report = json.loads(run("filter in.tif out.tif --3d --kernel kernel.npy --json").stdout)
    exact = convolved(stack[..., :3], np.ones((3, 1, 1, 1)))
    assert_rounded(tifffile.imread("out.tif")[..., :3], exact)
    assert np.array_equal(tifffile.imread("out.tif")[..., 3], stack[..., 3])
    assert report["clipped"][:3] == (exact > 255).sum((0, 1, 2)).tolist()
    assert report["peaks"][:3] == pytest.approx(exact.max((0, 1, 2)) / 255, rel=1e-5)


@pytest.mark.parametrize("shape", [(3, 4, 5), (1, 3, 3)])
def test_a_kernel_counts_in_planes(shape: tuple[int, ...]) -> None:
    kernel = random_array(shape)
    actual = filtered(VOLUME, "--3d --z-spacing 3", kernel)
    assert_filtered(actual, convolved(VOLUME, kernel), VOLUME, abs(kernel).sum())


def test_the_mean_that_is_kept_is_the_volumes() -> None:
    volume = VOLUME.astype("u1") // np.arange(1, 10, dtype="u1")[:, None, None]
    expected = volume - lowpassed(volume, 8, (1, 1, 1)) + volume.mean()
    assert_rounded(filtered(volume, "--3d --highpass 8px --edge wrap"), expected)


@pytest.mark.parametrize(("option", "z"), [("", 0.3), ("--z-spacing 500nm", 0.5), ("--z-spacing 2", 0.2)])
def test_a_calibrated_cutoff_is_a_sphere_in_the_scene(option: str, z: float) -> None:
    write_stack("in.tif", VOLUME, "ZYX", height=0.2, spacing=0.3)
    run(f"filter in.tif out.tif --3d --lowpass 1.5um --edge wrap {option}")
    assert_filtered(tifffile.imread("out.tif"), lowpassed(VOLUME, 1.5, (z, 0.2, 0.1)), VOLUME)


def test_a_bare_z_spacing_that_replaces_a_calibration_gives_a_warning() -> None:
    write_stack("in.tif", VOLUME, "ZYX", spacing=0.3)
    command = "filter in.tif out.tif --3d --blur 1 --quiet --z-spacing 0.3"
    assert "counts pixel widths, so 0.03um replaces its own 0.3um" in run(command).stderr
    for unit in ("px", "um"):
        assert run(command + unit).stderr == ""


def test_only_calibrated_cutoffs_follow_a_pixels_shape() -> None:
    plane = VOLUME[0]
    write_stack("in.tif", plane, "YX", height=0.2)
    for cutoff, steps in {"800nm": (2, 1), "8px": (1, 1)}.items():
        run(f"filter in.tif out.tif --lowpass {cutoff} --edge wrap")
        assert_filtered(tifffile.imread("out.tif"), lowpassed(plane, 8, steps), plane)
    refuse("filter in.tif out.tif --blur 1um", "0.1um by 0.2um", "square")


def test_a_spacing_without_a_unit_counts_too() -> None:
    write_stack("in.tif", VOLUME, "ZYX", width=1, unit="pixel", spacing=2)
    assert run("filter in.tif out.tif --3d --blur 2 --quiet").stderr == ""
    assert_filtered(tifffile.imread("out.tif"), blurred(VOLUME, (1, 2, 2)), VOLUME)


def test_without_a_spacing_voxels_are_cubes() -> None:
    np.save("in.npy", VOLUME)
    assert "taken to be cubes" in run("filter in.npy out.npy --3d --blur 1 --quiet").stderr
    assert_filtered(np.load("out.npy"), blurred(VOLUME, (1, 1, 1)), VOLUME)


def test_each_file_of_a_batch_has_its_own_spacing() -> None:
    Path("in").mkdir()
    for pixels in (1, 2):
        write_stack(f"in/{pixels}.tif", VOLUME, "ZYX", spacing=pixels / 10)
    run("filter in --out-dir out --3d --blur 2")
    for pixels in (1, 2):
        assert_filtered(tifffile.imread(f"out/{pixels}.tif"), blurred(VOLUME, (2 / pixels, 2, 2)), VOLUME)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("plane.npy --3d", "plane.npy: has one plane"),
        ("movie.tif --3d", "3 time points of 3 channels"),
        ("volume.npy --z-spacing 2", "--z-spacing is for --3d"),
        ("volume.npy --3d --z-spacing 0", "above 0"),
        ("volume.npy --3d --z-spacing 1um", "has no calibration"),
        ("volume.npy --3d --lowpass 2um", "has no calibration"),
        ("volume.npy --kernel volume.npy", "give --3d"),
        ("volume.npy --3d --kernel movie.tif", "one volume"),
        ("pages.tif --3d --lowpass 2um", "give --z-spacing"),
        ("pages.tif --lowpass 0.1um", "shortest period"),
    ],
)
def test_refusals(arguments: str, phrase: str) -> None:
    np.save("plane.npy", VOLUME[0])
    np.save("volume.npy", VOLUME)
    write_stack("movie.tif", VOLUME.reshape(3, 3, 20, 23), "TCYX")
    tifffile.imwrite("pages.tif", VOLUME, resolution=(1e5, 1e5), resolutionunit="centimeter", metadata=None)
    source, options = arguments.split(maxsplit=1)
    refuse(f"filter {source} out.tif {options}", phrase)
