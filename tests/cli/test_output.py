"""The output's type and samples: --format, --precision, --normalize, --clip, --dither and --threads."""

import json
import os
import re
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import crossover, refuse, run
from sound import (
    EXTENSIBLE,
    assert_close,
    assert_same,
    chunks_of,
    convolve,
    noise,
    read_wav,
    read_with_ffmpeg,
    wav_bytes,
    write_taps,
    write_wav,
)

FORMATS = ["s16", "s24", "s32", "f32", "f64"]


@pytest.mark.parametrize(
    ("given", "written", "precision"),
    [
        ("s16", "s24", "single"),
        ("s24", "s24", "single"),
        ("s32", "s32", "double"),
        ("f32", "f32", "single"),
        ("f64", "f64", "double"),
    ],
)
def test_the_input_sets_the_default_format_and_precision(given: str, written: str, precision: str) -> None:
    write_wav("in.wav", noise(10), 96000, given)
    report = json.loads(run("crossover in.wav out.wav --split 1k --json").stdout)
    output = read_wav("out.wav")
    assert (output.format, output.rate, report["precision"]) == (written, 96000, precision)


@pytest.mark.parametrize("sample_format", FORMATS)
def test_formats(sample_format: str) -> None:
    signal = noise(101, 3)
    assert_same(crossover(signal, f"--format {sample_format} --dither none", [1]), signal)
    assert read_wav("out.wav").format == sample_format


@pytest.mark.parametrize(("precision", "least", "most"), [("single", 1e-9, 6e-7), ("double", 0, 2e-15)])
def test_precision(precision: str, least: float, most: float) -> None:
    signal, taps = noise(5000), noise(300, seed=2)[:, 0]
    expected = convolve(signal, taps)
    output = crossover(signal, f"--precision {precision} --format f64", taps)
    assert least <= np.linalg.norm(output - expected) / np.linalg.norm(expected) < most


@pytest.mark.parametrize("name", ["ways.flac", "ways.w64", "ways.aiff", "WAYS.WAV"])
def test_every_type_of_file_holds_the_same_samples(name: str) -> None:
    expected = crossover(noise(5000, 2), "--split 1k", sample_format="s16")
    run(f"crossover in.wav {name} --split 1k")
    assert_same(read_with_ffmpeg(name), expected)


def test_a_default_format_gives_way_to_flac_but_a_chosen_one_is_refused() -> None:
    write_wav("in.wav", noise(100, 2))
    refuse("crossover in.wav out.flac --split 1k --format f32", "out.flac", "f32")
    refuse("crossover in.wav out.flac --split 1k,2k,3k,4k", "out.flac", "8")
    assert json.loads(run("crossover in.wav out.flac --split 1k --json").stdout)["format"] == "s24"
    subprocess.run(["flac", "--silent", "--test", "out.flac"], check=True)


def test_no_way_is_labelled_as_a_loudspeaker_position() -> None:
    crossover(noise(10, 2), "--split 300,3k")
    header = chunks_of(Path("out.wav").read_bytes())[b"fmt "]
    assert struct.unpack_from("<H18xI", header) == (EXTENSIBLE, 0)


def test_integers_round_to_nearest_and_saturate_but_floats_do_not() -> None:
    steps = np.array([0.4, 0.6, -0.4, -0.6, 32768, -32768, 1e6, -1e6])
    rounded = [0, 1, 0, -1, 32767, -32768, 32767, -32768]
    assert_same(crossover(steps / 32768, "--format s16 --dither none --clip hard", [1]) * 32768, rounded)
    assert_same(crossover([3, -3], "", [1]), [3, -3])


def test_dither_is_triangular_repeatable_and_the_default_for_16_bits_only() -> None:
    signal = np.full((100_000, 2), 0.3 / 32768)
    output = crossover(signal, "--format s16", [1])
    error = (output - signal) * 32768
    assert abs(error.mean()) < 0.01
    assert error.var() == pytest.approx(1 / 6 + 1 / 12, rel=0.03)
    assert abs(np.corrcoef(error.T)[0, 1]) < 0.02
    assert_same(crossover(signal, "--format s16 --dither tpdf", [1]), output)
    assert not crossover(signal * 0, "--format s24", [1]).any()
    assert crossover(signal * 0, "--format s24 --dither tpdf", [1]).any()


