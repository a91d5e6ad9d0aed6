"""Pipes, and inputs too long to hold in memory."""

import contextlib
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import PATIENCE_SECONDS, crossover, run, words
from sound import (
    Samples,
    assert_close,
    assert_same,
    chunks_of,
    convolve,
    decode,
    encode,
    ffmpeg,
    kaiser_ways,
    noise,
    parse_wav,
    read_with_ffmpeg,
    wav_bytes,
    write_wav,
)

FOUR_WAYS = "--split 120,800,4000"
MINUTE = 60 * 44100


@pytest.mark.parametrize("length", ["full", "aligned"])
def test_pipes_give_what_files_give(device: str, length: str) -> None:
    options = f"{FOUR_WAYS} --length {length} --device {device}"
    expected = crossover(noise(200_001, 2), options, sample_format="s16")
    for piped in (Path("in.wav").read_bytes(), ffmpeg("-i", "in.wav", "-f", "wav", "-")):
        Path("piped.wav").write_bytes(run(f"crossover - - {options}", input=piped).stdout)
        assert_same(read_with_ffmpeg("piped.wav"), expected)


def test_one_crossover_feeds_another() -> None:
    signal = noise(50_000)
    write_wav("in.wav", signal)
    with subprocess.Popen(
        words("crossover in.wav - --split 1k --length aligned"), stdout=subprocess.PIPE
    ) as first:
        output = parse_wav(
            run("crossover - - --split 3k --length aligned", stdin=first.stdout).stdout
        ).samples
    assert_close(output.sum(axis=1, keepdims=True), signal)


def test_a_reader_that_leaves_is_an_error_and_not_a_signal() -> None:
    """The input stays open and idle, so the command must not wait for its end."""
    wav = wav_bytes(noise(20 * 44100, 2), sample_format="s16")
    pipe = subprocess.PIPE
    with subprocess.Popen(
        words(f"crossover - - {FOUR_WAYS} --threads 2"), stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
    ) as process:
        assert process.stdin
        assert process.stdout
        assert process.stderr
        process.stdout.close()
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(wav[:-4])
        assert process.wait(PATIENCE_SECONDS) == 2
        [message] = process.stderr.read().decode().splitlines()
    assert "standard output" in message


def write_silence_then(ending: Samples, frames: int) -> None:
    """16-bit stereo, as a sparse file."""
    header = bytearray(wav_bytes(ending, sample_format="s16")[:44])
    struct.pack_into("<I", header, 4, 36 + 4 * frames)
    struct.pack_into("<I", header, 40, 4 * frames)
    with Path("in.wav").open("wb") as file:
        file.write(header)
        file.seek(4 * (frames - len(ending)), os.SEEK_CUR)
        file.write(encode(ending, "s16"))


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Of a running process. Unlike getrusage, this leaves out the parent that it was forked from."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@pytest.mark.slow
@pytest.mark.parametrize("minutes", [10, 60])
def test_memory_is_bounded_however_long_the_input_and_slow_the_reader(minutes: int) -> None:
    write_silence_then(noise(1000, 2), minutes * MINUTE)
    with subprocess.Popen(words(f"crossover in.wav - {FOUR_WAYS}"), stdout=subprocess.PIPE) as process:
        assert process.stdout
        # The last second is left unread, which holds the command just short of its end.
        for _ in range(60 * minutes - 1):
            process.stdout.read(44100 * 24)
        peak = peak_megabytes(process)
        assert len(process.stdout.read()) > 44100 * 24
    assert process.returncode == 0
    assert peak < 150


@pytest.mark.slow
def test_output_past_4_gib_is_rf64_with_the_exact_count() -> None:
    ending, frames = noise(10_000, 2), 68 * MINUTE + 8191
    write_silence_then(ending, 68 * MINUTE)
    expected = np.hstack([convolve(ending, way) for way in kaiser_ways([120, 800, 4000])])
    try:
        run(f"crossover in.wav out.wav {FOUR_WAYS}")
        with Path("out.wav").open("rb") as file:
            header = file.read(4096)
            size = file.seek(-24 * len(expected), os.SEEK_END) + 24 * len(expected)
            tail = decode(file.read(), "s24", 8)
    finally:
        Path("out.wav").unlink(missing_ok=True)
    chunks = chunks_of(header)
    assert header[:4] == b"RF64"
    assert struct.unpack_from("<QQQ", chunks[b"ds64"]) == (size - 8, 24 * frames, frames)
    assert size == len(header) - len(chunks[b"data"]) + 24 * frames
    assert_close(tail, expected)
