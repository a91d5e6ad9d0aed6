"""Writes CamillaDSP configurations, and works out with SciPy what they should do, one step at a time.

The sections are in the trigonometric form of Bristow-Johnson's cookbook or come from SciPy's own designs,
so they share no derivation with the program's.
"""

from pathlib import Path
from typing import Any

import numpy as np
import yaml
from command import run
from scipy import signal
from sound import Samples, read_wav, write_wav

Settings = dict[str, Any]


def define(kind: str, /, **parameters: Any) -> Settings:
    return {"type": kind, "parameters": parameters}


def devices(inputs: int, outputs: int, rate: int = 44100, **more: Any) -> Settings:
    return {
        "samplerate": rate,
        "chunksize": 1024,
        "capture": {"type": "Alsa", "device": "hw:0", "format": "S16LE", "channels": inputs},
        "playback": {"type": "Alsa", "device": "hw:1", "format": "S32_LE", "channels": outputs},
        **more,
    }


def in_series(*filters: Settings, **more: Any) -> Settings:
    named = {f"f{index}": definition for index, definition in enumerate(filters)}
    return {"filters": named, "pipeline": [{"type": "Filter", "names": list(named)}], **more}


def save(configuration: Settings, path: str = "c.yml") -> None:
    Path(path).write_text(yaml.safe_dump(configuration, sort_keys=False))


def through(
    configuration: Settings, sound: Any, options: str = "", rate: int = 44100, sample_format: str = "f32"
) -> Samples:
    save(configuration)
    write_wav("in.wav", sound, rate, sample_format)
    run(f"run c.yml in.wav out.wav {options}")
    return read_wav("out.wav").samples


def analogue(b: Any, a: Any, hertz: float, rate: int) -> Any:
    """Of a filter in s / (2 pi hertz)."""
    return signal.bilinear(b, a, 0.5 / np.tan(np.pi * hertz / rate))


def cookbook(p: Settings, rate: int) -> Any:
    w = 2 * np.pi * p["freq"] / rate
    cos, sin, a = np.cos(w), np.sin(w), 10 ** (p.get("gain", 0) / 40)
    if "bandwidth" in p:
        alpha = sin * np.sinh(np.log(2) / 2 * p["bandwidth"] * w / sin)
    elif "slope" in p:
        alpha = sin / 2 * np.sqrt((a + 1 / a) * (12 / p["slope"] - 1) + 2)
    else:
        alpha = sin / (2 * p["q"])
    if p["type"].endswith("shelf"):
        side, beta = (1 if p["type"] == "Lowshelf" else -1), 2 * np.sqrt(a) * alpha
        top, bottom = a + 1 - side * (a - 1) * cos, a + 1 + side * (a - 1) * cos
        return (
            a * np.array([top + beta, 2 * (side * (a - 1) - (a + 1) * cos), top - beta]),
            [bottom + beta, -2 * (side * (a - 1) + (a + 1) * cos), bottom - beta],
        )
    b = {
        "Lowpass": np.array([1, 2, 1]) * (1 - cos) / 2,
        "Highpass": np.array([1, -2, 1]) * (1 + cos) / 2,
        "Bandpass": [alpha, 0, -alpha],
        "Notch": [1, -2 * cos, 1],
        "Allpass": [1 - alpha, -2 * cos, 1 + alpha],
        "Peaking": [1 + alpha * a, -2 * cos, 1 - alpha * a],
    }[p["type"]]
    return b, [1 + alpha / a, -2 * cos, 1 - alpha / a]


def biquad(p: Settings, rate: int) -> Any:
    """One row of second-order sections."""
    kind, gain = p["type"], 10 ** (p.get("gain", 0) / 20)
    if kind == "Free":
        b, a = [p["b0"], p["b1"], p["b2"]], [1, p["a1"], p["a2"]]
    elif kind.endswith("FO"):
        numerator, pole = {
            "LowpassFO": ([1], 1),
            "HighpassFO": ([1, 0], 1),
            "AllpassFO": ([-1, 1], 1),
            "LowshelfFO": ([1, gain**0.5], gain**-0.5),
            "HighshelfFO": ([gain, gain**0.5], gain**0.5),
        }[kind]
        b, a = (np.append(side, 0) for side in analogue(numerator, [1, pole], p["freq"], rate))
    elif kind == "GeneralNotch":
        _, a = cookbook({"type": "Notch", "freq": p["freq_p"], "q": p["q_p"]}, rate)
        b, _ = cookbook({"type": "Notch", "freq": p["freq_z"], "q": 1}, rate)
        unity = 1 if p.get("normalize_at_dc") else -1
        b = np.array(b) * np.polyval(a, unity) / np.polyval(b, unity)
    elif kind == "LinkwitzTransform":
        middle = (p["freq_act"] + p["freq_target"]) / 2
        act, target = p["freq_act"] / middle, p["freq_target"] / middle
        b, a = analogue([1, act / p["q_act"], act**2], [1, target / p["q_target"], target**2], middle, rate)
    else:
        b, a = cookbook(p, rate)
    return np.concatenate([b, a]) / a[0]


