"""Every error is one line and exit status 2, writes no file, and spares the older ones."""

import os
import resource
import subprocess
from pathlib import Path

import pytest
from command import refuse, run, run_on_terminal, words
from sound import ffmpeg, noise, read_wav, wav_bytes, write_taps, write_wav

EXPORTS = "--plot ways.svg --save-fir saved"


@pytest.fixture(autouse=True)
def _input(_work_in_an_empty_folder: None) -> None:
    write_wav("in.wav", noise(100_000, 2), sample_format="s16")
    write_taps("one.txt", [1])


@pytest.fixture(params=["new", "older"])
def _outputs(request: pytest.FixtureRequest) -> None:
    """Tests run once in a folder without outputs, and once over those of an earlier run."""
    if request.param == "older":
        Path("saved").mkdir()
        for name in ("out.wav", "out.flac", "out.aiff", "out.w64", "ways.svg", "saved/way1.wav"):
            Path(name).write_text("older")


@pytest.mark.usefixtures("_outputs")
@pytest.mark.parametrize(
    "fault", ["missing", "folder", "empty", "no frames", "cut header", "cut wav", "cut flac", "text"]
)
def test_a_bad_input(fault: str) -> None:
    wav = Path("in.wav").read_bytes()
    if fault == "folder":
        Path("bad.wav").mkdir()
    elif fault == "cut flac":
        ffmpeg("-i", "in.wav", "in.flac")
        Path("bad.wav").write_bytes(Path("in.flac").read_bytes()[:200_000])
    elif fault != "missing":
        contents = {
            "empty": b"",
            "no frames": wav[:40] + bytes(4),
            "cut header": wav[:30],
            "cut wav": wav[:300_000],
            "text": b"Not sound.\n" * 100,
        }
        Path("bad.wav").write_bytes(contents[fault])
    refuse(f"crossover bad.wav out.wav --split 1k {EXPORTS}", "bad.wav")


@pytest.mark.usefixtures("_outputs")
@pytest.mark.parametrize("length", [0, 30, 300_000])
def test_a_pipe_that_ends_early(length: int) -> None:
    refuse(
        f"crossover - out.wav --split 1k {EXPORTS}",
        "standard input",
        input=Path("in.wav").read_bytes()[:length],
    )


@pytest.mark.usefixtures("_outputs")
@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        ("--split 120,30k", ["in.wav", "30000 Hz", "Nyquist", "below 22050"]),
        ("--split 22050", ["Nyquist"]),
        ("--split 120,800 --gain 1,2", ["--gain", "2 values for 3 ways"]),
        ("--split 1k --device cuda:99", ["cuda"]),
        ("--split 1k --device opencl:99", ["opencl"]),
        ("--split 1k --device abacus", ["abacus"]),
        ("--fir missing.txt", ["missing.txt"]),
    ],
)
def test_a_job_that_cannot_be_done(options: str, phrases: list[str]) -> None:
    refuse(f"crossover in.wav out.wav {options} {EXPORTS}", *phrases)


@pytest.mark.usefixtures("_outputs")
@pytest.mark.parametrize("name", ["out.wav", "out.flac", "out.aiff", "out.w64"])
def test_a_full_disk(name: str) -> None:
    def limit_file_size() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    refuse(f"crossover in.wav {name} --split 1k {EXPORTS}", name, preexec_fn=limit_file_size)


@pytest.mark.usefixtures("_outputs")
@pytest.mark.parametrize(("taps", "culprit"), [(255, "ways.svg"), (8192, "way1.wav")])
def test_a_disk_with_room_for_the_sound_but_not_the_exports(taps: int, culprit: str) -> None:
    def limit_file_size() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    write_wav("in.wav", [0.5])
    command = f"crossover in.wav out.wav --split 4k --taps {taps} --length input --save-fir saved"
    refuse(
        command + (" --plot ways.svg" if culprit == "ways.svg" else ""), culprit, preexec_fn=limit_file_size
    )


