"""Public test files and real music, from a folder beside the project."""

import csv
import hashlib
import json
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import refuse, run
from scipy.signal import fftconvolve
from sound import (
    assert_close,
    convolve,
    frames_of,
    kaiser_ways,
    read_wav,
    read_with_ffmpeg,
    response,
    write_taps,
    write_wav,
)

DATA = Path(__file__).resolve().parents[3] / "shared/data/audio"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason=f"{DATA} is absent")


def names_in(*folders: str) -> list[str]:
    found = sorted(f"{folder}/{path.name}" for folder in folders for path in (DATA / folder).glob("*"))
    return found or list(folders)


def quoted(name: str) -> str:
    return shlex.quote(str(DATA / name))


def checksum_of(path: str) -> str:
    """The MD5 of the file's values as little-endian doubles."""
    return hashlib.md5(read_wav(path).samples.tobytes()).hexdigest()


def right_checksum(name: str) -> str:
    with (DATA / "SOURCES.tsv").open(encoding="utf-8") as table:
        [row] = (row for row in csv.reader(table, delimiter="\t") if row[0] == name)
    if listed := re.search(r"md5\(f64le\)=(\w+)", row[-1]):
        return listed[1]
    # libsndfile, which made the table, cannot read every valid FLAC.
    subprocess.run(["flac", "--silent", "--decode", "-o", "decoded.wav", DATA / name], check=True)
    return checksum_of("decoded.wav")


def through_one_tap(name: str) -> str:
    write_taps("one.txt", [1])
    run(f"crossover {quoted(name)} out.wav --fir one.txt --dither none")
    return "out.wav"


@pytest.mark.parametrize("name", names_in("wav", "flac"))
def test_a_lossless_file_passes_through_one_tap_unchanged(name: str) -> None:
    assert checksum_of(through_one_tap(name)) == right_checksum(name)


@pytest.mark.parametrize("name", names_in("music"))
def test_a_lossy_file_passes_through_one_tap_as_decoded(name: str) -> None:
    output = read_wav(through_one_tap(name))
    assert output.format == "f32"
    assert_close(output.samples, read_with_ffmpeg(DATA / name))


@pytest.mark.parametrize("name", ["flac/01.flac", "music/sorohanro_-_solo-trumpet-06.hq.ogg"])
def test_errors_are_120_db_below_real_music(device: str, name: str) -> None:
    music = read_wav(through_one_tap(name)).samples
    report = run(
        f"crossover {quoted(name)} out.wav --split 120,800,4000 --format f32 --device {device} --json"
    )
    assert json.loads(report.stdout)["precision"] == "single"
    expected = np.hstack([convolve(music, way) for way in kaiser_ways([120, 800, 4000])])
    errors = np.linalg.norm(read_wav("out.wav").samples - expected, axis=0)
    assert (errors < 1e-6 * np.tile(np.linalg.norm(music, axis=0), 4)).all()


def test_real_coefficient_files_as_ways() -> None:
    music = read_wav(through_one_tap("flac/14.flac")).samples
    room = np.fromfile(DATA / "coeffs/drc_soft_44k.pcm", "<f4").astype(np.float64)
    stereo = read_wav(str(DATA / "coeffs/rew.wav")).samples
    firs = f"--fir {quoted('coeffs/drc_soft_44k.pcm')} --fir {quoted('coeffs/rew.wav')}"
    run(f"crossover {quoted('flac/14.flac')} out.wav {firs} --format f32 --length input")
    expected = np.hstack([convolve(music, taps)[: len(music)] for taps in (room, stereo)])
    assert_close(read_wav("out.wav").samples, expected, 2e-6)


def error_in_hall_db(name: str, device: str, precision: str) -> float:
    """Against SciPy in double precision: the worse of the largest and the RMS error, relative."""
    hall = read_wav(str(DATA / name))
    music = read_wav(through_one_tap("flac/01.flac")).samples
    write_wav("in.wav", music, hall.rate, "s16")
    run(
        f"convolve in.wav out.wav --fir {quoted(name)} --format f64 --precision {precision} --device {device}"
    )
    expected = fftconvolve(music, hall.samples, axes=0)
    errors = read_wav("out.wav").samples - expected
    worst_db = 20 * np.log10(np.abs(errors).max() / np.abs(expected).max())
    rms_db = 20 * np.log10(np.linalg.norm(errors) / np.linalg.norm(expected))
    print(f"{name} on {device} in {precision}: worst {worst_db:.1f} dB, RMS {rms_db:.1f} dB")
    return float(max(worst_db, rms_db))


@pytest.mark.parametrize("name", names_in("ir"))
def test_real_halls(device: str, name: str) -> None:
    assert error_in_hall_db(name, device, "single") < -120


@pytest.mark.parametrize("name", names_in("ir"))
def test_real_halls_in_double_precision(name: str) -> None:
    assert error_in_hall_db(name, "cpu", "double") < -280


def test_a_real_hall_keeps_its_response_at_another_rate() -> None:
    hall = read_wav(str(DATA / "ir/museum_basement.wav"))
    # The impulse is late, so that the ringing before it is in the output.
    write_wav("in.wav", np.arange(1001) == 1000, 44100, "f64")
    run(f"convolve in.wav out.wav --fir {quoted('ir/museum_basement.wav')} --resample-fir")
    hertz = np.geomspace(20, 20000, 24)
    expected = response(hall.samples, hertz, 48000) * np.exp(-2j * np.pi * hertz * 1000 / 44100)[:, None]
    actual = response(read_wav("out.wav").samples, hertz, 44100)
    assert np.abs(actual - expected).max() < 1e-6 * np.abs(expected).max()


COEFFICIENT_READERS = {
    "brutefir_directpath.txt": np.loadtxt,
    "drc_soft_44k.pcm": lambda path: np.fromfile(path, "<f4"),
    "rephase.raw": lambda path: np.fromfile(path, "<i2") / 32768,
    "rephase_bass.dbl": lambda path: np.fromfile(path, "<f8"),
    "rephase_lines_EXCERPT.txt": np.loadtxt,
    "rew.wav": read_with_ffmpeg,
}


@pytest.mark.parametrize("name", COEFFICIENT_READERS)
def test_real_coefficient_files_give_their_taps_and_a_true_report(name: str) -> None:
    taps = frames_of(COEFFICIENT_READERS[name](DATA / "coeffs" / name))
    write_wav("in.wav", [1], sample_format="f64")
    options = "--fir-format s16" if name.endswith(".raw") else ""
    report = json.loads(
        run(f"convolve in.wav out.wav --fir {quoted('coeffs/' + name)} {options} --json").stdout
    )
    assert_close(read_wav("out.wav").samples, taps, 1e-14)
    assert report["warnings"] == []
    for facts, channel in zip(report["filters"], taps.T, strict=True):
        assert (facts["taps"], facts["peak"]) == (len(channel), np.abs(channel).argmax())
        assert facts["gain_db"] == pytest.approx(
            20 * np.log10(np.abs(np.fft.rfft(channel, 1 << 20)).max()), abs=0.05
        )


@pytest.mark.parametrize(
    ("name", "remedy"), [("bass.rephase", "export the impulse"), ("rephase.raw", "--fir-format")]
)
def test_real_files_that_do_not_tell_their_taps(name: str, remedy: str) -> None:
    write_wav("in.wav", [1])
    refuse(f"convolve in.wav out.wav --fir {quoted('coeffs/' + name)}", name, remedy)
