"""The keys of every --json report, and the types of their values."""

import json
import wave

import numpy as np
import pytest
from pinned import assert_pinned
from program import attempt, commands

CONFIGURATION = """\
filters: {room: {type: Conv, parameters: {type: Wav, filename: room.wav}}}
pipeline: [{type: Filter, names: [room]}]
"""
SILENT_CARD = "{ type null }"

# The jobs clip, and the batches skip one file and fail on another, so that no list is empty.
LOUD = "--resample-fir --gain 40 --format s16"
SOUND = {
    "crossover": f"--fir room.wav {LOUD}",
    "convolve": f"--fir room.wav {LOUD}",
    "run": f"room.yml {LOUD}",
}
SOUND_MODES = {
    "single": "in.wav out.wav",
    "single --normalize": "in.wav out.wav --normalize=6",
    "single --explain": "in.wav out.wav --explain",
    "batch": "sounds --out-dir out",
    "batch --normalize": "sounds --out-dir out --normalize=6",
    "batch --explain": "sounds --out-dir out --explain",
    "live": "in.wav play:",
    "live --explain": "in.wav play: --explain",
}
IMAGES = {
    "filter": "--format u8",
    "sobel": "--format u8",
    "deconvolve": "--format u8 --psf psf.npy --iterations 1",
    "spectrum": "",
}
IMAGE_MODES = {
    "single": "in.npy out.npy",
    "single --explain": "in.npy out.npy --explain",
    "batch": "pictures --out-dir out",
    "batch --explain": "pictures --out-dir out --explain",
}
JOBS = {
    **{
        (command, mode): f"{options} {files}"
        for kind, modes in ((SOUND, SOUND_MODES), (IMAGES, IMAGE_MODES))
        for command, options in kind.items()
        for mode, files in modes.items()
    },
    ("crossover", "single --split"): "in.wav out.wav --split 1k",
    ("convolve", "silent filter"): "in.wav out.wav --fir silence.txt",
    ("run", "--check"): "room.yml --check --resample-fir",
    ("filter", "single --notch auto"): "in.npy out.npy --notch auto",
    ("filter", "batch --notch auto"): "pictures --out-dir out --notch auto",
    ("spectrum", "single --peaks"): "in.npy --peaks",
    ("spectrum", "single --peaks --explain"): "in.npy --peaks --explain",
    ("spectrum", "batch --peaks"): "pictures --out-dir out --peaks",
    ("fft", "single"): "in.npy out.npy",
    ("fft", "single --explain"): "in.npy out.npy --explain",
    ("check", "single"): "--size 100",
    ("check", "single --explain"): "--size 100 --explain",
    ("compare", "single"): "in.npy in.npy",
    ("compare", "single --explain"): "in.npy in.npy --explain",
    ("compare", "other shapes"): "in.npy psf.npy",
    ("devices", "no sound card"): "",
    ("devices", "a sound card"): "",
    ("devices", "--device"): "--device cpu",
}
TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
}


def write_sound(path, rate):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.full(100, 8000, "<i2").tobytes())


@pytest.fixture
def folder(tmp_path):
    y, x = np.indices((64, 64))
    striped = 1000 + 500 * np.cos(1.3 * x + 0.7 * y) + np.random.default_rng(1).random((64, 64))
    for batch, extension in (("sounds", "wav"), ("pictures", "npy")):
        (tmp_path / batch).mkdir()
        for name in ("notes.txt", f"bad.{extension}"):
            (tmp_path / batch / name).write_text("Only some notes, which are long enough to tell.")
    for name in ("in.npy", "pictures/in.npy"):
        np.save(tmp_path / name, striped)
    np.save(tmp_path / "psf.npy", np.outer([1, 2, 1], [1, 2, 1]))
    for name, rate in (("in.wav", 44100), ("sounds/in.wav", 44100), ("room.wav", 32000)):
        write_sound(tmp_path / name, rate)
    (tmp_path / "silence.txt").write_text("0\n")
    (tmp_path / "room.yml").write_text(CONFIGURATION)
    return tmp_path


def paths_in(value, path):
    # A peak's figures lose their decimal point whenever they happen to be whole.
    kind = float if type(value) is int and "noise_peaks" in path else type(value)
    if path:
        yield f"{path} {TYPES[kind]}"
    if kind is dict:
        for key, member in value.items():
            yield from paths_in(member, f"{path}.{key}")
    if kind is list:
        for item in value:
            yield from paths_in(item, f"{path}[]")


def entries_of(folder, command, mode, arguments):
    card = {"card": SILENT_CARD} if "play:" in arguments or mode == "a sound card" else {}
    result = attempt(folder, command, *arguments.split(), "--json", **card)
    assert result.stdout, f"{command} {arguments} gave no report: {result.stderr}"
    return [f"{command} ({mode}) {path}" for path in paths_in(json.loads(result.stdout), "")]


def test_reports(folder):
    entries = [entry for job, arguments in JOBS.items() for entry in entries_of(folder, *job, arguments)]
    assert_pinned("reports.txt", entries)


def test_every_command_has_a_job(tmp_path):
    assert {command for command, _ in JOBS} == set(commands(tmp_path)), "add the new command's modes to JOBS"
