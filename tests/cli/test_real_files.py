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
from command import run
from sound import assert_close, convolve, kaiser_ways, read_wav, read_with_ffmpeg, write_taps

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
