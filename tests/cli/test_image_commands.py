"""The files, pipes, reports and errors that the image commands share."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
import skimage.io
from command import folder_contents, refuse, run, run_on_terminal, words
from pictures import (
    assert_rounded,
    butterworth,
    masked,
    parse_pnm,
    pnm_bytes,
    random_picture,
    read_pfm,
    read_picture,
    write_picture,
)
from PIL import Image
from stacks import write_stack

COMMANDS = ["filter --lowpass 8px", "sobel --scale 0.125", "spectrum"]
GREY, COLOUR = random_picture((30, 41)), random_picture((30, 41, 3))


@pytest.fixture(autouse=True)
def _inputs(_work_in_an_empty_folder: None) -> None:
    write_picture("in.pgm", GREY)
    write_picture("in.png", COLOUR)


@pytest.mark.parametrize("output", ["out.png", "OUT.PNG", "out.tif", "out.ppm"])
def test_the_extension_gives_the_type(output: str) -> None:
    run(f"filter in.png {output} --lowpass 8px")
    assert_rounded(read_picture(output), masked(COLOUR, butterworth(1 / 8)))


def test_a_pfm_is_float_in_the_inputs_units() -> None:
    run("filter in.pgm out.pfm --lowpass 8px")
    assert read_pfm("out.pfm") == pytest.approx(masked(GREY, butterworth(1 / 8)), abs=1e-3)


def test_jpeg_quality() -> None:
    def error_with(options: str) -> float:
        run(f"filter in.pgm out.jpg {options}")
        return float(abs(read_picture("out.jpg") - GREY.astype("f8")).mean())

    assert (
        error_with("--quality 100")
        < error_with("--quality 95")
        == error_with("")
        < error_with("--quality 30")
    )


def test_floats_fit_a_png_once_they_are_normalised() -> None:
    np.save("in.npy", GREY / 1000)
    refuse("filter in.npy out.png", "--normalize")
    run("filter in.npy out.png --normalize")
    assert np.array_equal(read_picture("out.png"), GREY.astype("u2") * 257)


def test_warnings_are_not_quiet() -> None:
    write_picture("in.png", GREY, dpi=(300, 300))
    assert "resolution" in run("filter in.png out.pgm --quiet").stderr
    assert "resolution" in json.loads(run("filter in.png out.pgm --json").stdout)["warnings"][0]


def test_the_resolution_is_kept() -> None:
    write_picture("in.png", GREY, dpi=(300, 150))
    run("filter in.png out.tif --blur 1")
    with Image.open("out.tif") as output:
        assert [float(dpi) for dpi in output.info["dpi"]] == pytest.approx([300, 150], rel=1e-4)


@pytest.mark.parametrize("command", COMMANDS)
def test_pipes_give_what_files_do(command: str) -> None:
    run(f"{command} in.png out.png")
    for piped in (Path("in.png").read_bytes(), pnm_bytes(COLOUR)):
        result = run(f"{command} - - --json", input=piped)
        assert np.array_equal(parse_pnm(result.stdout)[0], read_picture("out.png"))
        assert json.loads(result.stderr)["output"] == "standard output"


def test_the_thread_count_changes_nothing() -> None:
    write_picture("large.pgm", random_picture((300, 500)))
    one, three = (run(f"filter large.pgm - --highpass 8px --threads {count}").stdout for count in (1, 3))
    assert one == three


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reports(command: str) -> None:
    summary = run(f"{command} in.png out.png")
    assert summary.stdout == b""
    assert summary.stderr.startswith("out.png: 41x30 with 3 channels of u8\nTook ")
    assert run(f"{command} in.png out.png --quiet").stderr == ""

    result = run(f"{command} in.png out.tif --format u16 --json")
    assert result.stderr == ""
    report = json.loads(result.stdout)
    assert [report[key] for key in ("width", "height", "channels", "planes")] == [41, 30, 3, 1]
    assert (report["format"], report["precision"], report["warnings"]) == ("u16", "single", [])
    assert [(device["id"], device["share"]) for device in report["devices"]] == [("cpu", 1)]
    assert list(report["times_ms"]) == ["read", "compile", "upload", "compute", "download", "write", "total"]
    assert 0 < report["times_ms"]["compute"] < report["times_ms"]["total"]
    assert report["peaks"] == pytest.approx(skimage.io.imread("out.tif").max((0, 1)) / 65535, abs=1e-5)
    assert report["clipped"] == [0, 0, 0]


@pytest.mark.parametrize("command", COMMANDS)
def test_explaining_writes_nothing(command: str) -> None:
    before = folder_contents()
    text = run(f"{command} in.png out.tif --format f32 --explain").stdout.decode()
    assert "out.tif: 41x30 with 3 channels of f32" in text
    assert "Passes" in text
    report = json.loads(run(f"{command} in.png out.png --explain --json --precision double").stdout)
    assert report["precision"] == "double"
    assert report["passes"]
    assert folder_contents() == before


@pytest.mark.parametrize("command", ["filter", "sobel", "deconvolve", "spectrum"])
def test_the_examples_run(command: str) -> None:
    for name in ("scan.png", "stack.tif", "photo.pgm", "print.tif", "blurred.tif", "psf.tif"):
        write_picture(name, GREY)
    for name in ("cells.tif", "bead.tif"):
        write_stack(name, random_picture((5, 8, 9)), "ZYX", spacing=0.3)
    np.save("sharpen.npy", [[0, -1, 0], [-1, 5, -1], [0, -1, 0]])
    for example in run(f"{command} --help").stdout.decode().split("Examples:\n")[1].splitlines():
        line = example.replace("bandwright", '"$0"', 1)
        subprocess.run(["sh", "-c", line, *words("")], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("--lowpass 0", "--lowpass: '0' is not a cutoff above 0"),
        ("--highpass 0px", "above 0"),
        ("--lowpass -0.1", "above 0"),
        ("--lowpass 8", "write 8px"),
        ("--lowpass 0.71", "0.7071"),
        ("--lowpass 8Hz", "known units"),
        ("--lowpass nan", "--lowpass"),
        ("--lowpass 0um", "above 0"),
        ("--blur 2mm", "0.4um"),
        ("--bandpass 40px", "40px,3px"),
        ("--bandpass 8px,0.125", "two different"),
        ("--bandpass 40px 3px", "--bandpass 40px,3px"),
        ("--bandstop 40,3", "write 40px"),
        ("--lowpass 8px --order 0", "--order"),
        ("--lowpass 8px --shape ideal --order 2", "--order is for --shape butterworth"),
        ("--blur 1 --shape gaussian", "--shape is for --lowpass"),
        ("--blur -1", "--blur"),
        ("--edge constant", "zero"),
        ("--tone abs", "magnitude"),
        ("--format s24", "u8"),
        ("--quality 90", "--quality is for JPEG"),
        ("--quality 101", "from 1 to 100"),
        ("--kernel missing.npy", "missing.npy"),
        ("--kernel in.png", "one grey plane"),
        ("--device cuda:99", "cuda:99"),
    ],
)
def test_options_are_refused_before_the_input_is_read(arguments: str, phrase: str) -> None:
    refuse(f"filter absent.png out.png {arguments}", phrase)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("missing.png out.png", "missing.png"),
        ("notes.txt out.png", "notes.txt"),
        ("cut.png out.png", "cut.png"),
        ("cut.pgm out.png", "cut.pgm"),
        ("absurd.pgm out.png", "absurd.pgm"),
        ("absent.png out.bmp", ".png"),
        ("in.png missing/out.png", "missing/out.png"),
        ("in.png ./in.png", "also an input"),
        ("in.png out.png --format f32", ".tif"),
    ],
)
@pytest.mark.parametrize("command", COMMANDS)
def test_bad_files(command: str, arguments: str, phrase: str) -> None:
    Path("out.png").write_text("older")
    Path("notes.txt").write_text("1 2 3 4\n")
    Path("absurd.pgm").write_bytes(b"P5 2000000000 2000000000 255\n" + bytes(100))
    for extension in ("png", "pgm"):
        Path(f"cut.{extension}").write_bytes(Path(f"in.{extension}").read_bytes()[:-100])
    refuse(f"{command} {arguments}", phrase)


def test_a_kernel_is_an_input_too() -> None:
    refuse("filter in.png in.pgm --kernel in.pgm", "also an input")
    refuse("filter - out.png --kernel -", "only one")


@pytest.mark.parametrize(("value", "name"), [(np.nan, "NaN"), (-np.inf, "infinite")])
def test_a_tap_that_is_not_finite_is_named(value: float, name: str) -> None:
    taps = np.zeros((1, 5, 7), "f4")
    taps[0, 4, 6] = value
    np.save("holes.npy", taps)
    refuse("filter --kernel holes.npy in.png out.png", f"holes.npy: the pixel at x 6, y 4 is {name}")


def test_pixels_that_would_overflow_need_double_precision() -> None:
    np.save("in.npy", np.full((8, 8), -3e38, "f4"))
    refuse("filter in.npy out.npy --lowpass 8px", "in.npy: the result overflows", "--precision double")
    run("filter in.npy copy.npy")
    run("filter in.npy out.npy --lowpass 8px --precision double")
    assert np.load("out.npy") == pytest.approx(np.load("in.npy"))


def test_any_result_that_overflows_is_refused() -> None:
    np.save("big.npy", np.full((8, 8), 1e100))
    refuse("filter big.npy out.npy --format f32", "the result overflows", "--format f64")
    refuse("filter in.png out.png --kernel big.npy", "the result overflows")
    refuse("sobel in.png out.npy --scale 1e39 --format f32 --normalize", "the result overflows")
    run("filter big.npy out.npy --blur 1")
    assert np.load("out.npy") == pytest.approx(np.load("big.npy"))


def test_a_period_below_any_in_a_picture_is_refused() -> None:
    refuse("filter in.png out.png --lowpass 0.125px", "shortest period, 1.415", "without px")
    run("filter in.png shortest.png --lowpass 1.415px")


def test_a_refusal_says_that_an_array_looks_like_colour() -> None:
    np.save("colour.npy", np.zeros((20, 30, 3), "u1"))
    refuse("filter colour.npy out.png", "a stack of 20 planes", "note that colour.npy")


def test_unsigned_64_bit_integers_keep_their_mean_and_count_clipping() -> None:
    step = np.repeat([[0, 1000]], 16, axis=1)
    for dtype in ("u4", "u8"):
        np.save("step.npy", step.astype(dtype))
        run(f"filter step.npy {dtype}.npy --highpass 8px")
    assert np.array_equal(np.load("u8.npy"), np.load("u4.npy"))
    assert "samples clipped" in run("filter step.npy out.npy --highpass 8px --tone signed").stderr


def test_normalizing_fills_a_png_whatever_the_maxval() -> None:
    Path("counts.pgm").write_bytes(b"P2 2 1 1023 0 500\n")
    run("filter counts.pgm out.png --normalize")
    run("filter out.png out.npy")
    assert np.load("out.npy").tolist() == [[0, 65535]]


@pytest.mark.parametrize(("files", "stream"), [("- out.png", "stdin"), ("in.png -", "stdout")])
def test_a_terminal_is_not_taken_for_a_picture(files: str, stream: str) -> None:
    result = run_on_terminal(f"sobel {files}", stream)
    assert result.status == 2
    assert "is a terminal" in result.stderr
