import numpy as np
import pytest
from places import assert_close, noise
from scipy.io import wavfile

from bandwright import crossover


def test_the_ways_sum_to_a_delay(place):
    x = noise((2, 20000))
    ways = place.call(crossover, x, rate=44100, split=[120, 800])
    assert ways.shape == (3, 2, 20000 + 8191)
    assert_close(ways.sum(axis=0), np.pad(x, ((0, 0), (4095, 4096))), np.float32)


def test_each_tone_goes_its_own_way():
    tones = np.sin(2 * np.pi * np.outer([50, 400, 5000], np.arange(44100) / 44100))
    ways = crossover(tones.sum(axis=0), 44100, ["120", "0.8k"], length="aligned")
    assert np.abs(ways - tones)[:, 5000:-5000].max() < 3e-6


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"shape": "lr4", "taps": 4001, "length": "input"},
        {"gain": "-3,0,2", "delay": "0,0.25ms,86mm", "invert": 2},
        {"delay": 12.5, "mute": 1, "length": "aligned"},
    ],
)
@pytest.mark.filterwarnings("ignore::scipy.io.wavfile.WavFileWarning")
def test_the_result_is_the_commands(command, tmp_path, options):
    x = noise((9000, 2)) / 10
    wavfile.write(tmp_path / "in.wav", 48000, x)
    command(
        "crossover in.wav out.wav --split 300,2k "
        + " ".join(f"--{name} {value}" for name, value in options.items())
    )
    expected = wavfile.read(tmp_path / "out.wav")[1].reshape(-1, 3, 2).swapaxes(0, 1)
    assert_close(crossover(x, 48000, "300,2k", axis=0, **options), expected, np.float32)


def test_too_few_taps_give_a_warning_each_time():
    for _ in range(2):
        with pytest.warns(UserWarning, match="split at 15 Hz; use taps=12973"):
            crossover(noise(10), 44100, 15)


def test_empty_sound():
    assert crossover(np.zeros((2, 0)), 44100, 800).shape == (2, 2, 0)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"split": 30000}, ValueError, "30000"),
        ({"split": [800, 120]}, ValueError, "rising"),
        ({"split": []}, ValueError, "split"),
        ({"split": "loud"}, ValueError, "split must be a number"),
        ({"split": None}, TypeError, "split must be a number"),
        ({"rate": 0}, ValueError, "rate"),
        ({"gain": [0, 0, 0]}, ValueError, "3 values for 2 ways"),
        ({"delay": -1}, ValueError, "negative"),
        ({"mute": 0}, ValueError, "mute must be from 1 to 2"),
        ({"mute": [True, True]}, TypeError, "must be an integer"),
        ({"taps": 0}, ValueError, "taps"),
        ({"shape": "lr3"}, ValueError, "'lr4'"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        crossover(noise(10), **{"rate": 44100, "split": 800} | options)
