"""A three-way loudspeaker whose configuration uses every feature, against scipy.signal."""

import json
from pathlib import Path

import numpy as np
import pytest
import yaml
from camilla import Settings, expected, relative_errors
from command import run
from scipy import signal
from sound import Samples, encode, noise, read_wav, write_taps, write_wav

RATE = 48000

CONFIGURATION = """
title: Three ways
description: null
devices:
  samplerate: 48000
  chunksize: 1024
  resampler: {type: AsyncSinc, profile: Balanced}
  capture: {type: Alsa, device: "hw:Loopback,0", channels: 2, format: S24LE3}
  playback: {type: Alsa, device: "hw:0", channels: 8, format: S32_LE}
filters:
  volume: {type: Volume, parameters: {fader: Aux1, ramp_time: null}}
  loudness: {type: Loudness, parameters: {reference_level: -20, low_boost: 7, high_boost: null}}
  room_left: {type: Conv, parameters: {type: Wav, filename: fir/room_$samplerate$_$channels$.wav}}
  room_right: {type: Conv, parameters: {type: Wav, filename: fir/room_48000_2.wav, channel: 1}}
  tilt: {type: BiquadCombo, description: Darker, parameters: {type: Tilt, gain: -3}}
  graphic: {type: BiquadCombo, parameters: {type: GraphicEqualizer, gains: [1, -2, 0, 1.5, -1]}}
  rumble48000: {type: BiquadCombo, parameters: {type: ButterworthHighpass, freq: 25, order: 3}}
  box:
    type: Biquad
    parameters: {type: LinkwitzTransform, freq_act: 60, q_act: 0.9, freq_target: 35, q_target: 0.6}
  low: {type: BiquadCombo, parameters: {type: LinkwitzRileyLowpass, freq: 300, order: 4}}
  hum: {type: Biquad, parameters: {type: Notch, freq: 100, bandwidth: 0.5}}
  mode: {type: Biquad, parameters: {type: Peaking, freq: 48, gain: -6, q: 4}}
  excursion: {type: Limiter, parameters: {clip_limit: -26, soft_clip: true}}
  smooth: {type: BiquadCombo, parameters: {type: ButterworthLowpass, freq: 2000, order: 2}}
  mid_high: {type: BiquadCombo, parameters: {type: LinkwitzRileyHighpass, freq: 300, order: 6}}
  mid_low: {type: Conv, parameters: {type: Raw, filename: fir/mid.txt, format: null, skip_bytes_lines: 1}}
  voice:
    type: BiquadCombo
    parameters: {type: FivePointPeq, fls: 400, gls: 1, qls: 0.7, fp1: 600, gp1: -2, qp1: 1, fp2: 1000,
      gp2: 1.5, qp2: 2, fp3: 2000, gp3: -1, qp3: 3, fhs: 3000, ghs: 2, qhs: 0.7}
  baffle: {type: Biquad, parameters: {type: Lowshelf, freq: 500, gain: 3, slope: 6}}
  baffle_edge: {type: Biquad, parameters: {type: HighshelfFO, freq: 900, gain: -1}}
  cone: {type: Biquad, parameters: {type: GeneralNotch, freq_p: 4000, freq_z: 5000, q_p: 1}}
  phase: {type: Biquad, parameters: {type: Allpass, freq: 700, q: 0.8}}
  phase_first: {type: Biquad, parameters: {type: AllpassFO, freq: 1500}}
  high: {type: Conv, parameters: {type: Raw, filename: fir/high.bin, format: FLOAT32LE}}
  air: {type: Conv, parameters: {type: Raw, filename: fir/air.bin, format: S24_3_LE}}
  short: {type: Conv, parameters: {type: Values, values: [0.9, 0.1, -0.05]}}
  dummy: {type: Conv, parameters: {type: Dummy, length: 64}}
  capacitor: {type: Biquad, parameters: {type: HighpassFO, freq: 500}}
  coil: {type: Biquad, parameters: {type: LowpassFO, freq: 18000}}
  guard: {type: Biquad, parameters: {type: Highpass, freq: 800, q: 0.6}}
  top: {type: Biquad, parameters: {type: Lowpass, freq: 20000, q: 0.7}}
  sparkle: {type: Biquad, parameters: {type: Highshelf, freq: 9000, gain: 2, q: 0.7}}
  body: {type: Biquad, parameters: {type: LowshelfFO, freq: 3000, gain: -1}}
  band: {type: Biquad, parameters: {type: Bandpass, freq: 50, q: 0.7}}
  free: {type: Biquad, parameters: {type: Free, a1: -0.3, a2: 0.1, b0: 0.8, b1: 0.1, b2: -0.1}}
  equation: {type: DiffEq, parameters: {a: [1, -0.2, 0.1, -0.05], b: [0.7, 0.2]}}
  pad: {type: Gain, parameters: {gain: -2.5, inverted: true, mute: null}}
  half: {type: Gain, parameters: {gain: 0.5, scale: linear}}
  silence: {type: Gain, parameters: {gain: 0, mute: true}}
  depth: {type: Delay, parameters: {delay: 43, unit: mm, subsample: true}}
  lag: {type: Delay, parameters: {delay: 0.26}}
  skew: {type: Delay, parameters: {delay: 30, unit: us, subsample: true}}
  ceiling: {type: Limiter, parameters: {clip_limit: -20, soft_clip: null}}
  dither: {type: Dither, parameters: {type: Shibata48, bits: 32}}
mixers:
  fan:
    channels: {in: 2, out: 8}
    labels: [Woofer L, Woofer R, Mid L, Mid R, Tweeter L, Tweeter R, Sub, null]
    mapping:
      - {dest: 0, sources: [{channel: 0}]}
      - {dest: 1, sources: [{channel: 1, gain: null}]}
      - {dest: 2, sources: [{channel: 0, gain: -1}, {channel: 1, mute: true}]}
      - {dest: 3, sources: [{channel: 1, gain: -1}]}
      - {dest: 4, sources: [{channel: 0, gain: 0.9, scale: linear}]}
      - {dest: 5, mute: false, sources: [{channel: 1, inverted: true}]}
      - {dest: 6, sources: [{channel: 0, gain: -6}, {channel: 1, gain: -6}]}
      - {dest: 7, mute: true, sources: [{channel: 0}]}
processors:
  squash: {type: Compressor, parameters: {channels: 2, attack: 0.02, release: 1, threshold: -25, factor: 5}}
pipeline:
  - {type: Processor, name: squash, bypassed: true}
  - {type: Filter, channels: null, names: [volume, loudness, tilt, graphic]}
  - {type: Filter, channel: 0, names: [room_left]}
  - {type: Filter, channel: 1, names: [room_right], description: Version 2}
  - {type: Mixer, name: fan, bypassed: false}
  - {type: Filter, channels: [0, 1], names: [rumble$samplerate$, box, low, hum, mode, excursion, smooth]}
  - {type: Filter, channels: [2, 3], names: [mid_high, mid_low, voice, baffle, baffle_edge, cone, phase]}
  - {type: Filter, channels: [2, 3], names: [phase_first, lag]}
  - {type: Filter, channels: [4, 5], names: [high, air, short, dummy, capacitor, coil, guard, top, sparkle]}
  - {type: Filter, channels: [4, 5], names: [body, free, equation, pad, depth, ceiling]}
  - {type: Filter, channels: [6], names: [band, half, skew]}
  - {type: Filter, channels: [7], names: [silence]}
  - {type: Filter, channels: [0, 1, 2], names: [silence], bypassed: true}
  - {type: Filter, channels: [], names: [silence]}
  - {type: Filter, channels: [0, 1, 2, 3, 4, 5], names: [dither]}
"""


