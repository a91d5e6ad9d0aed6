"""WAV files and reference signal processing that share no code with the program."""

import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]  # Frames by channels, at full scale 1.

UNKNOWN_SIZE = 0xFFFFFFFF
PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE


@dataclass
class Sound:
    samples: Samples
    rate: int
    format: str


def frames_of(signal: Any) -> Samples:
    array = np.asarray(signal, dtype=np.float64)
    return array.reshape(len(array), -1)


def encode(samples: Samples, sample_format: str) -> bytes:
    width = int(sample_format[1:]) // 8
    if sample_format.startswith("f"):
        return samples.astype(f"<f{width}").tobytes()
    integers = np.round(samples * 2.0 ** (8 * width - 1)).astype("<i4").ravel()
    return integers.view(np.uint8).reshape(-1, 4)[:, :width].tobytes()


def decode(data: bytes, sample_format: str, channels: int) -> Samples:
    width = int(sample_format[1:]) // 8
    if sample_format.startswith("f"):
        return np.frombuffer(data, f"<f{width}").astype(np.float64).reshape(-1, channels)
    widened = np.zeros((len(data) // width, 4), np.uint8)
    widened[:, 4 - width :] = np.frombuffer(data, np.uint8).reshape(-1, width)
    return widened.view("<i4").astype(np.float64).reshape(-1, channels) / 2.0**31


def chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def channel_mask(path: str) -> int | None:
    """None unless the file is WAVE_FORMAT_EXTENSIBLE."""
    body = chunks_of(Path(path).read_bytes())[b"fmt "]
    return struct.unpack_from("<I", body, 20)[0] if body.startswith(b"\xfe\xff") else None


def format_chunk(channels: int, rate: int, sample_format: str) -> bytes:
    bits = int(sample_format[1:])
    tag = FLOAT if sample_format.startswith("f") else PCM
    frame = channels * bits // 8
    return chunk(b"fmt ", struct.pack("<HHIIHH", tag, channels, rate, rate * frame, frame, bits))


def wav_bytes(
    signal: Any, rate: int = 44100, sample_format: str = "f32", before: bytes = b"", after: bytes = b""
) -> bytes:
    """`before` and `after` are chunks to put around the samples."""
    samples = frames_of(signal)
    data = chunk(b"data", encode(samples, sample_format))
    return chunk(
        b"RIFF", b"WAVE" + format_chunk(samples.shape[1], rate, sample_format) + before + data + after
    )


def write_wav(path: str, signal: Any, rate: int = 44100, sample_format: str = "f32") -> None:
    Path(path).write_bytes(wav_bytes(signal, rate, sample_format))


def write_taps(path: str, taps: Any) -> None:
    Path(path).write_text("".join(f"{float(tap)!r}\n" for tap in taps))


def chunks_of(wav: bytes) -> dict[bytes, bytes]:
    """A chunk of unknown size, as in a pipe or RF64, runs to the end."""
    assert wav[:4] in (b"RIFF", b"RF64")
    assert wav[8:12] == b"WAVE"
    chunks, at = {}, 12
    while at < len(wav):
        name, size = struct.unpack_from("<4sI", wav, at)
        chunks[name] = wav[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    return chunks


def parse_wav(wav: bytes) -> Sound:
    chunks = chunks_of(wav)
    tag, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", chunks[b"fmt "])
    if tag == EXTENSIBLE:
        (tag,) = struct.unpack_from("<H", chunks[b"fmt "], 24)
    sample_format = f"{'f' if tag == FLOAT else 's'}{bits}"
    return Sound(decode(chunks[b"data"], sample_format, channels), rate, sample_format)


def read_wav(path: str) -> Sound:
    return parse_wav(Path(path).read_bytes())


def ffmpeg(*arguments: str | Path) -> bytes:
    command = ["ffmpeg", "-nostdin", "-v", "error", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def read_with_ffmpeg(path: str | Path) -> Samples:
    return parse_wav(ffmpeg("-i", path, "-c:a", "pcm_f64le", "-f", "wav", "-")).samples


def noise(frames: int, channels: int = 1, seed: int = 1) -> Samples:
    """Within +-0.25, in steps of 16 bits, so that every format holds it exactly."""
    return np.random.default_rng(seed).integers(-8192, 8192, (frames, channels)) / 32768


def convolve(signal: Samples, taps: Any) -> Samples:
    """Each channel's full convolution, in double precision."""
    frames = len(signal) + len(taps) - 1
    size = 1 << frames.bit_length()
    product = np.fft.rfft(signal, size, axis=0) * np.fft.rfft(frames_of(taps), size, axis=0)
    return np.fft.irfft(product, size, axis=0)[:frames]


def kaiser_ways(splits: list[float], taps: int = 8192, rate: int = 44100) -> list[Samples]:
    half = (taps - 1) // 2
    time = np.arange(-half, half + 1)
    edges = [2 * edge / rate for edge in (0, *splits, rate / 2)]
    low_passes = [edge * np.sinc(edge * time) * np.kaiser(len(time), 13.5) for edge in edges]
    return [np.pad(way, (0, taps - len(time))) for way in np.diff(low_passes, axis=0)]


def response(taps: Samples, hertz: Any, rate: int = 44100) -> NDArray[np.complex128]:
    """Frequencies by channels."""
    return np.asarray(np.exp(-2j * np.pi * np.outer(hertz, np.arange(len(taps))) / rate) @ taps)


def assert_close(actual: Samples, expected: Any, tolerance: float = 1e-6) -> None:
    assert actual.shape == frames_of(expected).shape
    np.testing.assert_allclose(actual, frames_of(expected), rtol=0, atol=tolerance)


def assert_same(actual: Samples, expected: Any) -> None:
    assert_close(actual, expected, 0)
