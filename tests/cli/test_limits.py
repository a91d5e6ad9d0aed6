"""What the limits allow works. What is past them, or past the memory, is refused before memory is used."""

import os
import resource
from pathlib import Path

import numpy as np
import pytest
from command import attempt, megabytes_to_run, refuse, run
from sound import noise, read_wav, write_wav

GIBIBYTE = 1 << 30
GAIN = "filters: {one: {type: Gain, parameters: {gain: 0}}}\n"


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 * GIBIBYTE, 2 * GIBIBYTE))


def skip_if_sanitized():
    if attempt("--version", preexec_fn=limit_memory).status != 0:
        pytest.skip("a sanitized program takes memory and addresses of its own")


def refuse_early(arguments, *phrases):
    skip_if_sanitized()
    refuse(arguments, *phrases, preexec_fn=limit_memory)
    assert megabytes_to_run(arguments, status=2, preexec_fn=limit_memory) * 1e6 < GIBIBYTE / 8


def test_256_channels_become_1024():
    signal = noise(3000, 256)
    write_wav("in.wav", signal)
    run("crossover in.wav out.wav --split 500,2k,8k --taps 2047 --length aligned")
    ways = read_wav("out.wav").samples.reshape(3000, 4, 256)
    assert np.abs(ways.sum(axis=1) - signal).max() < 1e-5


def test_a_batch_reuses_one_files_buffers_for_the_next():
    skip_if_sanitized()
    write_wav("hall.wav", noise(44100, 2) / 1000)
    Path("in").mkdir()
    megabytes = []
    for numbers in (range(4), range(4, 200)):
        for number in numbers:
            os.link("hall.wav", f"in/{number}.wav")
        options = "--fir hall.wav --threads 2 --device cpu --quiet"
        megabytes.append(megabytes_to_run(f"convolve in --out-dir out{len(numbers)} {options}"))
    assert megabytes[1] < 1.5 * megabytes[0]


@pytest.mark.slow
def test_a_filter_of_2_to_the_24_taps():
    taps = np.zeros(1 << 24, np.float32)
    taps[[0, -1]] = 0.5, 0.25
    taps.tofile("taps.f32")
    write_wav("in.wav", [1.0, -1.0])
    run("convolve in.wav out.wav --fir taps.f32")
    assert np.abs(read_wav("out.wav").samples[:, 0] - np.convolve(taps, [1, -1])).max() < 1e-6


@pytest.mark.slow
def test_a_configuration_of_16_mb():
    values = ", ".join(["0.0000009536743164"] * 800_000)
    Path("big.yml").write_text(
        f"filters: {{long: {{type: Conv, parameters: {{type: Values, values: [{values}]}}}}}}\n"
        "pipeline: [{type: Filter, channels: [0], names: [long]}]\n"
    )
    assert Path("big.yml").stat().st_size > 16e6
    write_wav("in.wav", [1.0])
    run("run big.yml in.wav out.wav")
    assert read_wav("out.wav").samples[:, 0] == pytest.approx(np.full(800_000, 2**-20), rel=1e-4)


def test_many_merges_take_no_quadratic_time():
    keys = "".join(f"  k{index}: 0\n" for index in range(30_000))
    Path("merges.yml").write_text(f"a: &a {{}}\nb:\n{keys}  <<: [{', '.join(['*a'] * 100_000)}]\n")
    refuse("run merges.yml --check", "merges.yml")


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        (GAIN + "#" * (1 << 24), "over 16 MiB"),
        ("title: " + "[" * 100_000, "nest over 32 deep"),
        (
            "a0: &a0 [0, 0]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(25)),
            "the aliases repeat over",
        ),
        ("devices: {samplerate: 48000, capture: {channels: 4097}}", "4096"),
        (GAIN + "pipeline:\n" + "- {type: Filter, names: [one]}\n" * 10_001, "10000"),
    ],
    ids=["size", "depth", "aliases", "channels", "steps"],
)
def test_a_configuration_past_a_limit(text, phrase):
    Path("past.yml").write_text(text)
    refuse_early("run past.yml --check", "past.yml", phrase)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("crossover --split 1k --taps 16777217", "16777216"),
        (
            f"crossover --taps 16777216 --split {','.join(map(str, range(100, 4100, 100)))}",
            "a crossover of 41 ways",
        ),
        ("crossover --split 1k,2k --taps 16777216", "a crossover of 3 ways, with 50331648 taps, needs"),
        ("crossover --split 1k --delay 16777217", "16777216"),
        ("crossover --split 1k --delay 16000000", "filtering 256 channels into 512"),
        ("convolve --fir long.f32", "filtering 256 channels into 256"),
    ],
    ids=["taps", "ways", "long ways", "delay", "delays", "channels"],
)
def test_sound_past_a_limit_or_the_memory(arguments, phrase):
    write_wav("in.wav", noise(10, 256))
    np.ones(1 << 20, np.float32).tofile("long.f32")
    refuse_early(f"{arguments} in.wav out.wav --quiet", phrase)


@pytest.mark.parametrize(
    ("name", "size", "phrase"),
    [
        ("taps.f32", 4 << 27, "with 134217728 taps, needs 8.0 GiB"),
        ("taps.f32", (4 << 27) + 4, "more than 134217728 taps"),
        ("taps.txt", GIBIBYTE + 1, "is over 1 GiB"),
    ],
)
def test_a_filter_past_a_limit_or_the_memory(name, size, phrase, tmp_path_factory):
    write_wav("in.wav", [1.0])
    holes = tmp_path_factory.mktemp("sparse") / name
    holes.touch()
    os.truncate(holes, size)
    refuse_early(f"convolve in.wav out.wav --fir {holes}", name, phrase)


def test_a_transform_of_32_axes_and_of_33():
    for axes in [32, 33]:
        with Path(f"{axes}.npy").open("wb") as file:
            header = {"descr": "<f4", "fortran_order": False, "shape": (1,) * axes}
            np.lib.format.write_array_header_1_0(file, header)
            file.write(np.float32(3).tobytes())
    run("fft 32.npy out.npy")
    assert np.load("out.npy").item() == 3
    refuse("fft 33.npy out.npy", "1 to 32 axes")


@pytest.mark.parametrize(
    "command", ["filter --blur 30", "sobel --format f64", "spectrum", "deconvolve --psf psf.npy", "fft"]
)
def test_a_picture_past_the_memory(command, tmp_path_factory):
    np.save("psf.npy", np.ones((3, 3), np.float32))
    holes = tmp_path_factory.mktemp("sparse") / "in.npy"
    np.lib.format.open_memmap(holes, "w+", np.uint8, (24000, 24000))
    refuse_early(f"{command} {holes} out.npy", "in.npy", "of memory, but", "has 2.0 GiB")


def test_a_transform_past_the_memory():
    refuse_early("check --log2 29", "of memory, but", "has 2.0 GiB")
