"""`--out-dir`: many inputs through one set of filters."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from camilla import define, devices, in_series, save
from command import attempt, folder_contents, refuse, run, run_on_terminal
from sound import (
    assert_close,
    convolve,
    ffmpeg,
    noise,
    read_wav,
    read_with_ffmpeg,
    wav_bytes,
    write_taps,
    write_wav,
)

TAPS = noise(700, seed=9)[:, 0] / 4
CONVOLVE = "convolve --fir taps.txt --out-dir out"


@pytest.fixture(autouse=True)
def _filter(_work_in_an_empty_folder: None) -> None:
    write_taps("taps.txt", TAPS)
    Path("album").mkdir()


def outputs() -> list[str]:
    return sorted(path.name for path in Path("out").iterdir())


@pytest.mark.parametrize("threads", [1, 3, 16])
@pytest.mark.parametrize("command", ["convolve --fir taps.txt", "crossover --split 2k --taps 255"])
def test_each_output_is_what_its_input_gives_alone(command: str, threads: int) -> None:
    shapes = [
        (5, 2, 44100, "s16"),
        (150_000, 2, 44100, "s16"),
        (900, 2, 44100, "f32"),
        (900, 1, 44100, "s24"),
    ]
    shapes += [(900, 2, 48000, "s16"), (900, 2, 44100, "s32")]
    for index, (frames, channels, rate, sample_format) in enumerate(shapes):
        write_wav(f"album/{index}.wav", noise(frames, channels, index), rate, sample_format)
    run(f"{command} album --out-dir out --threads {threads}")
    assert len(outputs()) == len(shapes)
    for name in outputs():
        run(f"{command} album/{name} alone.wav")
        assert Path("out", name).read_bytes() == Path("alone.wav").read_bytes()


def test_the_filter_is_read_once(device: str) -> None:
    signals = [noise(1000 + index, 2, index) for index in range(5)]
    for index, signal in enumerate(signals):
        write_wav(f"album/{index}.wav", signal)
    run(f"convolve album --fir - --out-dir out --device {device}", input=wav_bytes(TAPS))
    for index, signal in enumerate(signals):
        assert_close(read_wav(f"out/{index}.wav").samples, convolve(signal, TAPS))


@pytest.mark.parametrize(
    ("command", "names"),
    [
        (CONVOLVE, ["a.v2.FLAC", "b.aiff", "c.wav", "d.wav", "e.wav"]),
        (CONVOLVE + " --ext flac", ["a.v2.flac", "b.flac", "c.flac", "d.flac", "e.flac"]),
        (CONVOLVE + " --ext .W64", ["a.v2.W64", "b.W64", "c.W64", "d.W64", "e.W64"]),
        ("crossover --split 2k --out-dir out", ["a.v2.wav", "b.wav", "c.wav", "d.wav", "e.wav"]),
    ],
)
def test_the_names_of_outputs(command: str, names: list[str]) -> None:
    write_wav("album/e", noise(3000, 2), sample_format="s16")
    ffmpeg("-i", "album/e", *(f"album/{name}" for name in ("a.v2.FLAC", "b.aiff", "c.mp3", "d.ogg")))
    run(f"{command} album")
    assert outputs() == names


def test_a_folder_gives_only_the_sound_that_lies_right_in_it() -> None:
    Path("album/disc 2").mkdir()
    for name in ("1.wav", "disc 2/2.wav"):
        write_wav(f"album/{name}", [1])
    Path("album/._1.wav").write_bytes(b"\0\5\x16\7")
    Path("album/rip.log").write_text("Exact Audio Copy", encoding="utf-16")
    os.mkfifo("album/pipe")
    assert "album/rip.log: skipped" in run(f"{CONVOLVE} album").stderr
    assert outputs() == ["1.wav"]


def test_inputs_may_have_any_names_and_stand_anywhere() -> None:
    for name in ("a.wav", "b.wav", "[2001] Live, Oslo [FLAC]", "filter", "1999", "-c.wav"):
        write_wav(name, [1])
    last = "'[2001] Live, Oslo [FLAC]' filter --gain -3 1999 -- -c.wav"
    run(f"crossover a.wav --split 2k b.wav --out-dir out {last}")
    assert outputs() == ["-c.wav", "1999.wav", "[2001] Live, Oslo [FLAC].wav", "a.wav", "b.wav", "filter.wav"]


@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        ("a.wav album --out-dir out", ["out/a.wav", "both a.wav and album/a.wav"]),
        ("a.wav a.flac --out-dir out", ["out/a.wav", "both a.wav and a.flac"]),
        ("album --out-dir album/../album", ["also an input"]),
        ("b.wav --fir album/b.wav --out-dir album", ["album/b.wav", "also an input"]),
        ("a.wav b.wav --out-dir taps.txt", ["taps.txt is a file"]),
        ("a.wav b.wav --out-dir out --fir missing.txt", ["missing.txt"]),
        ("a.wav b.wav --out-dir out --device abacus", ["abacus"]),
        ("a.wav b.wav --out-dir out --gapless", ["b.wav", "48000", "a.wav", "--gapless"]),
        ("a.wav --out-dir out --gapless --length full", ["--gapless keeps every length"]),
        ("a.wav --out-dir out --ext mp3", ["--ext", "flac"]),
        ("a.wav --out-dir out --gain -3 -6", ["write --gain -3,-6"]),
        ("--normalize -3 a.wav --out-dir out", ["write --normalize=-3"]),
        ("a.wav - --out-dir out", ["standard input"]),
        ("--out-dir out", ["IN is required"]),
        ("empty --out-dir out", ["empty", "no sound files"]),
        ("a.wav out.wav --gapless", ["--gapless", "--out-dir"]),
        ("a.wav out.wav --ext flac", ["--ext", "--out-dir"]),
    ],
)
def test_a_batch_that_cannot_be_done_is_refused_first(arguments: str, phrases: list[str]) -> None:
    Path("empty").mkdir()
    for name in ("a.wav", "a.flac", "album/a.wav"):
        write_wav(name, [1])
    for name in ("b.wav", "album/b.wav"):
        write_wav(name, [1], 48000)
    refuse(f"crossover --fir taps.txt {arguments}", *phrases)


@pytest.mark.parametrize("options", ["", "--normalize"])
def test_a_bad_file_loses_no_other(options: str) -> None:
    poisoned = noise(200_000)
    poisoned[150_000] = np.nan
    write_wav("taps.wav", TAPS)
    write_wav("album/1.wav", noise(100))
    write_wav("album/2.wav", poisoned)
    Path("album/3.m4a").write_text("Not sound.")
    write_wav("album/4.wav", noise(100), 48000)
    write_wav("album/5.wav", noise(100), 48000)
    write_wav("album/6.wav", noise(100))
    Path("out").mkdir()
    Path("out/2.wav").write_text("older")
    result = attempt(f"convolve album missing.wav --fir taps.wav --out-dir out --json {options}")
    assert result.status == 2
    assert outputs() == ["1.wav", "2.wav", "6.wav"]
    assert Path("out/2.wav").read_text() == "older"
    assert len(read_wav("out/6.wav").samples) == 100 + len(TAPS) - 1

    errors = {failure["input"]: failure["error"] for failure in json.loads(result.stdout)["failed"]}
    causes = {"album/2.wav": "frame 150000", "album/3.m4a": "known type", "album/4.wav": "--resample-fir"}
    causes |= {"album/5.wav": "same reason as album/4.wav", "missing.wav": "missing.wav"}
    assert errors.keys() == causes.keys()
    assert all(cause in errors[name] and name in errors[name] for name, cause in causes.items())
    lines = [f"bandwright: {error}" for error in [*errors.values(), "5 of 7 inputs failed"]]
    assert result.stderr.splitlines() == lines


@pytest.mark.parametrize("command", ["convolve --fir taps.txt", "crossover --split 2k", "run c.yml"])
@pytest.mark.parametrize("files", ["album out", "album", "a.wav album", "a.wav b.wav c.wav"])
def test_what_looks_like_a_batch_is_pointed_to_out_dir(command: str, files: str) -> None:
    save(in_series(define("Gain", gain=-3)))
    for name in ("a.wav", "b.wav", "c.wav", "album/a.wav"):
        write_wav(name, [1])
    refuse(f"{command} {files}", "--out-dir")


def test_a_missing_filter_fails_the_batch_whatever_the_inputs_are_called() -> None:
    for name in ("l.wav", "r.wav"):
        write_wav(name, [1])
    refuse("convolve l.wav r.wav --fir hall.wav --out-dir out --json", "bandwright: hall.wav: ")


@pytest.mark.parametrize(
    "command",
    [
        "convolve --fir cd.wav",
        "convolve --fir three.wav",
        "crossover --fir three.wav",
        "crossover --split 30k",
        "run c.yml",
        "run any_rate.yml",
    ],
)
def test_inputs_that_suit_no_filter_are_each_named(command: str) -> None:
    save(in_series(define("Gain", gain=-3), devices=devices(1, 1, 48000)))
    save(in_series(define("Conv", type="Wav", filename="cd.wav")), "any_rate.yml")
    write_wav("cd.wav", [1], 44100)
    write_wav("three.wav", noise(5, 3), 48000)
    for name in ("l.wav", "r.wav"):
        write_wav(name, noise(5, 2), 48000)
    failed = json.loads(attempt(f"{command} l.wav r.wav --out-dir out --json").stdout)["failed"]
    assert [(entry["input"], entry["error"].count(entry["input"])) for entry in failed] == [
        ("l.wav", 1),
        ("r.wav", 1),
    ]


def test_a_failure_names_its_input_though_another_name_ends_like_it() -> None:
    write_wav("l.wav", [1], 48000)
    write_wav("r.wav", [1], 44100)
    write_wav("44100hall.wav", [1], 44100)
    save(in_series(define("Conv", type="Wav", filename="$samplerate$hall.wav")))
    result = attempt("run c.yml l.wav r.wav --out-dir out --quiet")
    assert (result.status, outputs()) == (2, ["r.wav"])
    assert result.stderr.startswith("bandwright: l.wav: ")


def test_a_batch_in_which_all_fail_leaves_nothing() -> None:
    write_wav("album/1.wav", [np.nan])
    before = folder_contents()
    assert attempt(f"{CONVOLVE} album --plot filter.svg").status == 2
    assert folder_contents() == before


def test_normalize_finds_one_gain_for_all() -> None:
    write_taps("one.txt", [1])
    write_wav("album/1.wav", [0.125])
    write_wav("album/2.wav", [[0.25, -0.5]], 48000, "s16")
    report = json.loads(run("convolve album --fir one.txt --out-dir out --normalize=0 --json").stdout)
    assert_close(read_wav("out/1.wav").samples, [0.25])
    assert_close(read_wav("out/2.wav").samples, [[0.5, -1]])
    assert report["normalize_gain_db"] == pytest.approx(20 * np.log10(2))


def test_the_report_has_each_file_and_one_cure_for_clipping() -> None:
    write_taps("four.txt", [4])
    write_wav("album/1.wav", [0.5, 0.125])
    write_wav("album/2.wav", [0.375, -0.375])
    command = "convolve album --fir four.txt --out-dir out --format s24"
    result = run(f"{command} --json")
    report = json.loads(result.stdout)
    assert [(file["input"], file["output"], file["peaks"], file["clipped"]) for file in report["files"]] == [
        ("album/1.wav", "out/1.wav", [2], [1]),
        ("album/2.wav", "out/2.wav", [1.5], [2]),
    ]
    assert (report["peaks"], report["clipped"], len(report["filters"])) == ([2], [3], 1)
    assert report["devices"][0]["share"] == 1
    assert report["times_ms"]["total"] > 0
    [cure] = re.findall(r"3 samples clipped; use (.*)", result.stderr)
    summary = run(f"{command} {cure}").stderr
    assert "clipped" not in summary
    assert (
        "out/2.wav: 1 channel of s24 at 44100 Hz, 0:00 (2 frames), peak -2.6 dBFS\nWrote 2 files" in summary
    )


def test_explain_lists_the_outputs_and_writes_nothing() -> None:
    write_wav("album/1.wav", [1])
    write_wav("album/2.wav", [1])
    assert b"album/2.wav -> out/2.wav" in run(f"{CONVOLVE} album --explain").stdout
    report = json.loads(run(f"{CONVOLVE} album --explain --json").stdout)
    assert report["passes"]
    assert report["files"][1] == {"input": "album/2.wav", "output": "out/2.wav"}
    assert not Path("out").exists()


def test_exports_are_for_the_first_input() -> None:
    write_wav("album/1.wav", [1], 48000)
    write_wav("album/2.wav", [1], 44100)
    assert (
        "exports are for album/1.wav"
        in run("crossover album --split 2k --out-dir out --save-fir saved").stderr
    )
    assert read_wav("saved/way1.wav").rate == 48000


def test_one_progress_bar_serves_the_batch() -> None:
    write_wav("album/1.wav", np.zeros(16000), 8000)
    write_wav("album/2.wav", np.zeros(48000), 16000)
    assert "0:00 of 0:05" in run_on_terminal(f"{CONVOLVE} album --length input").stderr


@pytest.mark.parametrize("length", ["input", "aligned"])
@pytest.mark.parametrize("command", ["convolve --fir taps.txt", "crossover --split 2k --delay 0.5,3000"])
def test_gapless_tracks_join_into_what_the_whole_album_gives(command: str, length: str) -> None:
    album = noise(90_000, 2)
    # Some tracks are shorter than the filter, and they differ in format and type.
    tracks = np.split(album, [20_001, 20_002, 20_300, 80_000])
    for index, (track, sample_format) in enumerate(
        zip(tracks, ["s16", "f32", "s24", "s32", "s16"], strict=True)
    ):
        write_wav(f"album/{index}.wav", track, sample_format=sample_format)
    Path("album/4.flac").write_bytes(ffmpeg("-i", "album/4.wav", "-f", "flac", "-"))  # It states no length.
    Path("album/4.wav").unlink()
    write_wav("whole.wav", album)
    options = f"{command} --format f32 --length {length}"
    run(f"{options} whole.wav expected.wav")
    run(f"{options} album --out-dir out --ext wav --gapless --threads 3")
    written = [read_wav(f"out/{name}").samples for name in outputs()]
    assert list(map(len, written)) == list(map(len, tracks))
    assert_close(np.vstack(written), read_wav("expected.wav").samples, 2e-6)


@pytest.mark.parametrize("cuts", [[3000, 3009], [3000, 8990]])
def test_gapless_through_a_resampler_ends_as_the_whole_album_does(cuts: list[int]) -> None:
    delay = define("Delay", delay=1.3, unit="samples", subsample=True)
    save(in_series(delay, devices=devices(2, 2, 44100, resampler={"type": "Synchronous"})))
    album = noise(9000, 2)
    for index, track in enumerate(np.split(album, cuts)):
        write_wav(f"album/{index}.wav", track, 48000)
    write_wav("whole.wav", album, 48000)
    run("run c.yml whole.wav expected.wav --length input")
    run("run c.yml album --out-dir out --gapless")
    joined = np.vstack([read_wav(f"out/{name}").samples for name in outputs()])
    assert_close(joined, read_wav("expected.wav").samples, 2e-6)


def test_gapless_follows_the_order_given_and_normalizes_the_carried_tail() -> None:
    write_taps("echo.txt", [1, 1])
    write_wav("b.wav", [0, 0.25])
    write_wav("a.wav", [0.25, -0.25])
    run("convolve b.wav a.wav --fir echo.txt --out-dir out --gapless --normalize=0")
    assert_close(read_wav("out/b.wav").samples, [0, 0.5])
    assert_close(read_wav("out/a.wav").samples, [1, 0])


def test_gapless_lossy_tracks_keep_their_decoded_lengths() -> None:
    write_wav("in.wav", noise(10_000))
    ffmpeg("-i", "in.wav", "album/1.mp3", "album/2.mp3")
    write_taps("one.txt", [1])
    run("convolve album/1.mp3 decoded.wav --fir one.txt")
    decoded = read_wav("decoded.wav").samples
    run(f"{CONVOLVE} album --gapless")
    joined = np.vstack([read_with_ffmpeg(f"out/{name}") for name in outputs()])
    assert_close(joined, convolve(np.vstack([decoded, decoded]), TAPS)[: 2 * len(decoded)])


def test_a_damaged_track_leaves_no_tail_in_the_next() -> None:
    write_wav("album/1.wav", [0.5, np.nan, 0.5])
    write_wav("album/2.wav", noise(1000))
    result = attempt(f"{CONVOLVE} album --gapless --quiet")
    assert (result.status, outputs()) == (2, ["2.wav"])
    assert "album/1.wav" in result.stderr
    assert "do the whole album again" in result.stderr
    assert_close(read_wav("out/2.wav").samples, convolve(noise(1000), TAPS)[:1000])
