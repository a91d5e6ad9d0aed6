"""How `convolve` connects channels, and what it writes."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from command import refuse, run
from sound import (
    Samples,
    assert_close,
    assert_same,
    channel_mask,
    convolve,
    ffmpeg,
    noise,
    read_wav,
    read_with_ffmpeg,
    write_taps,
    write_wav,
)


def convolved(signal: Samples, taps: Samples, options: str = "") -> Samples:
    write_wav("in.wav", signal)
    write_wav("taps.wav", taps)
    run(f"convolve in.wav out.wav --fir taps.wav {options}")
    return read_wav("out.wav").samples


@pytest.mark.parametrize(("inputs", "filters"), [(1, 1), (3, 1), (2, 2), (1, 4)])
def test_one_channel_serves_all_equal_counts_pair_up_and_mono_fans_out(inputs: int, filters: int) -> None:
    signal, taps = noise(5000, inputs), noise(300, filters, seed=2)
    assert_close(convolved(signal, taps), convolve(signal, taps))


@pytest.mark.parametrize(("inputs", "outputs"), [(2, 2), (2, 1), (3, 2), (1, 3)])
def test_a_matrix_is_input_major(inputs: int, outputs: int) -> None:
    signal, taps = noise(5000, inputs), noise(300, inputs * outputs, seed=2)
    expected = sum(convolve(signal[:, [i]], taps[:, i * outputs : (i + 1) * outputs]) for i in range(inputs))
    assert_close(convolved(signal, taps, "--matrix"), expected, 2e-6)


@pytest.mark.parametrize(
    ("inputs", "filters", "option", "remedy"),
    [(2, 4, "", "use --matrix"), (3, 2, "", "one per input channel"), (2, 3, "--matrix", "each pair")],
)
def test_channels_that_fit_no_rule(inputs: int, filters: int, option: str, remedy: str) -> None:
    write_wav("in.wav", noise(10, inputs))
    write_wav("taps.wav", noise(10, filters))
    refuse(f"convolve in.wav out.wav --fir taps.wav {option}", "taps.wav", "in.wav", remedy)


@pytest.mark.parametrize(
    ("options", "phrase"), [("", "give --fir"), ("--fir a.wav --fir b.wav", "give it once")]
)
def test_there_is_one_filter(options: str, phrase: str) -> None:
    refuse(f"convolve in.wav out.wav {options}", phrase)


@pytest.mark.parametrize(
    ("length", "frames"), [("full", slice(7)), ("input", slice(4)), ("aligned", slice(1, 5))]
)
def test_lengths_and_gain(length: str, frames: slice) -> None:
    signal, taps = noise(4, 2), np.array([[0, 0.25], [0.5, 1], [0, 0], [1, 0.5]])
    output = convolved(signal, taps, f"--length {length} --gain -20")
    assert_close(output, convolve(signal, taps)[frames] / 10)


@pytest.mark.parametrize(
    ("given", "written"), [("s16", "f32"), ("s24", "f32"), ("s32", "s32"), ("f64", "f64")]
)
def test_the_default_format_has_room_for_a_hall(given: str, written: str) -> None:
    write_wav("in.wav", [0.5], sample_format=given)
    write_taps("taps.txt", [16 if written.startswith("f") else 1])
    assert "warning" not in run("convolve in.wav out.wav --fir taps.txt").stderr
    assert read_wav("out.wav").format == written
    assert_same(read_wav("out.wav").samples, [8 if written.startswith("f") else 0.5])


def test_a_filter_of_a_million_taps() -> None:
    signal, taps = noise(3000), noise(1 << 20, seed=2) / 16
    assert_close(convolved(signal, taps), convolve(signal, taps))


def write_with_layout(path: str, layout: str, channels: int) -> None:
    write_wav("plain.wav", noise(100, channels), sample_format="s16")
    ffmpeg(
        "-i",
        "plain.wav",
        "-af",
        f"channelmap=map={'|'.join(map(str, range(channels)))}:channel_layout={layout}",
        path,
    )


@pytest.mark.parametrize("given", ["in.wav", "in.flac"])
@pytest.mark.parametrize("between", ["between.wav", "between.flac"])
@pytest.mark.parametrize(("layout", "mask"), [("5.1", 0x3F), ("5.1(side)", 0x60F), ("FC+LFE", 0xC)])
def test_the_channel_mask_is_kept(given: str, between: str, layout: str, mask: int) -> None:
    write_with_layout(given, layout, mask.bit_count())
    write_taps("one.txt", [1])
    assert "warning" not in run(f"convolve {given} {between} --fir one.txt --format s16").stderr
    run(f"convolve {between} out.wav --fir one.txt")
    assert channel_mask("out.wav") == mask


@pytest.mark.parametrize("command", ["crossover --fir one.txt", "convolve --fir six.wav --matrix"])
def test_other_channels_get_no_mask(command: str) -> None:
    write_with_layout("in.wav", "5.1", 6)
    write_taps("one.txt", [1])
    write_wav("six.wav", noise(1, 6))
    run(f"{command} in.wav out.wav")
    assert channel_mask("out.wav") == 0


def test_the_saved_filter_has_the_gain() -> None:
    taps = noise(300, 2)
    convolved(noise(10, 2), taps, "--gain -20 --save-fir saved --plot filter.svg")
    assert_close(read_wav("saved/way1.wav").samples, taps / 10)
    assert "taps.wav" in Path("filter.svg").read_text()


def test_the_examples_run() -> None:
    Path("album").mkdir()
    for name, channels in [("dry", 2), ("hall", 2), ("true-stereo", 4), ("correction", 1), ("album/1", 2)]:
        write_wav(f"{name}.wav", noise(100, channels))
    ffmpeg("-i", "dry.wav", "music.flac")
    examples = run("convolve --help").stdout.decode().split("Examples:")[1].strip().splitlines()
    assert len(examples) >= 3
    for example in examples:
        assert json.loads(run(shlex.join(example.split()[1:]) + " --json").stdout)["peaks"]


@pytest.mark.parametrize("layout", ["3.0", "quad", "5.0", "5.1", "6.1", "7.1"])
@pytest.mark.parametrize("codec", ["libvorbis", "libopus", "libopus -mapping_family 255"])
def test_surround_sound_in_ogg_keeps_its_loudspeakers(layout: str, codec: str) -> None:
    channels = 4 if layout == "quad" else int(layout[0]) + int(layout[2])
    tones = "|".join(f"sin(400*t)*{channel + 1}/10" for channel in range(channels))
    ffmpeg("-f", "lavfi", "-i", f"aevalsrc={tones}:c={layout}:d=0.5", "-c:a", *codec.split(), "in.ogg")
    write_taps("taps.txt", [1])
    run("convolve in.ogg out.wav --fir taps.txt")
    levels = read_wav("out.wav").samples.std(axis=0)
    np.testing.assert_allclose(levels, read_with_ffmpeg("in.ogg").std(axis=0), atol=0.01)
    assert bool(channel_mask("out.wav")) == ("255" not in codec)
