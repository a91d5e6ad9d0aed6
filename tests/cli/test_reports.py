"""What the program prints: help, devices, the summary, the progress bar, --json and --explain."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from camilla import define, in_series, save
from command import folder_contents, refuse, run, run_on_terminal, words
from sound import ffmpeg, noise, parse_wav, read_wav, write_taps, write_wav

SPLIT = "crossover in.wav out.wav --split 1k"


@pytest.fixture(autouse=True)
def _input(_work_in_an_empty_folder: None) -> None:
    write_wav("in.wav", noise(1000, 2), sample_format="s16")


def test_version() -> None:
    assert re.fullmatch(rb"bandwright \d+\.\d+\.\d+\n", run("--version").stdout)


@pytest.mark.parametrize(
    "command",
    ["", "crossover", "filter", "sobel", "deconvolve", "spectrum", "fft", "check", "compare", "devices"],
)
def test_help_ends_with_examples(command: str) -> None:
    text, examples = run(f"{command} --help").stdout.decode().split("Examples:\n")
    assert max(map(len, text.splitlines())) <= 80
    assert re.fullmatch(rf"(  bandwright {command}.*\n)+", examples)


def test_the_examples_of_crossover_run() -> None:
    ffmpeg("-i", "in.wav", "music.flac")
    Path("in.wav").rename("music.wav")
    write_taps("low.txt", [0.5, 0.5])
    np.array([0.5, -0.5]).tofile("high.dbl")
    for example in run("crossover --help").stdout.decode().split("Examples:\n")[1].splitlines():
        Path("ways.wav").unlink(missing_ok=True)
        subprocess.run(example.replace("bandwright", shlex.join(words("")), 1), shell=True, check=True)
        assert read_wav("ways.wav").samples.any()


def test_devices_accounts_for_every_back_end() -> None:
    report = json.loads(run("devices --json").stdout)
    assert report["devices"][0]["id"] == "cpu"
    assert all(device["name"] for device in report["devices"])
    assert all(backend["reason"] for backend in report["unavailable"])
    listed = [device["id"] for device in report["devices"]] + [
        each["backend"] for each in report["unavailable"]
    ]
    assert {name.split(":")[0] for name in listed} == {"cpu", "cuda", "opencl", "sound"}
    assert [line.split()[0] for line in run("devices").stdout.decode().splitlines()] == listed


def test_devices_can_show_just_one() -> None:
    assert [device["id"] for device in json.loads(run("devices --json --device auto").stdout)["devices"]] == [
        "cpu"
    ]
    refuse("devices --device opencl:99", "opencl:99")


def test_the_summary_has_each_outputs_peak_and_clips() -> None:
    write_wav("in.wav", [[0.5, 0], [1.5, 0], [-2, 0]])
    write_taps("one.txt", [1])
    result = run("crossover in.wav out.wav --fir one.txt --fir one.txt --gain 0,-12 --format s24")
    assert result.stdout == b""
    assert "out.wav: 4 channels of s24 at 44100 Hz, 0:00 (3 frames)\n" in result.stderr
    rows = re.findall(
        r"^ +(\d) +(\S+) +(\d+) +Way (\d) \(one.txt\), channel (\d)$", result.stderr, re.MULTILINE
    )
    assert [" ".join(row) for row in rows] == [
        "1 +6.0 2 1 1",
        "2 silent 0 1 2",
        "3 -6.0 0 2 1",
        "4 silent 0 2 2",
    ]
    assert result.stderr.endswith("2 samples clipped; use --gain -6.1,-18.1\n")


def test_json(device: str) -> None:
    result = run(f"{SPLIT} --json --device {device}")
    report, output = json.loads(result.stdout), read_wav("out.wav").samples
    assert result.stderr == ""
    [used] = report["devices"]
    assert (used["id"].split(":")[0], used["share"], bool(used["name"])) == (device, 1, True)
    assert list(report["times_ms"]) == ["read", "compile", "upload", "compute", "download", "write", "total"]
    assert min(report["times_ms"].values()) >= 0
    assert report["peaks"] == pytest.approx(np.abs(output).max(axis=0), abs=2e-7)
    assert report["clipped"] == [0, 0, 0, 0]
    assert (report["frames"], report["channels"]) == output.shape


def test_json_goes_to_stderr_when_the_sound_goes_to_stdout() -> None:
    result = run("crossover in.wav - --split 1k --json")
    assert json.loads(result.stderr)["frames"] == len(parse_wav(result.stdout).samples)


def test_explain_tells_the_plan_and_writes_nothing(device: str) -> None:
    before = folder_contents()
    command = f"{SPLIT} --explain --device {device} --plot ways.svg --save-fir saved --normalize"
    text, plan = run(command).stdout.decode(), json.loads(run(f"{command} --json").stdout)
    assert folder_contents() == before
    assert plan["devices"][0]["id"].startswith(device)
    assert plan["passes"]
    for fact in (plan["devices"][0]["name"], plan["reason"], *plan["passes"], "4 channels of s24"):
        assert fact in text


def test_the_progress_bar_is_for_terminals_and_is_erased() -> None:
    assert "\r" not in run(SPLIT).stderr
    assert re.match(r"(\rFiltering \[[# ]+\] +\d+% .*?)+\r +\rout.wav", run_on_terminal(SPLIT).stderr)
    assert run_on_terminal(f"{SPLIT} --quiet").stderr == ""


def test_the_progress_bar_needs_no_length() -> None:
    with subprocess.Popen(
        ["ffmpeg", "-nostdin", "-v", "error", "-i", "in.wav", "-f", "wav", "-"], stdout=subprocess.PIPE
    ) as source:
        shown = run_on_terminal("crossover - out.wav --split 1k", stdin=source.stdout).stderr
    assert re.match(r"\rFiltering \[[# ]+\] 0:00\r", shown)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (b"a\n\x1b[2J\x7f", r"a\x0a\x1b[2J\x7f"),
        (b"\xff\xc0\xaf\xed\xa0\x80\xe2\x82", r"\xff\xc0\xaf\xed\xa0\x80\xe2\x82"),
        ("\u009b\u202e".encode(), r"\xc2\x9b\xe2\x80\xae"),
        ("é 音 🎺 {} %s".encode(), "é 音 🎺 {} %s"),
    ],
    ids=["controls", "invalid", "unicode-controls", "harmless"],
)
def test_any_file_name_is_shown_safely(name: bytes, shown: str) -> None:
    path = shlex.quote(os.fsdecode(name) + ".wav")
    refuse(f"crossover in.wav out.wav --split {path}", os.fsdecode(name) if name == shown.encode() else "\\x")
    refuse(f"crossover {path} out.wav --split 1k", f"{shown}.wav")
    assert run(f"crossover in.wav {path} --split 1k").stderr.startswith(f"{shown}.wav: ")
    report = json.loads(run(f"crossover in.wav {path} --split 1k --json").stdout.decode("ascii"))
    assert report["output"].endswith(".wav")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link.wav"])
def test_json_stays_out_of_the_sound_under_any_name_for_stdout(name: str) -> None:
    Path("link.wav").symlink_to("/dev/stdout")
    result = run(f"crossover in.wav {name} --split 1k --json")
    assert result.stdout == run("crossover in.wav - --split 1k").stdout
    assert json.loads(result.stderr)["channels"] == 4


@pytest.mark.parametrize("name", ["out.wav", "ways.svg"])
def test_json_is_not_lost_in_a_file_that_an_output_replaces(name: str) -> None:
    with Path(name).open("wb") as file:
        result = run(f"{SPLIT} --plot ways.svg --json", stdout=file)
    assert json.loads(result.stderr)["channels"] == 4


def test_the_check_of_a_configuration_stays_out_of_a_plot_on_standard_output():
    save(in_series(define("Gain", gain=-3)))
    Path("ways.svg").symlink_to("/dev/stdout")
    result = run("run c.yml --check --plot ways.svg")
    assert result.stdout.rstrip().endswith(b"</svg>")
    assert "c.yml" in result.stderr
