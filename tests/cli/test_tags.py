"""Titles, artists and covers go from input to output. FFmpeg writes and reads them."""

import json
import struct
import subprocess
from pathlib import Path

import pytest
from command import run
from PIL import Image
from sound import (
    assert_same,
    chunk,
    chunks_of,
    ffmpeg,
    noise,
    parse_wav,
    read_wav,
    read_with_ffmpeg,
    wav_bytes,
    write_taps,
    write_wav,
)

TAGS = {
    "title": "Rêverie = 夢",
    "artist": "Dvořák",
    "album": "A & <B>",
    "track": "3",
    "date": "1999",
    "genre": "Jazz",
}
SIGNAL = noise(3001)


@pytest.fixture(autouse=True)
def _plain_files(_work_in_an_empty_folder: None) -> None:
    write_wav("plain.wav", SIGNAL, 48000, "s16")
    write_taps("one.txt", [1])


def write_tagged(path: str, tags: dict[str, str], *options: str) -> None:
    metadata = [word for name, value in tags.items() for word in ("-metadata", f"{name}={value}")]
    ffmpeg("-i", "plain.wav", *options, *metadata, *(["-write_id3v2", "1"] if "aiff" in path else []), path)


def tags_of(path: str) -> dict[str, str]:
    command = ["ffprobe", "-v", "error", "-show_format", "-of", "json", path]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return {name.lower(): value for name, value in report["format"].get("tags", {}).items()}


@pytest.mark.parametrize("given", ["flac", "wav", "aiff", "mp3", "ogg", "opus", "oga"])
def test_tags_are_read_from_every_type_whatever_its_name(given: str) -> None:
    write_tagged(f"in.{given}", TAGS)
    Path(f"in.{given}").rename("in.mp3" if given == "flac" else "in.flac")
    assert run(f"convolve {next(Path().glob('in.*'))} out.flac --fir one.txt --quiet").stderr == ""
    assert tags_of("out.flac") == TAGS


@pytest.mark.parametrize("extension", ["flac", "wav", "aiff", "rf64"])
def test_tags_and_the_cover_are_written_in_a_batch(extension: str) -> None:
    Image.new("RGB", (8, 8), "teal").save("cover.png")
    tags = TAGS | {"album_artist": "Various", "disc": "2", "my_own": "field"}
    stale = {"REPLAYGAIN_TRACK_GAIN": "-7 dB", "REPLAYGAIN_ALBUM_PEAK": "1"}
    write_tagged("in.flac", tags | stale, "-i", "cover.png", "-c:v", "copy", "-disposition:v", "attached_pic")
    run(f"crossover in.flac --fir one.txt --out-dir out --ext {extension}")
    output = f"out/in.{extension}"
    # FFmpeg lets a WAV's INFO hide its ID3 tag.
    assert tags_of(output) in (tags, TAGS if extension in ("wav", "rf64") else tags)
    assert (
        ffmpeg("-i", output, "-an", "-c:v", "copy", "-f", "image2pipe", "-") == Path("cover.png").read_bytes()
    )
    assert_same(read_with_ffmpeg(output), SIGNAL)
    if extension != "rf64":
        run(f"convolve {output} back.flac --fir one.txt")
        assert tags_of("back.flac") == tags
        assert Path("cover.png").read_bytes() in Path("back.flac").read_bytes()


def test_a_field_may_have_several_values() -> None:
    command = ["flac", "--silent", "-T", "ARTIST=One", "-T", "ARTIST=Two", "-o", "in.flac", "plain.wav"]
    subprocess.run(command, check=True)
    run("convolve in.flac between.wav --fir one.txt")
    run("convolve between.wav out.flac --fir one.txt")
    assert tags_of("out.flac") == {"artist": "One;Two"}


def test_the_sizes_of_a_tagged_wav_add_up_when_its_length_was_unknown() -> None:
    write_tagged("in.mp3", TAGS)
    run("convolve in.mp3 out.wav --fir one.txt --format s24")
    wav = Path("out.wav").read_bytes()
    assert struct.unpack_from("<I", wav, 4) == (len(wav) - 8,)
    assert list(chunks_of(wav))[-3:] == [b"data", b"LIST", b"id3 "]


def test_info_in_a_windows_encoding() -> None:
    info = chunk(b"LIST", b"INFO" + chunk(b"INAM", "Rêverie\0".encode("cp1252")) + chunk(b"ITRK", b"7\0"))
    Path("in.wav").write_bytes(wav_bytes(SIGNAL, after=info))
    run("convolve in.wav out.flac --fir one.txt")
    assert tags_of("out.flac") == {"title": "Rêverie", "track": "7"}


def test_damaged_tags_cost_no_sound() -> None:
    Path("in.wav").write_bytes(wav_bytes(SIGNAL, after=chunk(b"id3 ", b"ID3\4\0\0\x7f\x7f\x7f\x7fTIT2\xff")))
    assert run("convolve in.wav out.wav --fir one.txt --quiet").stderr == ""
    assert_same(read_wav("out.wav").samples, SIGNAL)


def test_a_pipe_gets_only_samples() -> None:
    write_tagged("in.flac", TAGS)
    piped = run("convolve in.flac - --fir one.txt").stdout
    assert list(chunks_of(piped))[-1] == b"data"
    assert_same(parse_wav(piped).samples, SIGNAL)