def combo(p: Settings, rate: int) -> Any:
    kind = p["type"]
    if "order" in p:
        times = 2 if kind.startswith("Linkwitz") else 1
        side = "low" if kind.endswith("Lowpass") else "high"
        return np.tile(signal.butter(p["order"] // times, p["freq"], side, fs=rate, output="sos"), (times, 1))
    if kind == "Tilt":
        parts = [("Lowshelf", 110, -p["gain"] / 2, 0.35), ("Highshelf", 3500, p["gain"] / 2, 0.35)]
    elif kind == "FivePointPeq":
        points = {"ls": "Lowshelf", "p1": "Peaking", "p2": "Peaking", "p3": "Peaking", "hs": "Highshelf"}
        parts = [(shape, p["f" + point], p["g" + point], p["q" + point]) for point, shape in points.items()]
    else:
        marks = np.geomspace(p.get("freq_min", 20), p.get("freq_max", 20000), 2 * len(p["gains"]) + 1)
        band = {"type": "Peaking", "bandwidth": np.log2(marks[2] / marks[0])}
        return [
            biquad(band | {"freq": f, "gain": g}, rate) for f, g in zip(marks[1::2], p["gains"], strict=True)
        ]
    return [biquad(dict(zip(("type", "freq", "gain", "q"), part, strict=True)), rate) for part in parts]


def factor(p: Settings) -> float:
    gain = p["gain"] if p.get("scale") == "linear" else 10 ** ((p.get("gain") or 0) / 20)
    return 0 if p.get("mute") else -gain if p.get("inverted") else gain


def delayed(x: Samples, p: Settings, rate: int) -> Samples:
    per_second = {"ms": 1e3, "us": 1e6, "mm": 343e3, "samples": rate}[p.get("unit") or "ms"]
    frames = p["delay"] * rate / per_second
    if not p.get("subsample"):
        return np.pad(x, (round(frames), 0))[: len(x)]
    # The ideal delay. It suits sound that has silence around it and nothing near the Nyquist frequency.
    return np.fft.irfft(np.fft.rfft(x) * np.exp(-2j * np.pi * frames * np.fft.rfftfreq(len(x))), len(x))


def limited(x: Samples, p: Settings) -> Samples:
    limit = 10 ** (p["clip_limit"] / 20)
    s = np.clip(x / limit, -1.5, 1.5)
    return limit * (s - s**3 / 6.75 if p.get("soft_clip") else np.clip(s, -1, 1))


def filtered(x: Samples, definition: Settings, rate: int, taps: Any) -> Samples:
    p = definition["parameters"]
    actions = {
        "Biquad": lambda: signal.sosfilt([biquad(p, rate)], x),
        "BiquadCombo": lambda: signal.sosfilt(combo(p, rate), x),
        "DiffEq": lambda: signal.lfilter(p["b"], p["a"], x),
        "Conv": lambda: signal.fftconvolve(x, p.get("values", taps))[: len(x)],
        "Gain": lambda: x * factor(p),
        "Delay": lambda: delayed(x, p, rate),
        "Limiter": lambda: limited(x, p),
    }
    # The rest change nothing at 0 dB, or only add noise that a test must allow for.
    return x if definition["type"] in ("Volume", "Loudness", "Dither") else actions[definition["type"]]()


def expected(
    configuration: Settings, sound: Samples, frames: int, rate: int = 44100, taps: Settings | None = None
) -> Samples:
    """The first frames of the output. `taps` has those of the filters that are in files, by name."""
    margin = 512
    channels = list(np.pad(sound, ((margin, frames + margin), (0, 0))).T)
    for step in configuration["pipeline"]:
        if step.get("bypassed"):
            continue
        if step["type"] == "Mixer":
            mixer = configuration["mixers"][step["name"]]
            mixed = np.zeros((mixer["channels"]["out"], len(channels[0])))
            for mapping in mixer["mapping"]:
                for source in [] if mapping.get("mute") else mapping["sources"]:
                    mixed[mapping["dest"]] += factor(source) * channels[source["channel"]]
            channels = list(mixed)
            continue
        chosen = [step["channel"]] if "channel" in step else step.get("channels")
        for channel in range(len(channels)) if chosen is None else chosen:
            for written in step["names"]:
                name = written.replace("$samplerate$", str(rate))
                definition = configuration["filters"][name]
                channels[channel] = filtered(channels[channel], definition, rate, (taps or {}).get(name))
    return np.array(channels).T[margin : margin + frames]


def side_by_side(filters: Settings) -> Settings:
    """One input to an output for each filter."""
    mapping = [{"dest": output, "sources": [{"channel": 0}]} for output in range(len(filters))]
    steps = [{"type": "Filter", "channel": output, "names": [name]} for output, name in enumerate(filters)]
    return {
        "filters": filters,
        "mixers": {"fan": {"channels": {"in": 1, "out": len(filters)}, "mapping": mapping}},
        "pipeline": [{"type": "Mixer", "name": "fan"}, *steps],
    }


def relative_errors(actual: Samples, right: Samples) -> Samples:
    """For each channel."""
    assert actual.shape == right.shape
    return np.linalg.norm(actual - right, axis=0) / np.linalg.norm(right, axis=0)
