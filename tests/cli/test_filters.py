"""--split, --taps, --shape, --fir and --fir-format."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from command import crossover, refuse, run
from sound import (
    Samples,
    assert_close,
    assert_same,
    convolve,
    encode,
    frames_of,
    kaiser_ways,
    noise,
    response,
    write_taps,
    write_wav,
)


def test_outputs_are_ordered_by_way_then_channel(device: str) -> None:
    signal = noise(20_000, 2)
    expected = np.hstack([convolve(signal, way) for way in kaiser_ways([120, 800, 4000])])
    assert_close(crossover(signal, f"--split 120,800,4000 --device {device}"), expected)


@pytest.mark.parametrize("shape", ["kaiser", "lr2", "lr4", "lr8"])
def test_the_ways_sum_to_the_input(shape: str) -> None:
    signal = noise(5000, 3)
    output = crossover(
        signal, f"--split 100,300,1k,3k,10k --shape {shape} --length aligned", sample_format="f64"
    )
    assert_close(output.reshape(5000, 6, 3).sum(axis=1), signal, 1e-14)


@pytest.mark.parametrize("order", [2, 4, 8])
def test_linkwitz_riley_shapes_follow_their_formula(order: int) -> None:
    hertz = np.geomspace(10, 22050, 200)
    low, high = (1 / (1 + (hertz / split) ** order) for split in (300, 2000))
    ways = crossover([1], f"--split 300,2k --shape lr{order}")
    assert_close(
        np.abs(response(ways, hertz)), np.transpose([low, (1 - low) * high, (1 - low) * (1 - high)]), 1e-4
    )


@pytest.mark.parametrize(("rate", "taps"), [(8000, 8192), (48000, 8192), (88200, 16384), (192000, 32768)])
def test_default_taps_double_with_the_rate(rate: int, taps: int) -> None:
    ways = crossover([1], "--split 1k", rate=rate)
    assert len(ways) == taps
    assert_close(np.abs(response(ways, [1000], rate)), [[0.5, 0.5]], 1e-5)


@pytest.mark.parametrize("taps", [1, 2, 255, 256, 70_001])
def test_any_count_of_taps_gives_its_latency(taps: int) -> None:
    assert_close(
        crossover([1], f"--split 4k --taps {taps}").sum(axis=1, keepdims=True),
        np.arange(taps) == (taps - 1) // 2,
    )


@pytest.mark.parametrize("spelling", ["1.5k", "1.5K", "1.5kHz", "1500Hz", "1.5e3", "+1500"])
def test_spellings_of_a_frequency(spelling: str) -> None:
    assert_same(crossover([1], f"--split {spelling} --taps 255"), crossover([1], "--split=1500 --taps 255"))


@pytest.mark.parametrize(
    "design", ["--split 10", "--split 1000,1020", "--split 22040", "--split 15 --shape lr8"]
)
def test_the_advice_on_too_few_taps_silences_the_warning(design: str) -> None:
    write_wav("in.wav", [0.5])
    command = f"crossover in.wav out.wav --quiet {design}"
    advice = re.fullmatch(
        r"bandwright: warning: 8192 taps are too few .* --taps (\d+) or more\n", run(command).stderr
    )
    assert advice
    needed = int(advice[1])
    assert run(f"{command} --taps {needed}").stderr == ""
    assert "too few" in run(f"{command} --taps {needed - 1}").stderr


def test_no_count_of_taps_is_advised_that_would_be_refused() -> None:
    write_wav("in.wav", [0.5])
    warning = run("crossover in.wav out.wav --quiet --split 1e-300").stderr
    assert "move the split" in warning
    assert "--taps" not in warning


def test_a_filter_may_have_one_channel_for_each_of_the_input() -> None:
    signal, stereo, mono = noise(1000, 2), noise(40, 2, seed=2), noise(7, seed=3)
    write_wav("stereo.wav", stereo)
    output = crossover(signal, "--fir stereo.wav", mono[:, 0])
    assert_close(
        output, np.hstack([convolve(signal, stereo), convolve(signal, np.pad(mono, ((0, 33), (0, 0))))])
    )


@pytest.mark.parametrize(
    ("name", "sample_format", "option"),
    [
        ("taps.dbl", "f64", ""),
        ("taps.pcm", "f32", ""),
        ("taps.raw", "s16", "--fir-format s16"),
        ("taps.bin", "s24", "--fir-format s24"),
    ],
)
def test_headerless_coefficients(name: str, sample_format: str, option: str) -> None:
    taps = [0.5, -0.25, 0.125]
    Path(name).write_bytes(encode(frames_of(taps), sample_format))
    assert_close(crossover([1], f"--fir {name} {option}"), taps)


def test_options_may_come_before_the_files() -> None:
    write_wav("in.wav", [0.5])
    write_taps("one.txt", [1])
    run("crossover in.wav after.wav --fir one.txt --gain -3 --normalize --quiet")
    run("crossover --gain -3 --quiet --fir one.txt in.wav --normalize between.wav")
    run("crossover --fir one.txt --gain -3 --normalize -- in.wav -before.wav")
    assert (
        Path("after.wav").read_bytes() == Path("between.wav").read_bytes() == Path("-before.wav").read_bytes()
    )


@pytest.mark.parametrize(
    ("channels", "rate", "phrases"),
    [(3, 44100, ["3 channels", "has 2"]), (1, 48000, ["48000 Hz", "44100 Hz"])],
)
def test_a_filter_that_does_not_suit_the_input_is_refused(
    channels: int, rate: int, phrases: list[str]
) -> None:
    write_wav("in.wav", noise(10, 2))
    write_wav("taps.wav", noise(3, channels), rate)
    refuse("crossover in.wav out.wav --fir taps.wav", "taps.wav", *phrases)


def test_columns_without_a_header_are_read_in_order_with_a_warning() -> None:
    write_wav("in.wav", [0.5])
    np.savetxt("two.txt", noise(255, 2))
    result = run("crossover in.wav out.wav --fir two.txt --json")
    [warning] = json.loads(result.stdout)["warnings"]
    assert warning.startswith("two.txt: read 255 rows of 2 as 510 taps")
    assert warning in result.stderr


@pytest.mark.parametrize(
    ("low", "high", "delays"),
    [
        (kaiser_ways([2000], 4095)[0], kaiser_ways([2000], 255)[1], "0,1920"),
        (np.hanning(100), kaiser_ways([2000], 256)[1], "77.5,0"),
        (np.r_[np.zeros(2000), 1, 0.5], [1, -0.5], "0,2000"),
    ],
)
def test_peaks_far_apart_get_the_delay_that_lines_them_up(low: Samples, high: Samples, delays: str) -> None:
    write_wav("in.wav", [0.001])
    write_taps("low.txt", np.ravel(low))
    write_taps("high.txt", np.ravel(high))
    command = "crossover in.wav out.wav --fir low.txt --fir high.txt --quiet"
    assert f"use --delay {delays} to line them up" in run(command).stderr
    for option in (f"--delay {delays}", "--delay 0", "--mute 1"):
        assert run(f"{command} {option}").stderr == ""


def test_the_late_peak_of_a_minimum_phase_woofer_gets_no_warning() -> None:
    write_wav("in.wav", [0.001])
    time = np.arange(4000) / 200
    write_taps("low.txt", time * np.exp(-time))
    write_taps("high.txt", [1, -0.5])
    assert run("crossover in.wav out.wav --fir low.txt --fir high.txt --quiet").stderr == ""
