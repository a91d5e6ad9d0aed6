"""Writes small valid inputs, from which each fuzzer begins: seeds.py FOLDER."""

import io
import struct
import sys
from pathlib import Path

import numpy as np
import tifffile
from astropy.io import fits

STACK = np.arange(120, dtype=np.uint8).reshape(2, 3, 4, 5)

CONFIGURATION = """title: Two ways
devices:
  samplerate: 48000
  volume_limit: -3
  capture: {channels: 2}
  playback: {channels: 3}
filters:
  one: &one {type: Gain, parameters: {gain: -3, inverted: true, scale: dB}}
  other: {<<: *one}
  tried: {type: %s, parameters: {%s}}
mixers:
  out:
    channels: {in: 2, out: 3}
    labels: [low, high, null]
    mapping: [{dest: 2, mute: false, sources: [{channel: 1, gain: -6}]}]
pipeline:
  - {type: Filter, channels: [0, 1], names: [other, tried], bypassed: false}
  - {type: Mixer, name: out}
"""
FILTERS = [
    ("Biquad", "type: Peaking, freq: 100, gain: 3, q: 0.7"),
    ("Biquad", "type: Lowshelf, freq: 100, gain: 3, slope: 6"),
    ("Biquad", "type: Free, a1: -0.5, a2: 0.1, b0: 1, b1: 0, b2: 0"),
    ("Biquad", "type: LinkwitzTransform, freq_act: 50, q_act: 1, freq_target: 30, q_target: 0.7"),
    ("Biquad", "type: GeneralNotch, freq_p: 90, freq_z: 100, q_p: 1, normalize_at_dc: true"),
    ("BiquadCombo", "type: LinkwitzRileyLowpass, freq: 800, order: 4"),
    ("BiquadCombo", "type: GraphicEqualizer, freq_min: 20, freq_max: 9000, gains: [1, -1, 2]"),
    ("BiquadCombo", "type: Tilt, gain: 2"),
    ("Conv", "type: Values, values: [0.5, 0.25]"),
    ("Conv", "type: Dummy, length: 4"),
    ("Conv", "type: Raw, filename: a_$samplerate$.txt, format: TEXT, skip_bytes_lines: 1"),
    ("Conv", "type: Raw, filename: taps, format: TEXT, skip_bytes_lines: 1, read_bytes_lines: 2"),
    ("Conv", "type: Raw, filename: taps, format: S24LE, skip_bytes_lines: 4"),
    ("Conv", "type: Raw, filename: taps"),
    ("Delay", "delay: 0.3, unit: ms, subsample: true"),
    ("DiffEq", "a: [1, -0.5], b: [0.5, 0.1]"),
    ("Limiter", "clip_limit: -3, soft_clip: true"),
    ("Dither", "type: Flat, bits: 16, amplitude: 2"),
]


