"""What becomes of a filter's result: tones, ranges, types and alpha."""

import json
from pathlib import Path

import numpy as np
import pytest
import skimage.io
from arrays import Array, random_array
from command import run
from pictures import (
    assert_filtered,
    assert_rounded,
    butterworth,
    convolved,
    filtered,
    masked,
    parse_pnm,
    pnm_bytes,
    random_picture,
    read_picture,
    write_picture,
)
from scipy import ndimage

LAPLACIAN = np.array([[0, 1, 0], [1, -4, 1], [0, 1, 0]], "f8")


def highpassed(picture: Array) -> Array:
    return masked(picture, lambda f: 1 - butterworth(0.1)(f))


def test_every_tone() -> None:
    picture = random_picture((30, 41), "f4")
    signed = highpassed(picture)
    for tone, expected in {
        "signed": signed,
        "mean": signed + picture.mean(),
        "magnitude": abs(signed),
    }.items():
        assert_filtered(filtered(picture, f"--highpass 0.1 --tone {tone}"), expected, picture)


def test_only_unsigned_output_keeps_each_planes_mean() -> None:
    stack = random_picture((2, 30, 41)) // np.array([1, 4], "u1")[:, None, None]
    signed = np.array([highpassed(plane) for plane in stack])
    assert_rounded(filtered(stack, "--highpass 0.1"), signed + stack.mean((1, 2), keepdims=True))
    assert_rounded(filtered(stack, "--highpass 0.1 --tone signed"), signed)
    assert_rounded(filtered(stack, "--highpass 0.1 --format s16"), signed)
    assert_filtered(filtered(stack, "--highpass 0.1 --format f32"), signed, stack)


def test_a_kernel_alone_keeps_the_mean_only_if_asked() -> None:
    picture = random_picture((30, 41))
    assert_rounded(filtered(picture, "", LAPLACIAN), convolved(picture, LAPLACIAN))
    assert_rounded(
        filtered(picture, "--tone mean", LAPLACIAN), convolved(picture, LAPLACIAN) + picture.mean()
    )


@pytest.mark.parametrize(("sample_format", "highest"), [("u8", 255), ("s16", 32767), ("f32", 1)])
def test_normalising_has_one_range_for_all_planes(sample_format: str, highest: int) -> None:
    stack = random_array((2, 30, 41), "f4") * np.array([1, 5], "f4")[:, None, None]
    signed = np.array([highpassed(plane) for plane in stack])
    expected = (signed - signed.min()) / np.ptp(signed) * highest
    actual = filtered(stack, f"--highpass 0.1 --tone signed --normalize --format {sample_format}")
    if highest == 1:
        assert actual == pytest.approx(expected, abs=1e-6)
    else:
        assert_rounded(actual, expected)


def test_normalising_keeps_zero_as_black() -> None:
    assert filtered(np.array([[10, 17, 51]], "u1"), "--normalize").tolist() == [[50, 85, 255]]
    assert not filtered(np.zeros((4, 4), "f4"), "--blur 1 --normalize").any()


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4"])
def test_integers_keep_their_type_and_saturate(dtype: str) -> None:
    picture = random_array((30, 41), dtype)
    actual = filtered(picture, "", LAPLACIAN / 2)
    assert actual.dtype == dtype
    assert_rounded(actual, convolved(picture, LAPLACIAN / 2))


@pytest.mark.parametrize(
    ("sample_format", "dtype"),
    [("s8", "i1"), ("u16", "u2"), ("s16", "i2"), ("u32", "u4"), ("s32", "i4"), ("f32", "f4"), ("f64", "f8")],
)
def test_another_format_keeps_the_units(sample_format: str, dtype: str) -> None:
    picture = random_picture((30, 41), highest=127)
    actual = filtered(picture, f"--lowpass 0.2 --format {sample_format}")
    assert actual.dtype == dtype
    assert abs(actual - masked(picture, butterworth(0.2))).max() < (1e-3 if "f" in dtype else 0.501)


