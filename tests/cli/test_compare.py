"""`compare`, for arrays, pictures and sounds."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from arrays import header_alone, npy_bytes, random_array
from command import attempt, refuse, run
from pictures import pnm_bytes, random_picture, write_picture
from sound import ffmpeg, noise, wav_bytes, write_wav

NAN, INF = math.nan, math.inf


def report_of(arguments: str, **popen: Any) -> Any:
    result = attempt(f"compare {arguments} --json", **popen)
    assert result.stderr == ""
    report = json.loads(result.stdout)
    assert result.status == (0 if report["passed"] else 1)
    return report


def compare(first: Any, second: Any, options: str = "") -> Any:
    np.save("a.npy", first)
    np.save("b.npy", second)
    return report_of(f"a.npy b.npy {options}")


@pytest.mark.parametrize("dtype", ["f4", "c16"])
def test_the_figures(dtype: str) -> None:
    first, second = random_array((70, 301), dtype), random_array((70, 301))[::-1]
    distances = abs(first - second)
    report = compare(first, second, "--tolerance 1")
    assert (report["values"], report["differing"]) == (distances.size, (distances > 1).sum())
    assert report["max"] == pytest.approx(distances.max(), rel=1e-12)
    assert report["mse"] == pytest.approx(np.mean(distances**2), rel=1e-12)
    assert report["rms"] == pytest.approx(np.mean(distances**2) ** 0.5, rel=1e-12)
    assert report["relative_error"] == pytest.approx(np.linalg.norm(distances) / np.linalg.norm(second))


def test_the_text() -> None:
    compare(np.array([3, 4, 0, 4], "u1"), np.array([3, 4, 0, 0], "f4"))
    result = attempt("compare a.npy b.npy")
    assert result.status == 1
    assert result.stdout.decode().splitlines() == [
        "A                   a.npy: uint8 of shape (4,)",
        "B                   b.npy: float32 of shape (4,)",
        "Largest difference  4",
        "RMS                 2",
        "Mean squared        4",
        "Relative to B       0.8",
        "Differing           1 of 4 values, by more than 0",
        "Result              the values differ",
    ]
    quiet = attempt("compare a.npy b.npy --quiet")
    assert (quiet.status, quiet.stdout, quiet.stderr) == (1, b"", "")
    assert b"a.npy: uint8" in run("compare a.npy b.npy --explain").stdout


@pytest.mark.parametrize(
    ("options", "passed"),
    [
        ("", False),
        ("--tolerance 2", True),
        ("--tolerance 1.99", False),
        ("--fraction 0.29", True),
        ("--fraction 0.28", False),
        ("--tolerance 1 --fraction 0.01", True),
    ],
)
def test_tolerance_and_fraction_are_inclusive(options: str, passed: bool) -> None:
    assert compare([2] + [1] * 28 + [0] * 71, [0] * 100, options)["passed"] == passed


@pytest.mark.parametrize("dtype", [">i2", "f2", "g", ">c8"])
def test_type_and_order_do_not_matter(dtype: str) -> None:
    values = random_array((30, 20, 11), "i1")
    assert compare(np.asfortranarray(values.astype(dtype)), values)["passed"]


def test_every_half_is_read_exactly() -> None:
    halves = np.arange(65536, dtype="u2").view("f2")
    with np.errstate(invalid="ignore"):
        assert compare(halves, halves.astype("f8"))["passed"]


def test_wide_integers_are_exact() -> None:
    assert compare(np.array([2**64 - 1], "u8"), np.array([2**64 - 2], "u8"))["max"] == 1
    assert compare(np.array([-(2**63)], "i8"), np.array([1 - 2**63], "i8"))["max"] == 1
    assert compare(np.array([2**53 + 1], "i8"), np.array([2.0**53]))["max"] == 1
    assert compare(np.array([-1], "i8"), np.array([2**64 - 1], "u8"))["max"] == 2**64


@pytest.mark.parametrize("size", [1e-300, 1e300])
def test_squares_neither_overflow_nor_vanish(size: float) -> None:
    report = compare([3j * size], [4 * size])
    assert (report["rms"] / size, report["relative_error"]) == pytest.approx((5, 1.25))


@pytest.mark.parametrize("special", [NAN, INF, -INF, complex(1, NAN), complex(INF, 1)])
def test_what_is_not_finite_equals_only_itself(special: complex) -> None:
    same = compare([special, 3], [special, 2], "--tolerance 1")
    assert (same["passed"], same["max"]) == (True, 1)
    assert same["relative_error"] > 0.4
    for first, second in ((special, 0), (0, special)):
        report = compare([first], [second], "--tolerance 1e300")
        assert (report["differing"], report["max"]) == (1, None)


@pytest.mark.parametrize("shape", [(), (0,), (3, 0)])
def test_the_smallest_arrays(shape: tuple[int, ...]) -> None:
    report = compare(np.zeros(shape), np.zeros(shape))
    assert (report["passed"], report["rms"], report["relative_error"]) == (True, 0, 0)


@pytest.mark.parametrize(("first", "second"), [((2, 3), (3, 2)), ((6,), (1, 6)), ((), (1,)), ((0,), (0, 1))])
def test_arrays_of_other_shapes(first: tuple[int, ...], second: tuple[int, ...]) -> None:
    report = compare(np.zeros(first), np.zeros(second), "--fraction 1")
    assert (report["passed"], report["same_shape"], report["max"]) == (False, False, None)


def test_pictures_are_in_their_own_units() -> None:
    picture = random_picture((70, 61, 3)).astype("u2")
    write_picture("a.png", picture.astype("u1"))
    assert report_of("a.png -", input=pnm_bytes(picture, 1023))["passed"]
    picture[-1, -1, -1] += 300
    report = report_of("a.png -", input=pnm_bytes(picture, 1023))
    assert (report["max"], report["differing"], report["values"]) == (300, 1, picture.size)


def test_alpha_counts() -> None:
    picture = random_picture((5, 6, 4))
    write_picture("a.png", picture)
    picture[2, 3, 3] ^= 1
    write_picture("b.tif", picture)
    assert report_of("a.png b.tif")["differing"] == 1
    assert b"a.png: 6x5 with 4 channels of u8" in attempt("compare a.png b.tif").stdout


@pytest.mark.parametrize("shape", [(6, 5), (30, 1), (5, 6, 3), (5, 2, 3)])
def test_pictures_of_other_shapes(shape: tuple[int, ...]) -> None:
    write_picture("a.png", np.zeros((5, 6), "u1"))
    write_picture("b.png", np.zeros(shape, "u1"))
    assert not report_of("a.png b.png")["same_shape"]


@pytest.mark.parametrize("dtype", ["f4", "c8"])
def test_a_picture_and_an_array(dtype: str) -> None:
    picture = random_picture((70, 61), "f4")
    picture[3, 4] = NAN
    write_picture("a.tif", picture)
    np.save("b.npy", picture.astype(dtype))
    assert report_of("a.tif b.npy")["passed"]


def test_sounds_are_at_full_scale_one() -> None:
    sound = noise(30000, 3)
    write_wav("a.wav", sound, sample_format="s16")
    ffmpeg("-i", "a.wav", "a.flac")
    assert report_of("a.wav a.flac")["passed"]
    sound[-1, -1] += 0.25
    report = report_of("a.flac -", input=wav_bytes(sound, sample_format="s24"))
    assert (report["max"], report["differing"], report["values"]) == (0.25, 1, 90000)


@pytest.mark.parametrize(("shape", "rate"), [((4095, 2), 44100), ((8192, 1), 44100), ((4096, 2), 48000)])
def test_sounds_of_other_shapes(shape: tuple[int, int], rate: int) -> None:
    write_wav("a.wav", np.zeros((4096, 2)))
    write_wav("b.wav", np.zeros(shape), rate)
    assert not report_of("a.wav b.wav")["same_shape"]


def test_the_length_of_a_pipe_is_found_by_reading() -> None:
    write_wav("a.wav", np.zeros(2048))
    write_wav("b.wav", np.zeros(50000))
    piped = ffmpeg("-i", "b.wav", "-f", "wav", "-")
    assert report_of("b.wav -", input=piped)["passed"]
    result = attempt("compare a.wav -", input=piped)
    assert result.status == 1
    assert b"(50000 frames)" in result.stdout
    assert b"the shapes differ" in result.stdout


def test_the_kind_is_found_from_the_contents() -> None:
    Path("array.wav").write_bytes(npy_bytes(np.ones(3)))
    assert report_of("array.wav -", input=npy_bytes(np.ones(3, "?")))["passed"]


def test_it_always_runs_on_the_cpu(device: str) -> None:
    np.save("a.npy", [1])
    result = run(f"compare a.npy a.npy --device {device} --json")
    assert json.loads(result.stdout)["devices"][0]["id"] == "cpu"
    assert ("runs on the CPU" in result.stderr) == (device != "cpu")


def test_the_examples_run() -> None:
    np.save("ours.npy", [1.0])
    np.save("theirs.npy", [1 + 1e-7])
    for name in ("ours.png", "theirs.tif"):
        write_picture(name, random_picture((4, 4)))
    write_wav("music.wav", noise(100), sample_format="s16")
    ffmpeg("-i", "music.wav", "music.flac")
    for example in run("compare --help").stdout.decode().split("Examples:\n")[1].splitlines():
        assert run(example.removeprefix("  bandwright ")).stdout


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("a.npy a.wav", "a.npy is an array, but a.wav is a sound"),
        ("a.wav a.pgm", "a.wav is a sound, but a.pgm is a picture"),
        ("a.pgm cut.pgm", "cut.pgm: is truncated"),
        ("a.npy notes.txt", "notes.txt: is neither"),
        ("a.npy missing.npy", "missing.npy"),
        ("a.npy a.npz", ".npz or other ZIP"),
        ("a.npy cut.npy", "cut.npy: is truncated"),
        ("a.wav cut.wav", "cut.wav: is truncated"),
        ("- -", "only one"),
        ("a.npy a.npy --tolerance -1", "--tolerance"),
        ("a.npy a.npy --tolerance nan", "--tolerance"),
        ("a.npy a.npy --fraction 2", "--fraction"),
        ("a.npy a.npy --fraction 1%", "0.001"),
        ("a.npy a.npy --device cuda:99", "cuda:99"),
    ],
)
def test_refusals(arguments: str, phrase: str) -> None:
    np.save("a.npy", np.ones(4))
    np.savez("a.npz", np.ones(4))
    write_wav("a.wav", noise(100))
    Path("notes.txt").write_text("1 2 3 4\n")
    write_picture("a.pgm", random_picture((4, 4)))
    for extension in ("npy", "pgm", "wav"):
        Path(f"cut.{extension}").write_bytes(Path(f"a.{extension}").read_bytes()[:-4])
    refuse(f"compare {arguments}", phrase)


def test_fortran_order_must_fit_in_memory() -> None:
    np.save("a.npy", np.ones(4))
    refuse("compare a.npy -", "GiB of memory", input=header_alone((1 << 20, 1 << 20), fortran_order=True))
