"""Text from users stays text wherever it is written, any name works, and the locale changes nothing."""

import json
import os
import re
import shlex
import shutil
import struct
import subprocess
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
import tifffile
from astropy.io import fits
from camilla import define, devices, save
from command import Result, attempt, folder_contents, refuse, run
from pictures import random_picture, wave, write_picture
from sound import ffmpeg, noise, write_taps, write_wav
from stacks import write_stack

MARKUP = "é 音🎺 {} {0} %s %n <b>&amp;]]> 'q' \"q\" \\ $x=*"
TEXT = f"{MARKUP}\n\x1b[2J\u202e"
SHOWN_TEXT = MARKUP + r"\x0a\x1b[2J\xe2\x80\xae"
NAME = f"-{TEXT}" + os.fsdecode(b"\xff")
SHOWN_NAME = rf"-{SHOWN_TEXT}\xff"
REPORTED_NAME = f"-{TEXT}\ufffd"

# Each @ stands for the stem of all names.
JOBS = [
    "crossover --fir @.txt --fir @.txt --plot @.svg --save-fir @ -- @.wav @.flac",
    "convolve --fir @.txt --gain 20 --format s16 -- @.wav @.aiff",
    "convolve --fir @.txt --out-dir @ -- @.wav",
    "run --plot @.svg -- @.yml @.wav @.w64",
    "run --check -- @.yml @.wav",
    "filter --kernel @.npy --notch auto --save-mask @.mask.tif -- @.png @.fits",
    "filter --mask @.png --out-dir @ -- @.png",
    "sobel -- @.png @.ome.tif",
    "deconvolve --psf @.npy --iterations 1 -- @.png @.jpg",
    "spectrum --peaks -- @.png @.pgm",
    "spectrum --peaks --out-dir @ -- @.png",
    "fft -- @.npy @.out.npy",
    "compare -- @.png @.png",
]


def write_inputs(stem: str) -> None:
    write_wav(f"{stem}.wav", noise(500))
    write_taps(f"{stem}.txt", [0.5, 0.25])
    write_picture(
        f"{stem}.png", (128 + 50 * wave(64, 16, 8)).astype("u1") + random_picture((64, 64), highest=9)
    )
    np.save(f"{stem}.npy", np.full((3, 3), 1 / 9))
    save({"devices": devices(1, 1)}, f"{stem}.yml")


def named(job: str, stem: str, options: str = "") -> str:
    command, rest = job.split(maxsplit=1)
    return f"{command} {options} {rest.replace('@', shlex.quote(stem))}"


def printed(result: Result) -> str:
    return re.sub(r"Took \S+ s", "Took", result.stdout.decode() + result.stderr)


def report_of(arguments: str) -> Any:
    return json.loads(run(arguments).stdout.decode("ascii")) | {"times_ms": None}


def renamed(report: Any, name: str) -> Any:
    return json.loads(json.dumps(report).replace("STEM", json.dumps(name)[1:-1]))


def texts_in(svg: bytes) -> list[str]:
    return [node.text or "" for node in ElementTree.fromstring(svg).findall("{*}text")]


@pytest.mark.parametrize("job", JOBS)
def test_a_name_changes_nothing_but_itself(job: str) -> None:
    write_inputs("STEM")
    write_inputs(NAME)
    for options in ("", "--explain"):
        plain, odd = (printed(run(named(job, stem, options))).splitlines() for stem in ("STEM", NAME))
        assert odd == [line.replace("STEM", SHOWN_NAME) for line in plain]
        plain, odd = (report_of(named(job, stem, f"{options} --json")) for stem in ("STEM", NAME))
        assert odd == renamed(plain, REPORTED_NAME)

    files = {str(path): contents for path, contents in folder_contents().items() if contents}
    for path in [path for path in files if "STEM" in path]:
        twin = files[path.replace("STEM", NAME)]
        if path.endswith(".svg"):
            assert texts_in(twin) == [text.replace("STEM", SHOWN_NAME) for text in texts_in(files[path])]
        else:
            assert twin == files[path], path


@pytest.mark.parametrize("job", JOBS)
def test_an_error_shows_any_name_on_one_line(job: str) -> None:
    result = attempt(named(job, NAME))
    assert result.status == 2
    assert SHOWN_NAME in result.stderr
    assert all(line.startswith("bandwright: ") for line in result.stderr.splitlines())


@pytest.mark.parametrize(("command", "good"), [("crossover --split 1k", "wav"), ("sobel", "png")])
def test_a_batch_names_what_it_skips_and_what_fails(command: str, good: str) -> None:
    write_inputs("good")
    Path("in").mkdir()
    shutil.copy(f"good.{good}", "in")
    for extension in (good, "txt"):
        Path(f"in/{NAME}.{extension}").write_text("Only some notes, which are long enough to tell.")
    shown = attempt(f"{command} in --out-dir out").stderr
    assert f"in/{SHOWN_NAME}.txt: skipped" in shown
    assert f"bandwright: in/{SHOWN_NAME}.{good}: " in shown
    report = json.loads(attempt(f"{command} in --out-dir out --json").stdout)
    assert report["skipped"] == [f"in/{REPORTED_NAME}.txt"]
    assert [failure["input"] for failure in report["failed"]] == [f"in/{REPORTED_NAME}.{good}"]