def test_double_precision_can_be_asked_for() -> None:
    picture = random_picture((30, 41))
    actual = filtered(picture, "--lowpass 0.2 --format f64 --precision double")
    assert_filtered(actual, masked(picture, butterworth(0.2)), picture)


@pytest.mark.parametrize("maxval", [15, 1023])
def test_a_pgm_keeps_its_maxval_and_saturates_there(maxval: int) -> None:
    picture = random_picture((30, 41), "u2", 1) * maxval
    Path("in.pgm").write_bytes(pnm_bytes(picture, maxval))
    actual, written = parse_pnm(run("filter in.pgm - --highpass 0.1").stdout)
    assert written == maxval
    assert_rounded(actual, highpassed(picture) + picture.mean(), maxval)
    assert parse_pnm(run("filter in.pgm - --blur 2 --normalize").stdout)[0].max() == maxval


def test_grey_with_alpha() -> None:
    picture = random_picture((30, 41, 2))
    write_picture("in.png", picture)
    run("filter in.png out.png --lowpass 0.2")
    assert_rounded(
        read_picture("out.png"), np.dstack([masked(picture[..., 0], butterworth(0.2)), picture[..., 1]])
    )


def test_colours_are_filtered_one_by_one_and_alpha_is_copied(device: str) -> None:
    picture = random_picture((32, 64, 4))
    write_picture("in.png", picture)
    np.save("kernel.npy", [[0.5]])
    colours = picture[..., :-1]
    for options, expected in {
        "--lowpass 0.2": masked(colours, butterworth(0.2)),
        "--kernel kernel.npy": colours / 2,
    }.items():
        run(f"filter in.png out.png {options} --device {device}")
        assert_rounded(read_picture("out.png")[..., :-1], expected)
        assert np.array_equal(read_picture("out.png")[..., -1], picture[..., -1])


def test_clipping_is_counted_by_channel_over_all_planes(device: str) -> None:
    stack = random_picture((2, 48, 64, 3)) // np.array([1, 2, 16], "u1")
    Path("in.ppm").write_bytes(b"".join(map(pnm_bytes, stack)))
    np.save("kernel.npy", LAPLACIAN)
    command = f"filter in.ppm out.ppm --kernel kernel.npy --device {device}"
    exact = ndimage.convolve(stack.astype("f8"), LAPLACIAN[None, :, :, None])
    clipped = ((exact < 0) | (exact > 255)).sum((0, 1, 2))
    assert f"{clipped.sum()} samples clipped, " in run(f"{command} --quiet").stderr
    report = json.loads(run(f"{command} --json").stdout)
    assert report["clipped"] == clipped.tolist()
    assert report["peaks"] == pytest.approx(abs(exact).max((0, 1, 2)) / 255)


def test_what_only_reaches_white_or_is_normalised_does_not_clip() -> None:
    picture = random_picture((30, 41, 4), highest=1) * 255
    write_picture("in.png", picture)
    for options in ("--blur 0.01", "--highpass 0.1 --normalize"):
        assert json.loads(run(f"filter in.png out.png {options} --json").stdout)["clipped"] == [0] * 4


@pytest.mark.parametrize(("sample_format", "opaque"), [("u16", 65535), ("f32", 1)])
def test_opaque_stays_opaque_in_another_format(sample_format: str, opaque: int) -> None:
    picture = random_picture((30, 41, 4))
    write_picture("in.png", picture)
    run(f"filter in.png out.tif --format {sample_format}")
    actual = skimage.io.imread("out.tif")
    assert np.array_equal(actual[..., :3], picture[..., :3])
    assert actual[..., 3] == pytest.approx(picture[..., 3] / 255 * opaque)
    run("filter out.tif back.png --format u8")
    assert np.array_equal(read_picture("back.png"), picture)
