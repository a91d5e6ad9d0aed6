"""Faults that users met in other tools, each cut down to a small input."""

from pathlib import Path

import numpy as np
import pytest
from command import crossover, refuse, run
from sound import (
    UNKNOWN_SIZE,
    assert_close,
    assert_same,
    chunk,
    convolve,
    ffmpeg,
    noise,
    read_wav,
    wav_bytes,
    write_taps,
    write_wav,
)

THREE_TAPS = [1, 0.5, 0.25]


def test_the_filter_is_not_normalised(device: str) -> None:
    assert_same(crossover([0.5], f"--device {device}", [0.25]), [0.125])


def test_taps_are_neither_reversed_nor_shifted(device: str) -> None:
    assert_close(crossover([1, 0, 0, 0], f"--device {device} --length input", THREE_TAPS), [1, 0.5, 0.25, 0])


@pytest.mark.parametrize("frames", [1, 1000, 300_007])
def test_the_tail_holds_no_stale_input(device: str, frames: int) -> None:
    signal, taps = noise(frames), noise(8192, seed=2)[:, 0] / 16
    assert_close(crossover(signal, f"--device {device}", taps), convolve(signal, taps))


def test_soft_clipping_does_not_wrap(device: str) -> None:
    output = crossover([-0.96, 1, 3], f"--device {device} --clip soft --format s24", [1])
    assert_close(output * 2**23, [-8010981, 8163004, 8388607], 1)


def test_nothing_clips_between_stages(device: str) -> None:
    quarter = 20 * np.log10(0.25)
    assert_same(crossover([0.5], f"--device {device} --gain {quarter} --format s24", [4]), [0.5])


def test_a_delay_moves_only_its_way_in_packed_24_bits(device: str) -> None:
    signal = noise(101, 2)
    output = crossover(signal, f"--device {device} --delay 0,10,0,0 --format s24", [1], [1], [1], [1])
    early, late = np.pad(signal, ((0, 10), (0, 0))), np.pad(signal, ((10, 0), (0, 0)))
    assert_same(output, np.hstack([early, late, early, early]))


def test_no_gap_comes_between_the_tracks_of_an_album(device: str) -> None:
    write_wav("1.wav", [1, 0, 0, 1])
    write_wav("2.wav", [0, 0])
    write_taps("taps.txt", [1, 0.5])
    run(f"convolve 1.wav 2.wav --out-dir out --fir taps.txt --gapless --device {device}")
    assert_close(read_wav("out/1.wav").samples, [1, 0.5, 0, 1])
    assert_close(read_wav("out/2.wav").samples, [0.5, 0])


def test_resampling_a_filter_keeps_its_level(device: str) -> None:
    low_pass = np.sinc(np.arange(-127, 128) / 8) * np.hanning(255)
    write_wav("taps.wav", low_pass / low_pass.sum(), 48000, "f64")
    write_wav("in.wav", np.ones(4000), 96000)
    run(f"convolve in.wav out.wav --fir taps.wav --resample-fir --device {device}")
    assert_close(read_wav("out.wav").samples[1900:2100], np.ones(200), 2e-6)


@pytest.mark.parametrize("place", ["before", "after"])
@pytest.mark.parametrize("text", [b"odd", b"even"])
def test_a_list_chunk_is_not_taken_for_taps(device: str, place: str, text: bytes) -> None:
    extra = chunk(b"LIST", b"INFOICMT" + len(text).to_bytes(4, "little") + text)
    before, after = (extra, b"") if place == "before" else (b"", extra)
    Path("taps.wav").write_bytes(wav_bytes(THREE_TAPS, before=before, after=after))
    assert_close(crossover([1], f"--device {device} --fir taps.wav"), THREE_TAPS)


def test_a_piped_wav_of_unknown_size_is_read_to_its_end(device: str) -> None:
    signal = noise(100_003, 2)
    write_wav("in.wav", signal, sample_format="s16")
    write_taps("one.txt", [1])
    piped = ffmpeg("-i", "in.wav", "-f", "wav", "-")
    assert piped[4:8] == UNKNOWN_SIZE.to_bytes(4, "little")
    run(f"crossover - out.wav --fir one.txt --device {device}", input=piped)
    assert_same(read_wav("out.wav").samples, signal)


@pytest.mark.parametrize("poison", [np.nan, np.inf])
def test_a_sample_that_is_not_finite_is_named(device: str, poison: float) -> None:
    signal = noise(1000, 2)
    signal[100, 1] = poison
    write_wav("in.wav", signal)
    refuse(f"crossover in.wav out.wav --split 1k --device {device}", "in.wav", "frame 100")


def test_the_numbers_in_a_rew_header_are_not_taps(device: str) -> None:
    Path("rew.txt").write_text(
        "* Impulse Response data saved by REW\n"
        "* IR is not normalised\n"
        "0.75 // Peak value before normalisation\n"
        "1 // Peak index\n"
        "3 // Response length\n"
        "2.0833333333333333E-5 // Sample interval (seconds)\n"
        "-2.0833333333333333E-5 // Start time (seconds)\n"
        "* Data start\n"
        "0.25\n0.75\n-0.125\n"
    )
    assert_close(crossover([1], f"--device {device} --fir rew.txt", rate=48000), [0.25, 0.75, -0.125])


def test_a_silent_channel_stays_exactly_silent(device: str) -> None:
    output = crossover(noise(30_000, 2) * [1, 0], f"--device {device} --split 120,800")
    assert np.abs(output[:, 0::2]).max(axis=0).min() > 0.01
    assert not output[:, 1::2].any()
