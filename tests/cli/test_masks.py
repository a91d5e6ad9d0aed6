"""`filter --mask` and `--save-mask`."""

import json
from pathlib import Path

import numpy as np
import pytest
import tifffile
from arrays import Array, random_array
from command import attempt, refuse, run
from pictures import (
    assert_filtered,
    assert_rounded,
    butterworth,
    filtered,
    masked,
    parse_pnm,
    random_picture,
    read_picture,
    wave,
    write_picture,
)

GREY = random_picture((30, 41))


@pytest.fixture(autouse=True)
def _inputs(_work_in_an_empty_folder: None) -> None:
    write_picture("in.png", GREY)
    write_picture("white.png", np.full(GREY.shape, 255, "u1"))


def through(picture: Array, mask: Array) -> Array:
    """The mask is centred, and the lesser of its gains at f and -f holds."""
    gain = np.fft.ifftshift(mask)
    mirrored = np.roll(gain[::-1, ::-1], 1, (0, 1))
    return np.fft.ifft2(np.fft.fft2(picture.astype("f8")) * np.minimum(gain, mirrored)).real


@pytest.mark.parametrize("size", [(1, 1), (1, 6), (7, 1), (30, 41), (45, 64)])
def test_a_mask_is_laid_out_like_a_spectrum(size: tuple[int, int]) -> None:
    stack, mask = random_array((2, *size)), random_picture(size) / 255
    np.save("mask.npy", mask)
    for options in ("--mask mask.npy", "--mask mask.npy --3d"):
        assert_filtered(filtered(stack, options), through(stack, mask), stack)


def test_a_mask_multiplies_the_other_gains(device: str) -> None:
    mask = GREY[::-1] // 2 + 128
    mask[15, 20] = 255
    write_picture("mask.png", mask)
    run(f"filter in.png out.png --mask mask.png --lowpass 4px --device {device}")
    assert_rounded(read_picture("out.png"), through(masked(GREY, butterworth(1 / 4), "wrap"), mask / 255))


def test_a_mask_alone_does_not_restore_the_mean() -> None:
    np.save("half.npy", np.full(GREY.shape, 0.5))
    for options, kept in (("", 0), ("--tone mean", 0.5), ("--notch auto", 0.5)):
        run(f"filter in.png out.png --mask half.npy {options}")
        assert_rounded(read_picture("out.png"), GREY / 2 + kept * GREY.mean())


def test_paint_of_any_colour_blocks_and_a_clear_layer_passes() -> None:
    layer = np.zeros((32, 32, 4), "u1")
    layer[16 + 3, 16 + 5] = (255, 0, 0, 255)
    write_picture("layer.png", layer)
    kept = wave(32, 5, -3)
    assert filtered(kept + wave(32, 5, 3), "--mask layer.png") == pytest.approx(kept, abs=1e-12)


def test_the_saved_mask_is_the_whole_gain() -> None:
    run("filter in.png out.tif --highpass 8px --format f32 --save-mask mask.tif")
    fy, fx = np.meshgrid(*(np.fft.fftshift(np.fft.fftfreq(n)) for n in GREY.shape), indexing="ij")
    assert tifffile.imread("mask.tif") == pytest.approx(1 - butterworth(1 / 8)(np.hypot(fx, fy)), abs=1e-7)
    assert tifffile.imread("out.tif") == pytest.approx(
        GREY - masked(GREY, butterworth(1 / 8), "wrap"), abs=1e-3
    )


@pytest.mark.parametrize("mask", ["mask.png", "mask.tif", "mask.pgm"])
@pytest.mark.parametrize("options", ["", "--highpass 8px", "--notch 0.2,-0.1,0.05 --blur 1"])
def test_a_saved_mask_repeats_the_result(options: str, mask: str) -> None:
    run(f"filter in.png first.png {options} --save-mask {mask}")
    run(f"filter in.png second.png --mask {mask}")
    difference = read_picture("first.png").astype(int) - read_picture("second.png")
    assert abs(difference).max() <= 1
    assert np.mean(difference != 0) < 0.01


