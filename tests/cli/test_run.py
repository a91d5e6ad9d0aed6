"""The run command."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from camilla import (
    Settings,
    biquad,
    define,
    devices,
    expected,
    in_series,
    relative_errors,
    save,
    side_by_side,
    through,
)
from command import refuse, run
from scipy import signal
from sound import assert_close, assert_same, convolve, noise, read_wav, write_taps, write_wav

FIVE_POINTS = {
    letter + point: value
    for point, hertz, gain in [
        ("ls", 150, 2),
        ("p1", 400, -3),
        ("p2", 900, 4),
        ("p3", 3e3, -5),
        ("hs", 8e3, 6),
    ]
    for letter, value in [("f", hertz), ("g", gain), ("q", 0.6 + hertz / 1e4)]
}
BIQUADS: list[Settings] = [
    {"type": "Free", "a1": -1.2, "a2": 0.5, "b0": 0.3, "b1": -0.2, "b2": 0.1},
    *({"type": kind, "freq": 700, "q": 1.3} for kind in ("Highpass", "Lowpass")),
    *({"type": kind, "freq": 700} for kind in ("HighpassFO", "LowpassFO", "AllpassFO")),
    *({"type": "Peaking", "freq": 9000, "gain": -7, width: 1.5} for width in ("q", "bandwidth")),
    *(
        {"type": kind, "freq": 2000, "gain": 9, **steepness}
        for kind in ("Highshelf", "Lowshelf")
        for steepness in ({"q": 0.9}, {"slope": 7})
    ),
    *({"type": kind, "freq": 2000, "gain": -9} for kind in ("HighshelfFO", "LowshelfFO")),
    *(
        {"type": kind, "freq": 12000, width: 0.8}
        for kind in ("Notch", "Bandpass", "Allpass")
        for width in ("q", "bandwidth")
    ),
    *(
        {"type": "GeneralNotch", "freq_p": 3000, "freq_z": 8000, "q_p": 2, "normalize_at_dc": at_dc}
        for at_dc in (None, True)
    ),
    {"type": "LinkwitzTransform", "freq_act": 900, "q_act": 1.2, "freq_target": 300, "q_target": 0.7},
]
COMBOS: list[Settings] = [
    *(
        {"type": family + side, "freq": 1500, "order": order}
        for family, orders in [("Butterworth", (1, 2, 5, 8)), ("LinkwitzRiley", (2, 4, 6, 12))]
        for order in orders
        for side in ("Highpass", "Lowpass")
    ),
    {"type": "Tilt", "gain": 8},
    {"type": "FivePointPeq", **FIVE_POINTS},
    {"type": "GraphicEqualizer", "gains": [3, -2, 0, 5]},
    {"type": "GraphicEqualizer", "gains": [3, -2, 1], "freq_min": 200, "freq_max": 5000},
]


def gain(factor: float) -> Settings:
    return define("Gain", gain=factor, scale="linear")


def taps(*values: float) -> Settings:
    return define("Conv", type="Values", values=list(values))


@pytest.mark.parametrize(("sample_format", "bound"), [("f32", 1e-6), ("f64", 1e-12)])
def test_every_biquad_and_combo_matches_scipy(sample_format: str, bound: float) -> None:
    filters = [define("Biquad", **p) for p in BIQUADS] + [define("BiquadCombo", **p) for p in COMBOS]
    configuration = side_by_side({f"f{index}": entry for index, entry in enumerate(filters)})
    sound = noise(20000)
    actual = through(configuration, sound, sample_format=sample_format)
    errors = relative_errors(actual, expected(configuration, sound, len(actual)))
    assert errors.max() < bound, filters[errors.argmax()]


def test_nothing_clips_between_stages(device: str) -> None:
    actual = through(in_series(gain(4), gain(0.25)), [0.5], f"--device {device}", sample_format="s16")
    assert_same(actual, [0.5])


def test_a_delay_moves_only_its_channel_of_packed_24_bit_output(device: str) -> None:
    configuration = in_series(define("Delay", delay=10, unit="samples"))
    configuration["pipeline"][0]["channels"] = [1]
    sound = noise(1000, 4)
    right = np.pad(sound, ((0, 10), (0, 0)))
    right[:, 1] = np.roll(right[:, 1], 10)
    assert_same(through(configuration, sound, f"--device {device}", sample_format="s16"), right)
    assert read_wav("out.wav").format == "s24"


def test_taps_are_neither_normalised_nor_reversed(device: str) -> None:
    assert_same(through(in_series(taps(0.25)), [0.5], f"--device {device}"), [0.125])
    actual = through(in_series(taps(1, 0.5, 0.25)), [1, 0, 0, 0], f"--length input --device {device}")
    assert_close(actual, [1, 0.5, 0.25, 0])


def test_a_limiter_acts_at_its_place_and_gain_comes_after_it(device: str) -> None:
    configuration = in_series(gain(4), define("Limiter", clip_limit=0), taps(0.5, 0.25))
    assert_close(through(configuration, [0.5, -0.125], f"--device {device}"), [0.5, 0, -0.125])
    configuration = in_series(define("Limiter", clip_limit=0, soft_clip=True))
    actual = through(configuration, [0.75, -2], f"--gain -20 --device {device}")
    assert_close(actual, [0.06875, -0.1])


def test_a_gapless_album_carries_each_tail_into_the_next_track(device: str) -> None:
    save(in_series(taps(1, 0.5), define("Limiter", clip_limit=0), gain(0.5)))
    write_wav("1.wav", [1, 0, 0, 1.5])
    write_wav("2.wav", [0, 0])
    run(f"run c.yml 1.wav 2.wav --out-dir out --gapless --device {device}")
    assert_close(read_wav("out/1.wav").samples, [0.5, 0.25, 0, 0.5])
    assert_close(read_wav("out/2.wav").samples, [0.375, 0])


def test_a_batch_has_filters_for_each_inputs_rate() -> None:
    save(in_series(define("Delay", delay=1)))
    for rate in (8000, 16000):
        write_wav(f"{rate}.wav", [1.0], rate)
    run("run c.yml 8000.wav 16000.wav --out-dir out")
    for rate in (8000, 16000):
        assert_same(read_wav(f"out/{rate}.wav").samples, [0] * (rate // 1000) + [1])


def test_the_three_lengths() -> None:
    configuration = in_series(taps(0.25, 1, 0.5), define("Delay", delay=2, unit="samples"))
    sound = [1, 0, 0, 0]
    assert_close(through(configuration, sound), [0, 0, 0.25, 1, 0.5, 0, 0, 0])
    assert_close(through(configuration, sound, "--length input"), [0, 0, 0.25, 1])
    assert_close(through(configuration, sound, "--length aligned"), [0, 0.25, 1, 0.5])


def test_a_way_that_is_only_delayed_does_not_hide_the_latency_of_a_filter() -> None:
    configuration = side_by_side(
        {"fir": taps(0, 0.25, 1, 0.25), "late": define("Delay", delay=2, unit="samples")}
    )
    assert_close(through(configuration, [1, 0, 0], "--length aligned"), [[1, 1], [0.25, 0], [0, 0]])


def test_a_recursive_tail_ends_160_decibels_down() -> None:
    actual = through(in_series(define("DiffEq", a=[1, -0.9], b=[0.1])), [1.0], sample_format="f64")
    # That is the sum of all that is cut off.
    assert 1e-9 < 0.9 ** len(actual) < 1e-8
    assert_close(actual, 0.1 * 0.9 ** np.arange(len(actual)), 1e-16)


def test_a_difference_equation_is_divided_by_its_first_coefficient() -> None:
    save(in_series(define("DiffEq", a=[2, -1], b=None)))
    write_wav("in.wav", [1, 0, 0])
    assert "divided by a0" in run("run c.yml in.wav out.wav --length input").stderr
    assert_close(read_wav("out.wav").samples, [0.5, 0.25, 0.125])


def test_loudness_boosts_only_below_its_reference_level() -> None:
    sound = noise(5000)
    assert_same(through(in_series(define("Loudness", reference_level=0)), sound), sound)
    loudness = define("Loudness", reference_level=10, low_boost=8, attenuate_mid=True)
    shelves = [("Lowshelf", 70, 4), ("Highshelf", 3500, 5)]
    sections = [biquad({"type": t, "freq": f, "gain": g, "slope": 12}, 44100) for t, f, g in shelves]
    right = signal.sosfilt(sections, sound, axis=0) * 10 ** (-5 / 20)
    assert_close(through(in_series(loudness), sound, "--length input"), right)


def test_dither_is_added_once_and_after_the_gain(device: str) -> None:
    sound = noise(20000, 2) * 0.77
    options = f"--format s16 --gain -6 --device {device}"

    def error(**dither: object) -> np.ndarray:
        actual = through(in_series(define("Dither", bits=16, **dither)), sound, options)
        return (actual - sound * 10 ** (-6 / 20)) * 32768

    assert np.abs(error(type="None")).max() < 0.501
    # Rounding adds a variance of 1/12, and TPDF 1/6.
    assert error(type="Flat", amplitude=2).var() == pytest.approx(0.25, rel=0.05)
    coarse = through(in_series(define("Dither", type="Highpass", bits=8)), sound, f"--device {device}") * 128
    assert_same(coarse, np.round(coarse))


TPDF = define("Dither", type="Flat", bits=16, amplitude=2)


def test_normalising_comes_before_the_last_dither(device: str) -> None:
    sound = noise(20000, 2) / 100
    louder = sound / np.abs(sound).max() * 10 ** (-1 / 20)
    write_wav("in.wav", sound)
    for dither, is_kept in [(TPDF, True), (define("Dither", type="None", bits=8), False)]:
        save(in_series(dither))
        told = run(f"run c.yml in.wav out.wav --format s16 --normalize --device {device}").stderr
        assert ("last Dither" not in told) == is_kept
        assert ((read_wav("out.wav").samples - louder) * 32768).std() == pytest.approx(0.5, rel=0.03)


def test_an_output_without_a_dither_keeps_the_default_one(device: str) -> None:
    ways = {"own": TPDF, "plain": gain(1), "rounded": define("Dither", type="None", bits=16)}
    options = f"--format s16 --device {device}"
    steps = through(side_by_side(ways), np.zeros(20000), options) * 32768
    assert steps.std(axis=0) == pytest.approx([0.5, 0.5, 0], rel=0.03)
    assert abs(np.corrcoef(steps[:, 0], steps[:, 1])[0, 1]) < 0.03
    steps = through(side_by_side(ways), np.zeros(20000), f"{options} --dither none") * 32768
    assert steps.std(axis=0) == pytest.approx([0.5, 0, 0], rel=0.03)


@pytest.mark.parametrize(
    ("filters", "option"), [([TPDF, TPDF], ""), ([TPDF, gain(-1), TPDF], ""), ([TPDF], "--dither tpdf")]
)
def test_dithers_in_series_are_independent(device: str, filters: list[Settings], option: str) -> None:
    actual = through(in_series(*filters), np.zeros(20000), f"--format s16 {option} --device {device}")
    assert actual.std() * 32768 == pytest.approx(0.5**0.5, rel=0.03)


@pytest.mark.parametrize("output", ["out.wav", "--out-dir out"])
def test_a_gain_that_lifts_a_limiter_is_warned_of(output: str) -> None:
    def warnings(options: str) -> list[str]:
        result = run(f"run c.yml in.wav {output} --json {options}")
        found = json.loads(result.stdout)["warnings"]
        assert result.stderr.count("Limiter, and") == len(found)
        return found

    write_wav("in.wav", [0.5, -0.5])
    save(in_series(define("Limiter", clip_limit=-40)))
    for options, lift in [("--gain 6", 6), ("--normalize", 39), ("--gain 6 --normalize=-30", 10)]:
        assert f"raises its limit by {lift} dB" in warnings(options)[0]
    for options in ("", "--gain -6", "--normalize=-40", "--gain 6 --normalize=-50"):
        assert not warnings(options)
    save(in_series(gain(0.01)))
    assert not warnings("--gain 6") + warnings("--normalize")


def test_a_negative_volume_limit_lowers_the_input() -> None:
    def limited(limit: float | None) -> Settings:
        return in_series(define("Limiter", clip_limit=-20), devices=devices(2, 2, volume_limit=limit))

    assert_close(through(limited(-20), [[0.5, -2]]), [[0.05, -0.1]])
    for limit in (None, 0, 10):
        assert_close(through(limited(limit), [[0.05, -2]]), [[0.05, -0.1]])
    save(limited(-200))
    refuse("run c.yml --check", "devices.volume_limit", "-150")


def test_input_at_another_rate_needs_a_resampler() -> None:
    def tone(rate: int) -> np.ndarray:
        return 0.5 * np.sin(2 * np.pi * 1000 * np.arange(rate // 4) / rate)

    write_wav("in.wav", tone(44100))
    delay = define("Delay", delay=0.25)
    save(in_series(delay, devices=devices(1, 1, 48000, resampler=None)))
    refuse("run c.yml in.wav out.wav", "c.yml, line ", "48000 Hz", "in.wav is at 44100 Hz", "resampler")
    save(in_series(delay, devices=devices(1, 1, 48000, resampler={"type": "Synchronous"})))
    run("run c.yml in.wav out.wav")
    result = read_wav("out.wav")
    assert (result.rate, len(result.samples)) == (48000, 12012)
    assert_close(result.samples[1012:-1000], tone(48000)[1000:-1000], 2e-6)


def test_a_filter_at_another_rate_needs_resample_fir() -> None:
    write_wav("low.wav", signal.firwin(101, 0.2), 48000, "f64")
    configuration = in_series(define("Conv", type="Wav", filename="low.wav"), devices=devices(1, 1, 96000))
    save(configuration)
    refuse("run c.yml --check", "line ", "low.wav", "48000 Hz", "96000 Hz", "--resample-fir")
    actual = through(configuration, [1.0], "--resample-fir", 96000)
    assert actual.sum() == pytest.approx(1, abs=1e-4)
    assert actual.argmax() == 100


def test_paths_are_relative_to_the_configuration_and_then_to_the_working_folder() -> None:
    Path("speakers/fir").mkdir(parents=True)
    for path, tap in [("a.txt", 7), ("speakers/a.txt", 0.5), ("b.txt", 0.25), ("speakers/fir/c.txt", -1)]:
        write_taps(path, [tap])
    names = ["a.txt", "b.txt", "fir\\c.txt"]
    save(in_series(*(define("Conv", type="Raw", filename=name) for name in names)), "speakers/c.yml")
    Path("current.yml").symlink_to("speakers/c.yml")
    write_wav("in.wav", [1.0])
    for configuration in ("speakers/c.yml", "current.yml"):
        run(f"run {configuration} in.wav out.wav")
        assert_same(read_wav("out.wav").samples, [-0.125])


def test_rews_export_takes_the_inputs_rate_and_channels() -> None:
    configuration = in_series(define("Biquad", type="Peaking", freq=45.3, gain=-6.5, q=4.1))
    step = configuration["pipeline"][0] | {"channel": 1}
    sound = noise(3000, 3)
    actual = through(configuration | {"pipeline": step}, sound, "--length input", 96000)
    assert_close(actual, expected(configuration | {"pipeline": [step]}, sound, 3000, 96000))
    assert_same(actual[:, ::2], sound[:, ::2])
    assert "checked at 48000 Hz" in run("run c.yml --check").stderr
    assert "3 inputs to 3 outputs at 96000 Hz" in run("run c.yml in.wav --check").stdout.decode()


def stereo_to_three() -> Settings:
    mapping = [
        {"dest": 0, "sources": [{"channel": 0}, {"channel": 1, "gain": -6}]},
        {"dest": 1, "sources": [{"channel": 1}]},
    ]
    write_taps("high.txt", [-0.25, 0.5, -0.25])
    return {
        "title": "<Left> & right",
        "devices": devices(2, 3),
        "filters": {
            "low": define("Biquad", type="Lowpass", freq=500, q=0.7),
            "high": define("Conv", type="Raw", filename="high.txt"),
            "late": define("Delay", delay=3, unit="samples"),
        },
        "mixers": {"m": {"channels": {"in": 2, "out": 3}, "labels": ["Sub <1>", "Top"], "mapping": mapping}},
        "pipeline": [
            {"type": "Mixer", "name": "m"},
            {"type": "Filter", "channels": [0], "names": ["low"]},
            {"type": "Filter", "channels": [1], "names": ["high", "late"]},
        ],
    }


def test_check_reports_the_outputs_and_filters_and_writes_nothing() -> None:
    save(stereo_to_three())
    text = run("run c.yml --check").stdout.decode()
    for phrase in (
        "2 inputs to 3 outputs at 44100 Hz",
        "Output 2: Top",
        "high (high.txt): 3 taps, peak at 1",
    ):
        assert phrase in text
    report = json.loads(run("run c.yml --check --json").stdout)
    assert report["outputs"] == ["Sub <1>", "Top", "Playback channel 2"]
    assert (report["latency"], report["filters"][0]["taps"]) == (1, 3)
    assert sorted(path.name for path in Path().iterdir()) == ["c.yml", "high.txt"]
    Path("high.txt").write_text("0.5\nn/a\n")
    refuse("run c.yml --check", "c.yml, line ", "filters.high", "high.txt, line 2")


def test_check_exports_without_an_input_what_a_render_would() -> None:
    through(stereo_to_three(), noise(10, 2), "--save-fir rendered --plot rendered.svg")
    run("run c.yml --check --save-fir checked --plot checked.svg")
    for name in ("{}.svg", "{}/way1.wav", "{}/way2.wav", "{}/way3.wav"):
        assert Path(name.format("checked")).read_bytes() == Path(name.format("rendered")).read_bytes()
    save(in_series(define("Conv", type="Wav", filename="checked/way1.wav"), devices=devices(1, 1)))
    refuse("run c.yml --check --save-fir checked", "way1.wav", "input")


def test_check_says_that_it_leaves_sound_cards_out() -> None:
    save(stereo_to_three())
    write_wav("in.wav", noise(10, 2))
    for ends in ("record:absent out.wav", "in.wav play:absent"):
        assert "cards are not checked" in run(f"run c.yml {ends} --check").stderr
    assert "cards" not in run("run c.yml in.wav out.wav --check").stderr


def test_saved_filters_reproduce_the_output_and_the_plot_names_each_curve() -> None:
    sound = noise(2000, 2)
    actual = through(stereo_to_three(), sound, "--length input --gain -3 --save-fir fir --plot p.svg")
    for output in range(3):
        responses = read_wav(f"fir/way{output + 1}.wav").samples
        assert_close(actual[:, [output]], convolve(sound, responses).sum(axis=1)[:2000])
    texts = [element.text for element in ElementTree.parse("p.svg").iter() if (element.text or "").strip()]
    assert texts[0] == "<Left> & right (sample rate 44100 Hz)"
    assert [text for text in texts if "input" in str(text)] == [
        "Output 1 (Sub <1>), input 1",
        "Output 1 (Sub <1>), input 2",
        "Output 2 (Top), input 2",
        "Sum, input 1",
        "Sum, input 2",
    ]


def test_exports_of_silence_and_of_a_limiter() -> None:
    write_wav("in.wav", [1.0])
    save(in_series(gain(0)))
    run("run c.yml in.wav out.wav --save-fir fir --plot p.svg")
    assert_same(read_wav("fir/way1.wav").samples, [0])
    save(in_series(gain(4), define("Limiter", clip_limit=0)))
    assert "leave them out" in run("run c.yml in.wav out.wav --save-fir fir").stderr
    assert_same(read_wav("fir/way1.wav").samples, [4])


def test_refusals() -> None:
    write_wav("in.wav", noise(10, 2))
    write_wav("mono.wav", noise(10))
    save(stereo_to_three())
    refuse("run c.yml mono.wav out.wav", "devices.capture.channels: is 2, but mono.wav has 1")
    refuse("run in.wav c.yml out.wav", "in.wav: is not text", "YAML file first")
    refuse("run gone.yml in.wav out.wav", "gone.yml")
    refuse("run c.yml in.wav", "OUT")
    refuse("run c.yml in.wav --check --out-dir out", "--check writes no sound")
    save(in_series(define("Conv", type="Wav", filename="mono.wav")))
    refuse("run c.yml in.wav mono.wav", "mono.wav", "input")
    save(in_series(define("Biquad", type="Free", a1=-2, a2=1, b0=1, b1=0, b2=0)))
    refuse("run c.yml in.wav out.wav", "c.yml, line 2: filters.f0: is unstable")
    save(in_series(define("Biquad", type="Peaking", freq=1, gain=6, q=1000)))
    refuse("run c.yml in.wav out.wav", "c.yml, line 2: filters.f0: rings for more than")


PLAIN = """---
filters:
  bass:  # Für unten
    type: Biquad
    parameters:
      type: Lowshelf
      freq: 1000
      gain: -3.5
      q: 0.7
  again: {type: Biquad, parameters: {type: Lowshelf, freq: 1000, gain: -3.5, q: 0.7}}