def write_filters(folder: Path) -> Settings:
    folder.mkdir(parents=True)
    room = noise(2000, 2, seed=2) * np.exp(-np.arange(2000) / 200)[:, None] / 4
    room[10] = 1
    taps = {
        "room_left": room[:, 0],
        "room_right": room[:, 1],
        "mid_low": signal.firwin(255, 2500, fs=RATE),
        "high": signal.firwin(255, 2500, fs=RATE, pass_zero=False).astype(np.float32),
        "air": np.array([0.75, -0.125]),
        "dummy": [1],
    }
    write_wav(str(folder / "room_48000_2.wav"), room, RATE, "f64")
    write_taps(str(folder / "mid.txt"), [255, *taps["mid_low"]])
    (folder / "high.bin").write_bytes(encode(taps["high"], "f32"))
    (folder / "air.bin").write_bytes(encode(taps["air"], "s24"))
    return taps | {"high": taps["high"].astype(np.float64)}


def music(rate: int) -> Samples:
    """Up to 20 kHz, where a fractional delay and the resampler are flat. Both ends are silent."""
    band = signal.firwin(401, 19000, window=("kaiser", 16), fs=rate)
    sound = signal.fftconvolve(3 * noise(rate * 6 // 10 - 1400, 2), band[:, None], axes=0)
    return np.pad(sound, ((500, 500), (0, 0))).astype(np.float32).astype(np.float64)


@pytest.mark.parametrize(
    ("sample_format", "rate", "bound"), [("f32", RATE, -120), ("f64", RATE, -155), ("f32", 44100, -120)]
)
def test_three_ways_match_scipy(device: str, sample_format: str, rate: int, bound: float) -> None:
    taps = write_filters(Path("speakers/fir"))
    Path("speakers/c.yml").write_text(CONFIGURATION)
    sound = music(rate)
    write_wav("in.wav", sound, rate, sample_format)
    report = json.loads(run(f"run speakers/c.yml in.wav out.wav --json --device {device}").stdout)
    actual = read_wav("out.wav").samples
    resampled = signal.resample(sound, len(sound) * RATE // rate)
    right = expected(yaml.safe_load(CONFIGURATION), resampled, len(actual) + RATE, RATE, taps)

    decibels = 20 * np.log10(relative_errors(actual[:, :7], right[: len(actual), :7]))
    print(f"{device}, {sample_format} at {rate} Hz: errors of {decibels.round(1)} dB")
    # In double precision the dither's 32 bits set the bound, but for the ways with a fractional delay.
    assert decibels[:4].max() < bound
    assert decibels[4:].max() < max(bound, -140)
    assert not actual[:, 7].any()
    assert np.abs(right[len(actual) :]).max() < 1e-8
    # The limiters had work to do.
    np.testing.assert_allclose(report["peaks"][4:6], 0.1, rtol=1e-6)
    assert [entry["taps"] for entry in report["filters"]] == [2000, 2000, 255, 255, 2]
    [warning] = report["warnings"]
    assert "Shibata48" in warning
    assert "TPDF" in warning