@pytest.mark.parametrize("name", ["--x", "-hall", "++", "{}", "%%", "[a,b]", "[[a]]", "true", "a=b", " a "])
def test_a_name_is_not_taken_for_the_parsers_syntax(name: str) -> None:
    write_wav("in.wav", [0.5])
    write_wav(name, [0.5])
    word = shlex.quote(name)
    assert report_of(f"convolve in.wav out.wav --fir={word} --json")["peaks"] == pytest.approx([0.25])
    files = f"in.wav {'--' if name.startswith('-') else ''} {word}"
    assert len(report_of(f"convolve --fir in.wav --json --out-dir out {files}")["files"]) == 2


@pytest.mark.parametrize("name", ["-a.png", "-hall.png", "-there", "--there"])
def test_a_name_that_looks_like_an_option_gets_the_remedy(name: str) -> None:
    write_inputs("in")
    Path("-there").touch()
    Path("--there").touch()
    for arguments in (f"sobel {name} out.png", f"sobel in.png {name}", f"sobel in.png {name} --out-dir out"):
        refuse(arguments, f"write ./{name}")


@pytest.mark.parametrize(
    "arguments",
    [
        "@",
        "devices --device @",
        "check --size @",
        "crossover in.wav out.wav --split @",
        "convolve in.wav play:@ --fir in.txt",
        "filter in.png out.png --lowpass 2@",
        "filter in.png --out-dir out --ext @",
        "sobel in.png out.png --edge @",
        "fft in.npy out.npy --norm @",
        "compare in.png in.png --tolerance @",
    ],
)
def test_a_refused_value_is_shown_on_one_line(arguments: str) -> None:
    write_inputs("in")
    refuse(arguments.replace("@", shlex.quote(TEXT)), SHOWN_TEXT)


def test_a_configurations_title_labels_and_names() -> None:
    write_inputs("in")
    write_taps(f"{TEXT}.txt", [0.5])
    configuration = {
        "title": TEXT,
        "devices": devices(1, 1),
        "filters": {TEXT: define("Conv", type="Raw", filename=f"{TEXT}.txt")},
        "pipeline": [{"type": "Filter", "names": [TEXT]}],
    }
    configuration["devices"]["capture"]["labels"] = [TEXT]
    save(configuration)
    filter_name = f"{SHOWN_TEXT} ({SHOWN_TEXT}.txt): "
    for arguments in ("--check --plot ways.svg", "in.wav out.wav"):
        shown = printed(run(f"run c.yml {arguments}"))
        assert f"\n{filter_name}" in f"\n{shown}"
        assert f" {SHOWN_TEXT}\n" in shown
    texts = texts_in(Path("ways.svg").read_bytes())
    assert {f"{SHOWN_TEXT} (sample rate 44100 Hz)", f"Output 1 ({SHOWN_TEXT})"} <= set(texts)
    report = report_of("run c.yml --check --json")
    assert (report["outputs"], report["filters"][0]["name"]) == ([TEXT], f"{TEXT} ({TEXT}.txt)")
    save(configuration | {TEXT: 1})
    refuse("run c.yml --check", MARKUP, "unknown key")


def comments_of(flac: str) -> dict[str, str]:
    block = Path(flac).read_bytes()[46:]  # It follows the stream's own facts.
    at = 4 + struct.unpack_from("<I", block)[0]
    comments = []
    for _ in range(struct.unpack_from("<I", block, at)[0]):
        (size,) = struct.unpack_from("<I", block, at + 4)
        comments.append(block[at + 8 : at + 8 + size].decode())
        at += 4 + size
    return dict(comment.split("=", 1) for comment in comments)


@pytest.mark.parametrize("between", ["flac", "wav", "aiff"])
def test_tags(between: str) -> None:
    write_inputs("in")
    tags = {"TITLE": TEXT, "MY {OWN} %S": TEXT, "ARTISTWEBPAGE": "https://example.org/音"}
    ffmpeg(
        "-i", "in.wav", *(word for tag in tags.items() for word in ("-metadata", "=".join(tag))), "in.flac"
    )
    run(f"convolve in.flac between.{between} --fir in.txt")
    run(f"convolve between.{between} out.flac --fir in.txt")
    if between != "flac":
        tags["ARTISTWEBPAGE"] = "https://example.org/%E9%9F%B3"
    assert comments_of("out.flac") == tags


def through_ome(encoding: str, name: str, description: str) -> ElementTree.Element:
    """The output's Image, for markup that is in the encoding which it declares."""
    xml = (
        f"<?xml version='1.0' encoding='{encoding}'?><OME><Image Name='{name}'>"
        f"<Description>{description}</Description>"
        "<Pixels DimensionOrder='XYZCT' Type='uint8' SizeX='8' SizeY='8'/></Image></OME>"
    )
    tifffile.imwrite("in.tif", random_picture((8, 8)), description=xml.encode(encoding), metadata=None)
    run("filter in.tif out.tif --format u16")
    (written,) = re.findall(rb"<\?xml.*</OME>", Path("out.tif").read_bytes(), re.DOTALL)
    return ElementTree.fromstring(written)[0]


