"""--save-fir and --plot."""

import os
import shlex
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from command import crossover, refuse, run
from sound import Samples, assert_close, assert_same, noise, read_wav, response, write_taps, write_wav

SVG = "{http://www.w3.org/2000/svg}"


def texts_of(path: str) -> list[str]:
    return [text.text or "" for text in ElementTree.parse(path).iter(f"{SVG}text")]


def plotted_decibels(path: str, hertz: float) -> Samples:
    """Each curve's level, read off the picture by the labels of its axes."""
    picture = ElementTree.parse(path)
    labels = list(picture.iter(f"{SVG}text"))
    x_of = {label.text: float(label.attrib["x"]) for label in labels if label.get("text-anchor") == "middle"}
    y_of = {label.text: float(label.attrib["y"]) - 4 for label in labels if label.get("text-anchor") == "end"}
    x = x_of["100"] + (x_of["1k"] - x_of["100"]) * np.log10(hertz / 100)
    curves = [
        np.array([point.split(",") for point in line.attrib["points"].split()], dtype=float)
        for line in picture.iter(f"{SVG}polyline")
    ]
    y = np.array([np.interp(x, curve[:, 0], curve[:, 1]) for curve in curves])
    return (y - y_of["0"]) / (y_of["-10"] - y_of["0"]) * -10


def test_saved_filters_reproduce_the_output() -> None:
    signal = noise(3000, 2)
    options = (
        "--length input --split 300,1k,3k --taps 2047 --gain -3,0,2,0 --delay 0,2.5,7,0 --invert 2 --mute 4"
    )
    expected = crossover(signal, f"{options} --save-fir new/folder", rate=48000)
    assert sorted(path.name for path in Path("new/folder").iterdir()) == [
        f"way{way}.wav" for way in (1, 2, 3, 4)
    ]
    saved = read_wav("new/folder/way1.wav")
    assert (saved.format, saved.rate, saved.samples.shape) == ("f32", 48000, (2047, 1))
    firs = " ".join(f"--fir new/folder/way{way}.wav" for way in (1, 2, 3, 4))
    assert_close(crossover(signal, f"--length input {firs}", rate=48000), expected)


def test_saved_filters_keep_their_channels_and_double_precision() -> None:
    taps = noise(5, 2) / 3
    write_wav("taps.wav", taps, sample_format="f64")
    crossover(noise(10, 2), "--fir taps.wav --save-fir saved --precision double")
    assert_same(read_wav("saved/way1.wav").samples, taps)


def test_a_short_filter_is_saved_with_the_ringing_before_its_fractional_delay() -> None:
    write_wav("in.wav", [0.5])
    write_taps("one.txt", [1])
    warning = run(
        "crossover in.wav out.wav --fir one.txt --fir one.txt --delay 0,0.5 --save-fir saved --quiet"
    ).stderr
    assert "63 frames" in warning
    first, second = (response(read_wav(f"saved/way{way}.wav").samples, [15_000]).item() for way in (1, 2))
    assert second / first == pytest.approx(np.exp(-1j * np.pi * 15_000 / 44100), abs=2e-6)


def test_the_plot_shows_each_way_and_their_sum() -> None:
    crossover([0.5], "--split 1k --shape lr4 --gain 0,-6 --invert 2 --plot ways.SVG")
    assert {"Way 1 (below 1000 Hz)", "Way 2 (above 1000 Hz)", "Sum"} <= set(texts_of("ways.SVG"))
    for hertz in (200, 1000, 5000):
        low = 1 / (1 + (hertz / 1000) ** 4)
        high = (1 - low) * 10 ** (-6 / 20)
        np.testing.assert_allclose(
            plotted_decibels("ways.SVG", hertz), 20 * np.log10([low, high, abs(low - high)]), atol=0.2
        )


def test_any_file_name_gives_a_valid_plot() -> None:
    name = os.fsdecode(b"<b>&'\"\x01\xff caf\xc3\xa9.txt")
    write_taps(name, [0])
    crossover([0.5], f"--fir {shlex.quote(name)} --plot ways.svg")
    assert "Way 1 (<b>&'\"\\x01\\xff café.txt)" in texts_of("ways.svg")


@pytest.mark.parametrize(
    ("exports", "phrase"),
    [
        ("--save-fir new/folder --plot missing/ways.svg", "missing/ways.svg"),
        ("--save-fir in.wav/folder --plot ways.svg", "in.wav/folder"),
        ("--save-fir in.wav --plot ways.svg", "in.wav"),
        ("--save-fir blocked --plot ways.svg", "way2.wav"),
        ("--save-fir new --plot blocked/folder.svg", "folder.svg"),
        ("--plot ways.png", ".svg"),
    ],
)
def test_one_bad_export_leaves_no_output_at_all(exports: str, phrase: str) -> None:
    write_wav("in.wav", [0.5])
    Path("blocked/way2.wav").mkdir(parents=True)
    Path("blocked/folder.svg").mkdir()
    refuse(f"crossover in.wav out.wav --split 1k {exports}", phrase)


def test_ways_left_by_a_larger_crossover_are_named_and_kept() -> None:
    write_wav("in.wav", [0.5])
    command = "crossover in.wav out.wav --quiet --save-fir saved --split"
    assert run(f"{command} 300,1k,3k").stderr == ""
    assert run(f"{command} 400,1k,3k").stderr == ""
    older = Path("saved/way4.wav").read_bytes()
    for name in ("way10.wav", "way5.txt", "way06.wav", "way"):
        Path("saved", name).touch()
    assert (
        "warning: saved: also holds way3.wav, way4.wav, way10.wav, but this export"
        in run(f"{command} 1k").stderr
    )
    assert Path("saved/way4.wav").read_bytes() == older