def saved(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def description_of(tiff):
    return tifffile.TiffFile(io.BytesIO(tiff)).pages[0].description


def chunk(name, body, order="<"):
    return name + struct.pack(f"{order}I", len(body)) + body + bytes(len(body) % 2)


def sounds():
    pcm = struct.pack("<HHIIHH", 1, 2, 44100, 176400, 4, 16)
    guid = bytes.fromhex("0300000000001000800000aa00389b71")
    extensible = struct.pack("<HHIIHHHHI", 0xFFFE, 1, 48000, 192000, 4, 32, 22, 32, 4) + guid
    data = chunk(b"data", bytes(range(32)))
    wav = chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", pcm) + chunk(b"LIST", b"odd") + data)
    yield wav
    yield b"ID3\3\0\0\0\0\0\2\0\0" + wav
    yield chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", extensible) + data)
    sizes = chunk(b"ds64", struct.pack("<QQQI", 104, 32, 8, 0))
    yield b"RF64\xff\xff\xff\xffWAVE" + sizes + chunk(b"fmt ", pcm) + b"data\xff\xff\xff\xff" + bytes(32)
    tail = bytes.fromhex("f3acd3118cd100c04f8edb8a")
    body = b"wave" + tail + b"fmt " + tail + struct.pack("<Q", 40) + pcm
    body += b"data" + tail + struct.pack("<Q", 56) + bytes(32)
    yield b"riff" + bytes.fromhex("2e91cf11a5d628db04c10000") + struct.pack("<Q", 24 + len(body)) + body
    yield chunk(b"FORM", b"AIFF" + chunk(b"COMM", bytes(18), ">") + chunk(b"SSND", bytes(16), ">"), ">")
    yield b"caff\0\1\0\0data" + struct.pack(">q", 8) + bytes(8)
    yield b".snd" + struct.pack(">5I", 24, 8, 3, 8000, 1) + bytes(8)
    mask = b"WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x33"
    stream = struct.pack(">HH6xQ16x", 16, 16, 44100 << 44 | 3 << 41 | 15 << 36 | 16)
    comments = struct.pack("<III", 0, 1, len(mask)) + mask
    yield b"fLaC\0\0\0\x22" + stream + b"\x84\0\0" + bytes([len(comments)]) + comments
    yield b"OggS\0\4" + bytes(20) + b"\1\2ab"
    yield b"\xff\xfb\x90\0" + bytes(32) + b"Xing" + struct.pack(">3I", 3, 1, 417) + bytes(365)


def seeds():
    grey = {"photometric": "minisblack"}
    axes = {"axes": "ZCYX", "spacing": 0.5, "unit": "um", "finterval": 2, "Labels": list("abcdef")}
    imagej = saved(tifffile.imwrite, STACK, imagej=True, resolution=(2, 2), metadata=axes)
    ome = saved(tifffile.imwrite, STACK, ome=True, metadata={"axes": "ZCYX", "PhysicalSizeX": 0.2}, **grey)
    plain = saved(tifffile.imwrite, STACK, metadata={"axes": "TZYX"}, **grey)
    cube = fits.PrimaryHDU(STACK.astype(np.uint16), fits.Header({"CDELT1": 2, "CUNIT1": "um", "BLANK": 7}))
    blocks = struct.pack(">3I", 12, 2, 4) + b"IJIJlabl" + struct.pack(">I", 2) + b"\0a\0b\0c"
    return {
        "coefficients": [
            "# A title\n0.5\n-1e-3, 2\n",
            "0,5;0,25\r\n",
            "b0 = 1,\nb1 = -0.5\n".encode("utf-16"),
            "* Impulse Response data saved by REW\n2 // Response length\n"
            "2.5E-5 // Sample interval (seconds)\n* Data start\n0.25\n0.75\n",
        ],
        "configuration": [CONFIGURATION % filter_ + "\0" + "0.5\n-1\n0.125\n11\n" for filter_ in FILTERS],
        "containers": [
            imagej,
            ome,
            plain,
            saved(tifffile.imwrite, STACK[0], planarconfig="separate", photometric="rgb", bigtiff=True),
            saved(tifffile.imwrite, np.ones((20, 20), ">f4"), tile=(16, 16), compression="zlib"),
            saved(tifffile.imwrite, STACK[0, 0], colormap=np.zeros((3, 256), np.uint16)),
            saved(tifffile.imwrite, STACK[0, 0] > 9, extratags=[(274, "H", 1, 6)]),
            saved(cube.writeto),
            saved(fits.HDUList([fits.PrimaryHDU(), fits.ImageHDU(STACK[0, 0].astype(float))]).writeto),
        ],
        "imagej": [description_of(imagej), description_of(plain), blocks],
        "npy": [
            saved(np.save, array)
            for array in (STACK, STACK.T.astype(">f4"), STACK[0, 0] * 1j, STACK > 9, np.float16(1))
        ],
        "ome": [description_of(ome)],
        "options": [
            "120,4kHz",
            "-3dB",
            "0.25ms",
            "40px,2um",
            "0.25,-0.1,0.01",
            "s24",
            "crossover --split 120 800",
        ],
        "pnm": [
            b"P1 2 2 0110",
            b"P2\n# a comment\n2 1\n1000\n7 999\n",
            b"P4 9 1\n\xff\x80",
            b"P5 2 1 255\nabP5 2 1 255\ncd",
            b"P6 1 1 65535\nabcdef",
            b"PF\n1 1\n-1.0\n" + bytes(12),
            b"Pf\n1 2\n1\n" + bytes(8),
        ],
        "sound_headers": list(sounds()),
    }


if __name__ == "__main__":
    for target, inputs in seeds().items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for index, data in enumerate(inputs):
            (folder / f"seed-{index}").write_bytes(data.encode() if isinstance(data, str) else data)
