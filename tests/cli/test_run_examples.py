"""Configurations and coefficients from CamillaDSP's project and its users, in a folder beside the project."""

import shlex
from pathlib import Path

import numpy as np
import pytest
import yaml
from camilla import define, expected, in_series, relative_errors, side_by_side, through
from command import refuse, run
from sound import assert_close, assert_same, noise, read_wav, write_taps, write_wav

DATA = Path(__file__).resolve().parents[3] / "shared/data/audio/camilla"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason=f"{DATA} is absent")

TAPS = [0.5, 0.25, -0.125]


@pytest.mark.parametrize(
    ("name", "taps_file"),
    [("simpleconfig.yml", "filter.txt"), ("tokens.yml", "filter_44100_2.txt")],
)
def test_examples_with_a_filter_in_the_working_folder(name: str, taps_file: str) -> None:
    sound = noise(5000, 2)
    write_wav("in.wav", sound)
    command = f"run {shlex.quote(str(DATA / name))} in.wav out.wav"
    refuse(command, name, taps_file)
    write_taps(taps_file, TAPS)
    run(command)
    actual = read_wav("out.wav").samples
    configuration = yaml.safe_load((DATA / name).read_bytes())
    taps = {"lowpass_fir": TAPS, "demofilter": TAPS}
    assert_close(actual, expected(configuration, sound, len(actual), taps=taps))


@pytest.mark.parametrize(
    ("name", "pairs"), [("v2_ultralite.yml", 11), ("v3_ultralite.yml", 11), ("all_biquads.yml", 1)]
)
def test_examples_that_only_route_are_exact(name: str, pairs: int, device: str) -> None:
    sound = noise(5000, 2)
    write_wav("in.wav", sound, sample_format="s16")
    run(f"run {shlex.quote(str(DATA / name))} in.wav out.wav --device {device}")
    assert_same(read_wav("out.wav").samples, np.tile(sound, pairs))


def test_every_filter_of_all_biquads() -> None:
    configuration = side_by_side(yaml.safe_load((DATA / "all_biquads.yml").read_bytes())["filters"])
    sound = noise(20000)
    actual = through(configuration, sound, sample_format="f64")
    errors = relative_errors(actual, expected(configuration, sound, len(actual)))
    assert errors.max() < 1e-11


@pytest.mark.parametrize(
    ("name", "sample_format", "tolerance"),
    [
        ("float32.raw", "FLOAT32LE", 1e-15),
        ("float64.raw", "F64_LE", 1e-15),
        ("int16.raw", "S16LE", 2**-14),
        ("int24.raw", "S24LE", 2**-22),
        ("int243.raw", "S24_3_LE", 2**-22),
        ("int32.raw", "S32_LE", 2**-30),
        ("text.txt", "TEXT", 1e-15),
        ("text_header.txt", None, 1e-15),
        ("int32.wav", None, 2**-30),
        ("f32_ex.wav", None, 1e-15),
    ],
)
def test_coefficient_files(name: str, sample_format: str | None, tolerance: float) -> None:
    kind = {"type": "Wav"} if name.endswith(".wav") else {"type": "Raw", "format": sample_format}
    configuration = in_series(define("Conv", filename=str(DATA / name), **kind))
    assert_close(through(configuration, [1.0], sample_format="f64"), [-1, -0.5, 0, 0.5, 1], tolerance)