@pytest.mark.parametrize(
    ("option", "dbfs"), [("--normalize", -1), ("--normalize=-6", -6), ("--normalize=0", 0)]
)
@pytest.mark.parametrize("gain", [-40, 40])
def test_normalize_applies_one_gain_to_all_outputs(option: str, dbfs: float, gain: float) -> None:
    signal = noise(3000, 2)
    plain = crossover(signal, "--split 1k")
    expected = plain / np.abs(plain).max() * 10 ** (dbfs / 20)
    assert_close(crossover(signal, f"--split 1k --gain {gain} --format s24 {option}"), expected, 2e-6)


def test_normalize_measures_only_the_frames_that_are_written() -> None:
    assert_close(crossover([0.25], "--normalize=0 --length input", [0.5, 1]), [1])


def test_normalize_leaves_silence_silent() -> None:
    assert_same(crossover(np.zeros(100), "--normalize", [1, 1]), np.zeros(101))


def test_normalize_refuses_a_pipe() -> None:
    refuse("crossover - out.wav --split 1k --normalize", "standard input", "pipe", input=wav_bytes([0.5]))
    os.mkfifo("pipe.wav")
    refuse("crossover pipe.wav out.wav --split 1k --normalize", "pipe.wav", "twice")


@pytest.mark.parametrize("level", ["", "--gain 2.5", "--gain=-1.25,6", "--normalize=0", "--normalize=3"])
@pytest.mark.parametrize("encoding", ["--format s16", "--format s32 --clip soft"])
def test_the_advice_on_clipping_cures_it_and_wastes_no_level(level: str, encoding: str) -> None:
    write_wav("in.wav", np.tile([0.9, 0.5, -0.25], 100))
    write_taps("loud.txt", [1.7])
    command = f"crossover in.wav out.wav --fir loud.txt --fir loud.txt --json {encoding}"
    if (level, encoding) == ("--normalize=0", "--format s32 --clip soft"):
        level = "--normalize=0.01"  # A soft clip holds full scale itself.
    loud = run(f"{command} {level}")
    advice = re.fullmatch(r"bandwright: warning: out.wav: (\d+) samples clipped; use (.*)\n", loud.stderr)
    assert advice
    assert int(advice[1]) == sum(json.loads(loud.stdout)["clipped"])
    cured = run(f"{command} {advice[2]}")
    assert cured.stderr == ""
    peaks, old_peaks = (np.array(json.loads(result.stdout)["peaks"]) for result in (cured, loud))
    assert 0.985 < peaks.max() < 1
    assert peaks[0] / peaks[1] == pytest.approx(old_peaks[0] / old_peaks[1])


@pytest.mark.parametrize(
    "filters", ["--split 120,800,4000 --format s16", "--split 60 --taps 100000 --delay 0,3.5"]
)
def test_the_count_of_threads_changes_no_byte(filters: str) -> None:
    write_wav("in.wav", noise(700_001, 2))
    outputs = {run(f"crossover in.wav - {filters} --threads {threads}").stdout for threads in (1, 2, 3, 7)}
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("name", "ways", "warns"),
    [("out.flac", 5, False), ("out.flac", 6, True), ("out.FLAC", 8, True), ("out.wav", 6, False)],
)
def test_a_way_in_the_lfe_position_of_flac_gets_a_warning(name: str, ways: int, warns: bool) -> None:
    write_wav("in.wav", [0.5])
    splits = ",".join(f"{way}k" for way in range(1, ways))
    stderr = run(f"crossover in.wav {name} --split {splits} --quiet").stderr
    assert ("output 4 as the LFE; it is Way 4 (3000 to 4000 Hz)" in stderr) == warns