@pytest.mark.parametrize(
    "command", [f"crossover in.wav - --split 1k {EXPORTS}", "devices --device cpu", "--help"]
)
def test_a_full_standard_output(command: str) -> None:
    with Path("/dev/full").open("wb") as full:
        refuse(command, "standard output", stdout=full)


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("--split", ["0", "-100", "nan", "inf", "1e999", "4x", "k", "100,,200", "100,", "''", "0x10"]),
        ("--taps", ["0", "-1", "1000000000000", "99999999999999999999999", "1e12", "2.5"]),
        ("--gain", ["nan", "inf", "-inf", "1e30", "loud", "+-3"]),
        ("--delay", ["-1", "0,-0.5ms", "nan", "inf", "3s", "1,2,3"]),
        ("--invert", ["0", "3", "1.5"]),
        ("--mute", ["-1", "3"]),
        ("--threads", ["0", "-2", "1000000"]),
        ("--shape", ["lr3"]),
        ("--length", ["long"]),
        ("--format", ["u8"]),
        ("--precision", ["half"]),
        ("--clip", ["none"]),
        ("--dither", ["shaped"]),
        ("--fir-format", ["text", "f32"]),
    ],
)
def test_a_bad_value_names_its_option(option: str, values: list[str]) -> None:
    for value in values:
        refuse(
            f"crossover in.wav out.wav {'' if option == '--split' else '--split 1k'} {option} {value}", option
        )


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("", "no command"),
        ("crossfade", "'crossfade' is not a command"),
        ("crossover --split 1k", "IN is required"),
        ("crossover in.wav --split 1k", "OUT is required"),
        ("crossover in.wav out.wav", "--split"),
        ("crossover in.wav out.wav --split", "--split needs a value"),
        ("crossover in.wav out.wav --split --taps 5", "--split needs a value"),
        ("crossover in.wav out.wav --split 1k --save-fir --quiet", "--save-fir needs a value"),
        ("crossover in.wav out.wav --splat 1k", "'--splat' is not an option"),
        ("crossover in.wav out.wav more.wav --split 1k", "'more.wav' was not expected"),
        ("crossover in.wav out.wav --split 1k --split 2k", "commas"),
        (
            "crossover in.wav out.wav --split 800,120",
            "--split: the split at 120 Hz follows the one at 800 Hz; give splits in rising order",
        ),
        ("crossover in.wav out.wav --split 800,800", "rising"),
        ("crossover in.wav out.wav --split 1k --fir one.txt", "only one"),
        ("crossover in.wav out.wav --fir one.txt --taps 5", "--taps"),
        ("crossover in.wav out.wav --fir one.txt --shape lr4", "--shape"),
        ("crossover in.wav out.wav --split 1k --delay 1e12", "delay"),
        ("crossover in.wav out.wav --split 1k --delay 1e308ms", "delay"),
        ("crossover in.wav out.wav --split 1k --normalize=nan", "--normalize"),
        ("crossover in.wav out.wav --split 1k --normalize -3", "'-3' was not expected; write --normalize=-3"),
        ("crossover --normalize -3dB in.wav out.wav --split 1k", "write --normalize=-3dB"),
        ("crossover in.wav out.wav --split 120 800", "write --split 120,800, with commas"),
        ("crossover --split=120, 800 4k in.wav out.wav", "write --split 120,800,4k, with commas"),
        ("crossover in.wav out.wav --split 1k --gain -3 -6", "write --gain -3,-6, with commas"),
        ("crossover in.wav out.wav --split 1k 01.wav", "'01.wav' was not expected; give"),
        ("crossover in.wav out.wav --split 1k --quiet=no", "--quiet"),
        ("crossover in.wav out.mp3 --split 1k", "out.mp3"),
        ("crossover in.wav missing/out.wav --split 5", "missing/out.wav"),
    ],
)
def test_a_bad_command_line(arguments: str, phrase: str) -> None:
    refuse(arguments, phrase)


def test_a_result_that_overflows() -> None:
    write_wav("in.wav", [1e38, 1e38])
    refuse("crossover in.wav out.wav --fir one.txt --gain 100")


@pytest.mark.parametrize(
    "files",
    [
        "in.wav in.wav --split 1k",
        "in.wav ./folder/../in.wav --split 1k",
        "in.wav soft.wav --split 1k",
        "soft.wav hard.wav --split 1k",
        "in.wav folder/way1.wav --fir folder/way1.wav",
        "in.wav out.wav --fir folder/way1.wav --save-fir folder",
        "folder/way1.wav out.wav --split 1k --save-fir folder",
        "in.wav out.wav --fir one.txt --plot taps.svg",
    ],
)
def test_an_output_that_is_also_an_input(files: str) -> None:
    Path("folder").mkdir()
    write_wav("folder/way1.wav", [1])
    Path("soft.wav").symlink_to("in.wav")
    Path("taps.svg").symlink_to("one.txt")
    Path("hard.wav").hardlink_to("in.wav")
    refuse(f"crossover {files}", "also an input")


def test_an_input_that_the_shell_has_made_an_output() -> None:
    with Path("in.wav").open("rb") as source, Path("in.wav").open("ab") as sink:
        refuse("crossover - in.wav --split 1k", "also an input", stdin=source)
        refuse("crossover in.wav - --split 1k", "also an input", stdout=sink)


def test_two_outputs_of_one_name() -> None:
    refuse("crossover in.wav saved/way2.wav --split 1k --save-fir ./saved/", "also another output")


@pytest.mark.parametrize(
    ("files", "stream"), [("- out.wav", "stdin"), ("in.wav -", "stdout"), ("in.wav /dev/stdout", "stdout")]
)
def test_a_terminal_is_not_taken_for_sound(files: str, stream: str) -> None:
    result = run_on_terminal(f"crossover {files} --split 1k", stream)
    assert result.status == 2
    assert "is a terminal" in result.stderr


def test_warnings_do_not_land_in_the_output_when_stderr_is_closed() -> None:
    command = "crossover - {} --split 5"
    assert "warning" in run(command.format("expected.wav"), input=wav_bytes([0.5])).stderr
    subprocess.run(
        words(command.format("out.wav")), input=wav_bytes([0.5]), preexec_fn=lambda: os.close(2), check=True
    )
    assert (read_wav("out.wav").samples == read_wav("expected.wav").samples).all()