def test_saving_painting_and_masking() -> None:
    scene = 128 + 20 * wave(64, 1, 2)
    write_picture("in.png", np.round(scene + 30 * wave(64, 16, 8) + 30 * wave(64, 9, -20)).astype("u1"))
    run("filter in.png half.png --notch 0.25,0.125,0.03 --save-mask mask.png")
    assert np.std(read_picture("half.png") - scene) == pytest.approx(30 / np.sqrt(2), rel=0.01)

    # As an editor would: 8-bit RGB, with a dab on one peak of the pair.
    painted = np.dstack([(read_picture("mask.png") >> 8).astype("u1")] * 3)
    painted[32 - 21 : 32 - 18, 32 + 8 : 32 + 11] = 0
    write_picture("painted.png", painted)
    run("filter in.png out.png --mask painted.png")
    assert abs(read_picture("out.png") - scene).max() < 1.5


def test_normalizing_a_stack_saves_the_same_mask() -> None:
    stack = np.array([GREY, GREY // 2]).astype("f8")
    result = filtered(stack, "--lowpass 8px --normalize --save-mask mask.npy")
    expected = through(stack, np.load("mask.npy"))
    assert result == pytest.approx(expected / expected.max(), abs=1e-6)


def test_masks_go_through_pipes() -> None:
    piped = run("filter in.png first.png --lowpass 8px --save-mask -").stdout
    mask, white = parse_pnm(piped)
    run("filter in.png second.png --mask -", input=piped)
    assert_rounded(read_picture("second.png"), through(GREY, mask / white))


def test_a_batch_shares_the_mask_and_its_plan() -> None:
    write_picture("other.png", GREY[::-1])
    write_picture("small.png", GREY[:10])
    result = attempt("filter in.png small.png other.png --out-dir out --mask white.png --json")
    assert result.status == 2
    assert "small.png: is 41x10, but the mask white.png is 41x30" in result.stderr
    assert json.loads(result.stdout)["plans"] == 1
    assert np.array_equal(read_picture("out/other.png"), GREY[::-1])


def test_levels_meant_for_another_type_give_a_warning() -> None:
    write_picture("ones.png", np.ones_like(GREY))
    assert "make it white, which is 255" in run("filter in.png out.png --mask ones.png").stderr


def test_explaining_saves_no_mask() -> None:
    run("filter in.png out.png --save-mask mask.png --explain")
    assert not Path("mask.png").exists()


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("in.png out.png --mask white.png --edge reflect", "--mask works on the picture's own grid"),
        ("in.png out.png --save-mask mask.png --edge zero", "--save-mask works on the picture's own grid"),
        ("in.png out.png --mask absent.png", "absent.png"),
        ("in.png out.png --mask stack.npy", "a mask must be one plane"),
        ("in.png out.png --mask nan.npy", "nan.npy"),
        ("in.png white.png --mask white.png", "white.png"),
        ("in.png out.png --mask white.png --save-mask white.png", "white.png"),
        ("in.png out.png --save-mask in.png", "in.png"),
        ("in.png out.png --save-mask out.png", "out.png"),
        ("in.png out.png --save-mask absent/mask.png", "absent/mask.png"),
        ("in.png out.png --save-mask mask.jpg", "JPEG would change a mask's gains"),
        ("in.png out.png --save-mask mask.png --kernel double.npy", "only gains from 0 to 1"),
        ("in.png out.png --save-mask mask.tif --kernel shift.npy", "cannot shift phases"),
        ("in.png --out-dir out --save-mask mask.png", "every input of a batch would write it"),
        ("stack.npy out.npy --3d --save-mask mask.png", "not of a volume"),
        ("in.png - --save-mask -", "standard output can take only one picture"),
        ("- out.png --mask -", "only one of IN and --mask"),
    ],
)
def test_bad_masks_are_refused(arguments: str, phrase: str) -> None:
    np.save("stack.npy", np.ones((2, *GREY.shape)))
    np.save("nan.npy", np.full(GREY.shape, np.nan))
    np.save("double.npy", [[2.0]])
    np.save("shift.npy", [[1.0, 0, 0]])
    refuse(f"filter {arguments}", phrase)


def test_standard_input_serves_one_file() -> None:
    refuse("filter - out.png --mask -", "only one of IN and --mask")
    refuse(
        "filter in.png out.png --kernel - --mask -", "only one of --kernel and --mask", input=b"P2 1 1 1 1\n"
    )