def test_ome_keeps_markup_and_white_space_as_text() -> None:
    text = f"{MARKUP}\r\n\t"
    escaped = "".join(f"&#{ord(character)};" for character in text)
    image = through_ome("UTF-8", escaped, f"{escaped}<![CDATA[<a>]]> <![CDATA[&b]]>")
    assert (image.get("Name"), image.findtext("Description")) == (text, f"{text}<a> &b")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("UTF-8", "5 µm 音"), ("ISO-8859-1", "5 µm é"), ("windows-1252", "5 µm é € “q” Ÿ")],
)
def test_ome_becomes_the_utf_8_that_it_declares(encoding: str, text: str) -> None:
    image = through_ome(encoding, text, text)
    assert (image.get("Name"), image.findtext("Description")) == (text, text)


def test_imagejs_labels_and_units() -> None:
    unit = "{} %s <&> \\u00B5m"
    notes = {"Labels": [TEXT, "images=9\nslices=9"], "Info": TEXT, "unit": unit, "tunit": unit}
    write_stack("in.tif", random_picture((2, 8, 8)), "ZYX", **notes)
    run("sobel in.tif out.tif")
    with tifffile.TiffFile("in.tif") as source, tifffile.TiffFile("out.tif") as result:
        assert notes.items() <= result.imagej_metadata.items() <= source.imagej_metadata.items()
    run("sobel in.tif out.ome.tif")
    with tifffile.TiffFile("out.ome.tif") as result:
        assert ElementTree.fromstring(result.ome_metadata).tag.endswith("OME")


def test_fits_cards() -> None:
    text = "O'Brien / {} %s = END &"
    kept = {"OBJECT": text, "HIERARCH MY OWN KEY": text, "ENDTIME": text, "LONG": 5 * text + "."}
    fits.writeto("in.fits", random_picture((8, 8)), fits.Header(kept | {"BUNIT": 20 * "long unit"}))
    run("filter in.fits out.fits --normalize")
    header = fits.getheader("out.fits")
    assert {key: header[key] for key in kept} == kept
    assert b"long unit" not in Path("out.fits").read_bytes()


# Both have a decimal comma, and in Turkish the small I is not i.
@pytest.fixture(scope="module", params=["de_DE.UTF-8", "tr_TR.ISO-8859-9", "not-a-locale"])
def locale(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> dict[str, str]:
    """The variables that select it."""
    folder = tmp_path_factory.mktemp("locales")
    # glibc's newlocale, which a library of CFITSIO's calls, loses its copy of LOCPATH.
    (folder / "leaks").write_text("leak:__argz_add_sep\n")
    leaks = f"suppressions={folder / 'leaks'}:print_suppressions=0"
    variables = {"LOCPATH": str(folder), "LC_ALL": request.param, "LSAN_OPTIONS": leaks}
    language, _, encoding = request.param.partition(".")
    if encoding:
        if not (shutil.which("localedef") and Path("/usr/share/i18n/locales", language).exists()):
            pytest.skip("the package locales is not installed")
        subprocess.run(["localedef", "-i", language, "-f", encoding, folder / request.param], check=True)
        assert subprocess.check_output(["locale", "decimal_point"], env=os.environ | variables) == b",\n"
    return variables


def test_the_locale_changes_nothing(locale: dict[str, str]) -> None:
    write_inputs("é")
    write_stack("é.tif", random_picture((2, 8, 8)), "ZYX", 0.15, spacing=0.25, unit="MICRON", finterval=1.5)
    fits.writeto("é.fits", random_picture((8, 8)), fits.Header({"CDELT1": 0.25, "CUNIT1": "MICRON"}))
    peak = define("Biquad", type="Peaking", freq=1000.5, q=0.7, gain=-1.5)
    save({"filters": {"I": peak}, "pipeline": [{"type": "Filter", "names": ["I"]}]})
    jobs = [
        "crossover é.wav 1.AIFF --split 10.5 --gain 20.5,0.5 --delay 0.25MS --format s16 --plot 1.SVG",
        "convolve é.wav 2.wav --fir é.txt --normalize=-0.5",
        "run c.yml é.wav 3.flac",
        "run c.yml --check --json",
        "filter é.tif 4.FITS --3d --lowpass 0.75um",
        "filter é.tif 5.OME.TIF --blur 1.5",
        "sobel é.fits 6.TIF --scale 0.5",
        "deconvolve é.png 7.pfm --psf é.npy --method wiener --balance 0.5",
        "spectrum é.png 8.png --peaks",
        "fft é.npy 9.npy",
        "compare é.png 8.png --tolerance 0.5 --fraction 1.0",
    ]
    inputs = folder_contents()

    def results(variables: dict[str, str]) -> tuple[list[str], dict[Path, bytes | None]]:
        for output in folder_contents().keys() - inputs:
            output.unlink()
        return [printed(run(job, env=os.environ | variables)) for job in jobs], folder_contents()

    assert results(locale) == results({"LC_ALL": "C"})