pipeline:
  - type: Filter
    names: [bass, again]
"""
AGAIN = "{type: Lowshelf, freq: 1000, gain: -3.5, q: 0.7}"
ANCHORED = PLAIN.replace("    parameters:\n", "    parameters: &shelf\n")
SAVED_OTHERWISE = {
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "cr": PLAIN.replace("\n", "\r").encode(),
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16-be": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "windows-1252": PLAIN.encode("cp1252"),
    "pasted": PLAIN.replace("  ", "\xa0\xa0").replace("-3", "\u22123").encode(),
    "tabs-after-colons": PLAIN.replace(": ", ":\t").replace("\n", " \t\n").encode(),
    "no-last-line-end": PLAIN.rstrip().encode(),
    "end-marks": (PLAIN + "...\n---\n").encode(),
    "exponent": PLAIN.replace("1000", "1e3").encode(),
    "quoted": PLAIN.replace("1000", "'1000'").replace("-3.5", '"-3.5"').encode(),
    "decimal-commas": PLAIN.replace("-3.5\n", "-3,5\n").replace("0.7\n", "0,7\n").encode(),
    "alias": ANCHORED.replace(AGAIN, "*shelf").encode(),
    "merge": ANCHORED.replace(AGAIN, "{<<: *shelf, q: 0.7}").encode(),
}


@pytest.mark.parametrize("variant", SAVED_OTHERWISE)
def test_yaml_saved_otherwise_gives_the_same_result(variant: str) -> None:
    write_wav("in.wav", noise(100))
    Path("plain.yml").write_bytes(PLAIN.encode())
    Path("other.yml").write_bytes(SAVED_OTHERWISE[variant])
    assert SAVED_OTHERWISE[variant] != PLAIN.encode()
    assert run("run other.yml in.wav -").stdout == run("run plain.yml in.wav -").stdout


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("      freq", "\tfreq", "line 7: is indented with a tab"),
        ("1000\n", "1,000\n", "line 7: filters.bass.parameters.freq: the comma"),
        ("0.7}", "0,7}", "line 10: filters.again.parameters.7: is an unknown key; if a decimal comma"),
        ("      gain", "       gain", "line 8: is not valid YAML"),
        ("      q", "      Q", "line 9: filters.bass.parameters.Q: is an unknown key"),
        ("  again", "  bass", "line 10: filters.bass: is a duplicate of the key on line 3"),
    ],
)
def test_yaml_that_is_ambiguous_or_wrong_is_refused_with_its_line(old: str, new: str, phrase: str) -> None:
    Path("c.yml").write_bytes(PLAIN.replace(old, new).encode())
    refuse("run c.yml --check", f"c.yml, {phrase}")
