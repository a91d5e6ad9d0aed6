"""--gain, --delay, --invert, --mute and --length."""

import numpy as np
import pytest
from command import crossover
from sound import assert_close, assert_same, noise, response


@pytest.mark.parametrize(
    ("option", "decibels"),
    [
        ("--gain -3,0", [-3, 0]),
        ("--gain=-3,-6", [-3, -6]),
        ("--gain -.5", [-0.5, -0.5]),
        ("--gain '+2dB, -1'", [2, -1]),
    ],
)
def test_gains(option: str, decibels: list[float]) -> None:
    assert_close(crossover([0.5], option, [1], [1]), [0.5 * 10 ** (np.array(decibels) / 20)])


def test_inverting_and_muting_count_ways_from_one() -> None:
    signal = noise(3000, 2)
    plain = crossover(signal, "--split 300,1k,3k")
    changed = crossover(signal, "--split 300,1k,3k --invert 1,4,4 --mute 2")
    assert_close(changed, plain * np.repeat([-1, 0, 1, -1], 2))
    assert not changed[:, 2:4].any()


def test_every_way_may_be_muted() -> None:
    assert_same(crossover(noise(100), "--split 4k --taps 255 --mute 1,2"), np.zeros((354, 2)))


@pytest.mark.parametrize(
    ("delay", "frames"), [("12", 12), ("0.25ms", 12), ("85.75mm", 12), ("4.1875ms", 201), ("2e5", 200_000)]
)
def test_whole_delays_are_exact_in_any_unit(delay: str, frames: int) -> None:
    signal = noise(500)
    assert_same(crossover(signal, f"--delay {delay}", [1], rate=48000), np.pad(signal, ((frames, 0), (0, 0))))


@pytest.mark.parametrize("delay", [0.5, 10.3, 62.9, 100.01])
def test_a_fractional_delay_is_honoured_and_moves_no_other_way(delay: float) -> None:
    impulse = np.arange(400) == 100
    output = crossover(impulse, f"--delay 0,{delay} --length input", [1], [1])
    assert_same(output[:, :1], impulse)
    hertz = np.linspace(0, 20_000, 100)
    ideal = np.exp(-2j * np.pi * hertz / 44100 * (100 + delay))
    assert np.abs(response(output, hertz)[:, 1] - ideal).max() < 2e-6


def test_the_full_length_has_the_longest_taps_and_the_longest_delay_rounded_up() -> None:
    assert len(crossover(noise(100), "--delay 0,7.2 --length full", [1, 0, 0, 0, 1], [1])) == 100 + 4 + 8


@pytest.mark.parametrize("frames", [2, 100])
@pytest.mark.parametrize("others", ["--delay 0", "--delay 5,1", "--delay 0.5,0", "--mute 2"])
def test_aligned_removes_the_earliest_peak_whatever_the_delays(frames: int, others: str) -> None:
    firs = [0, 0, 0, 0, 0, 1], [0.1, 0, 0, -0.9, 0.5]
    signal = noise(frames)
    full = crossover(signal, others, *firs)
    assert_close(crossover(signal, f"{others} --length aligned", *firs), full[3 : 3 + frames])
    assert_close(crossover(signal, f"{others} --length input", *firs), full[:frames])
