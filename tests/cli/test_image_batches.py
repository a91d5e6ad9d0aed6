"""Folders of pictures."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import attempt, folder_contents, megabytes_to_run, refuse, run, run_on_terminal
from pictures import assert_rounded, butterworth, masked, random_picture, read_picture, write_picture

GREY, COLOUR = random_picture((30, 41)), random_picture((25, 32, 3))
PICTURES = {"a.png": GREY, "b.PNG": GREY[::-1], "c.tif": COLOUR, "d.pgm": GREY // 2, "e.jpg": COLOUR}


@pytest.fixture(autouse=True)
def _inputs(_work_in_an_empty_folder: None) -> None:
    Path("in").mkdir()
    for name, picture in PICTURES.items():
        write_picture(f"in/{name}", picture)


def names_in(folder: str) -> list[str]:
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize("threads", [1, 3, 8])
@pytest.mark.parametrize("command", ["filter --highpass 8px", "sobel --normalize", "spectrum"])
def test_each_output_is_what_its_input_gives_alone(command: str, threads: int) -> None:
    report = json.loads(run(f"{command} in --out-dir new/out --threads {threads} --json").stdout)
    assert report["plans"] == 2
    assert names_in("new/out") == list(PICTURES)
    for name in PICTURES:
        run(f"{command} in/{name} {name}")
        assert Path("new/out", name).read_bytes() == Path(name).read_bytes()


def test_a_batch_on_every_device(device: str) -> None:
    run(f"filter in/a.png in/b.PNG in/d.pgm --out-dir out --lowpass 8px --threads 3 --device {device}")
    for name in ("a.png", "b.PNG", "d.pgm"):
        assert_rounded(read_picture(f"out/{name}"), masked(PICTURES[name], butterworth(1 / 8)))


def test_pictures_of_one_size_keep_their_own_white() -> None:
    for maxval in (15, 100):
        Path(f"{maxval}.pgm").write_text(f"P2 2 1 {maxval} 0 5\n")
    run("filter 15.pgm 100.pgm --out-dir out --normalize")
    assert [Path(f"out/{maxval}.pgm").read_bytes()[-1] for maxval in (15, 100)] == [15, 100]


def test_more_sizes_than_plans_are_kept() -> None:
    Path("sizes").mkdir()
    for width in range(1, 42):
        for copy in "ab":
            write_picture(f"sizes/{copy}{width}.pgm", GREY[:, :width])
    run("filter sizes --out-dir out --lowpass 8px")
    for width in range(1, 42):
        assert_rounded(read_picture(f"out/b{width}.pgm"), masked(GREY[:, :width], butterworth(1 / 8)))


@pytest.mark.parametrize(
    ("option", "names"),
    [
        ("", ["cells.OME.tif", "scan.tif", "v1.2.png"]),
        ("--ext png", ["cells.png", "scan.png", "v1.2.png"]),
        ("--ext .ome.tif", ["cells.ome.tif", "scan.ome.tif", "v1.2.ome.tif"]),
    ],
)
def test_the_outputs_names(option: str, names: list[str]) -> None:
    Path("odd").mkdir()
    tifffile.imwrite("odd/cells.OME.tif", GREY, ome=True)
    write_picture("odd/scan", GREY, format="PNG")
    write_picture("odd/v1.2.png", GREY)
    run(f"filter odd --out-dir out {option}")
    assert names_in("out") == names
    assert all(np.array_equal(read_picture(f"out/{name}"), GREY) for name in names)


def test_what_is_no_picture_is_skipped() -> None:
    Path("in/notes.txt").write_text("exposure 20 ms")
    Path("in/._a.png").write_text("metadata")
    Path("in/deeper").mkdir()
    write_picture("in/deeper/f.png", GREY)
    os.mkfifo("in/pipe.png")
    summary = run("filter in --out-dir out").stderr
    assert "in/notes.txt: skipped" in summary
    assert "out/c.tif: 32x25 with 3 channels of u8\n" in summary
    assert "Wrote 5 files" in summary
    assert names_in("out") == list(PICTURES)
    assert run("filter in --out-dir out --quiet").stderr == ""


def test_a_bad_file_is_reported_and_the_rest_are_done() -> None:
    Path("in/a.png").write_bytes(Path("in/a.png").read_bytes()[:-100])
    Path("in/empty.tif").touch()
    Path("in/notes.txt").write_text("exposure 20 ms")
    Path("out").mkdir()
    Path("out/a.png").write_text("older")
    result = attempt("sobel in absent.png --out-dir out --json")
    report = json.loads(result.stdout)
    assert result.status == 2
    assert [failure["input"] for failure in report["failed"]] == ["in/a.png", "in/empty.tif", "absent.png"]
    assert all(failure["error"] in result.stderr for failure in report["failed"])
    assert result.stderr.endswith("3 of 7 inputs failed\n")
    assert (len(report["files"]), report["skipped"]) == (4, ["in/notes.txt"])
    assert names_in("out") == list(PICTURES)
    assert Path("out/a.png").read_text() == "older"


def test_the_report() -> None:
    result = run("sobel in/d.pgm in/c.tif --out-dir out --json")
    report = json.loads(result.stdout)
    grey, colour = report["files"]
    alone = json.loads(run("sobel in/c.tif c.tif --json").stdout)
    assert colour == {key: alone.get(key) for key in colour} | {"input": "in/c.tif", "output": "out/c.tif"}
    assert report["clipped"] == [grey["clipped"][0] + colour["clipped"][0], *colour["clipped"][1:]]
    assert report["peaks"] == colour["peaks"]
    assert result.stderr.count("samples clipped") == len(report["warnings"]) == 1
    assert list(report["times_ms"]) == list(alone["times_ms"])


def test_quality_is_for_the_jpegs_among_the_outputs() -> None:
    run("filter in --out-dir good")
    run("filter in --out-dir poor --quality 20")
    assert Path("poor/e.jpg").stat().st_size < Path("good/e.jpg").stat().st_size


def test_explaining_writes_nothing() -> None:
    before = folder_contents()
    text = run("filter in --out-dir out --ext tif --blur 1 --explain").stdout.decode()
    assert "Passes" in text
    assert "in/e.jpg -> out/e.tif" in text
    assert folder_contents() == before


def test_progress_is_shown_on_a_terminal() -> None:
    assert "5 pictures [" in run_on_terminal("filter in --out-dir out").stderr


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("in a.tif --out-dir out --ext png", "out/a.png: would be the output of both"),
        ("in --out-dir in", "also an input"),
        ("in/a.png --out-dir . --ext tif --kernel a.tif", "also an input"),
        ("in --out-dir out --ext bmp", "--ext"),
        ("in --out-dir out --ext png --quality 50", "--quality is for JPEG"),
        ("in --out-dir a.tif", "a.tif"),
        ("- --out-dir out", "standard input"),
        (". --out-dir out --ext jpg --format f32", "JPEG cannot hold"),
        ("empty --out-dir out", "holds no pictures"),
        ("--out-dir out", "IN is required"),
        ("in out", "--out-dir"),
        ("in/a.png", "OUT is required"),
        ("in/a.png in/c.tif out.png", "--out-dir"),
    ],
)
def test_faults_of_the_whole_batch(arguments: str, phrase: str) -> None:
    write_picture("a.tif", GREY)
    Path("empty").mkdir()
    refuse(f"filter {arguments}", phrase)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_folder() -> None:
    write_picture("large.pgm", random_picture((2048, 2048)))
    Path("many").mkdir()
    for index in range(200):
        os.link("large.pgm", f"many/{index}.pgm")
    assert megabytes_to_run("filter many --out-dir out --blur 2 --threads 4") < 250
