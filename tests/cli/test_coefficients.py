"""Filters as people save them, at other rates, and the report on each."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from command import refuse, run
from sound import assert_close, noise, read_wav, response, write_taps, write_wav

TAPS = ["0.25", "-0.5", "1", "0", "0.0625", "-1.25e-2"]
LINES = "\n".join(TAPS) + "\n"

FORMS = {
    "lines": LINES,
    "no last line end": LINES.strip(),
    "blank lines": "\n\n" + LINES.replace("\n", "\n \n"),
    "spaces": " ".join(TAPS),
    "tabs": "\t".join(TAPS),
    "commas": ",".join(TAPS),
    "semicolons": ";".join(TAPS),
    "a comma after each": LINES.replace("\n", ",\n"),
    "comments": "# 1\n* 2\n; 3\n// 4\n" + LINES,
    "title": "Hochtöner, 44100 Hz\n" + LINES,
    "title in a spreadsheet": "Woofer,,,,,\n,,,,,\n" + ",".join(TAPS),
    "forty digits": "".join(f"{float(tap):.40f}\n" for tap in TAPS),
    "decimal commas": LINES.replace(".", ","),
    "decimal commas and semicolons": ";".join(TAPS).replace(".", ","),
    "miniDSP": "".join(f"b{index} = {tap},\n" for index, tap in enumerate(TAPS)),
}
SAVINGS: dict[str, Callable[[str], bytes]] = {
    "Unix": str.encode,
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "Windows UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_text_gives_the_same_taps(form: str) -> None:
    write_wav("in.wav", [1], sample_format="f64")
    for saving, save in SAVINGS.items():
        Path("taps.txt").write_bytes(save(FORMS[form]))
        assert run("convolve in.wav out.wav --fir taps.txt --quiet").stderr == "", saving
        assert_close(read_wav("out.wav").samples, [float(tap) for tap in TAPS], 1e-15)


@pytest.mark.parametrize(("text", "line"), [("1,5\n2,5\n", 1), ("0.5\n0,25\n", 2), ("1\n0,25,0,75\n", 2)])
def test_ambiguous_commas_are_refused_with_their_line(text: str, line: int) -> None:
    write_wav("in.wav", [1])
    Path("taps.txt").write_text(text)
    refuse("convolve in.wav out.wav --fir taps.txt", f"taps.txt, line {line}", "ambiguous")


def test_rephase_settings_get_the_advice_to_export() -> None:
    write_wav("in.wav", [1])
    Path("bass.rephase").write_text("rePhase settings\neNqrrgUAAXUA+Q==\n")
    refuse("convolve in.wav out.wav --fir bass.rephase", "bass.rephase", "export the impulse")


@pytest.mark.parametrize("command", ["convolve", "crossover"])
def test_the_report_has_each_channels_taps_peak_and_gain(command: str) -> None:
    write_wav("in.wav", noise(10, 2), 1000)
    write_wav("taps.wav", [[0.5, 0], [-1, 0], [0.5, 0]], 1000)
    arguments = f"{command} in.wav out.wav --fir taps.wav"
    lines = [
        "taps.wav, channel 1: 3 taps, peak at 1 (1.00 ms), gain +6.0 dB",
        "taps.wav, channel 2: 3 taps, silent",
    ]
    assert run(arguments).stderr.splitlines()[:2] == lines
    assert lines[0] in run(arguments + " --explain").stdout.decode()
    assert run(arguments + " --quiet").stderr == ""
    first, second = json.loads(run(arguments + " --json").stdout)["filters"]
    assert (first["name"], first["channel"], first["taps"], first["peak"]) == ("taps.wav", 1, 3, 1)
    assert (first["gain_db"], first["dc_gain"]) == pytest.approx((20 * np.log10(2), 0))
    assert (second["channel"], second["peak"], second["gain_db"]) == (2, None, None)


def test_a_filter_of_another_rate_is_refused_unless_it_may_be_resampled() -> None:
    write_wav("in.wav", [1], 44100)
    write_wav("taps.wav", [1], 48000)
    refuse("convolve in.wav out.wav --fir taps.wav", "taps.wav", "48000", "44100", "--resample-fir")


@pytest.mark.parametrize("command", ["convolve", "crossover"])
@pytest.mark.parametrize(
    ("stated", "rate"), [(48000, 96000), (48000, 44100), (44100, 192000), (96000, 44100)]
)
def test_a_resampled_filter_keeps_its_gain_and_timing(command: str, stated: int, rate: int) -> None:
    # Its first tap is large, so the resampler rings before it.
    taps = noise(200, seed=3) * np.exp(-np.arange(200) / 30)[:, None]
    write_wav("taps.wav", taps, stated, "f64")
    late = 4000
    write_wav("in.wav", np.arange(late + 1) == late, rate, "f64")
    report = json.loads(run(f"{command} in.wav out.wav --fir taps.wav --resample-fir --json").stdout)
    assert report["filters"][0]["resampled_from"] == stated
    hertz = np.linspace(0, 0.47 * min(stated, rate), 50)
    actual = (
        response(read_wav("out.wav").samples, hertz, rate) * np.exp(2j * np.pi * hertz * late / rate)[:, None]
    )
    assert np.abs(actual - response(taps, hertz, stated)).max() < 1e-6


def test_a_filter_that_states_no_rate_is_not_resampled_in_silence() -> None:
    write_wav("in.wav", [1])
    write_taps("taps.txt", [1, 0.5])
    assert "states no rate" in run("convolve in.wav out.wav --fir taps.txt --resample-fir --quiet").stderr
    assert_close(read_wav("out.wav").samples, [1, 0.5])
