"""play: and record:, against a JACK server that these tests start, and against ALSA's file plug-in."""

import contextlib
import json
import signal
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from camilla import define, devices, in_series, save
from command import PROGRAM, refuse, run, words
from jack_server import PATIENCE_SECONDS, PERIOD, RATE, SERVER, Microphone, Speakers, serve, wait_until
from sound import (
    Samples,
    assert_close,
    assert_same,
    decode,
    noise,
    read_wav,
    wav_bytes,
    write_taps,
    write_wav,
)

HALL_TAPS = 65536

with_server = pytest.mark.usefixtures("server")


@pytest.fixture
def server(monkeypatch: pytest.MonkeyPatch) -> Iterator[subprocess.Popen[bytes]]:
    monkeypatch.setenv("JACK_DEFAULT_SERVER", SERVER)
    with serve() as jackd:
        yield jackd


@contextlib.contextmanager
def running(arguments: str, **popen: Any) -> Iterator[subprocess.Popen[bytes]]:
    popen.setdefault("stdin", subprocess.DEVNULL)
    with subprocess.Popen(
        words(arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE, **popen
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process: subprocess.Popen[bytes], condition: Any) -> None:
    wait_until(lambda: condition() or process.poll() is not None, "sound")
    assert process.poll() is None, process.communicate()[1]


def finish(process: subprocess.Popen[bytes], status: int = 0) -> tuple[bytes, str]:
    stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == status, stderr
    assert_only_our_lines(stderr.decode())
    return stdout, stderr.decode()


def assert_only_our_lines(stderr: str) -> None:
    assert all(line.startswith("bandwright: ") for line in stderr.splitlines()), stderr


def write_hall(path: str, taps: int, channels: int = 1) -> None:
    write_wav(path, noise(taps, channels, seed=7) * 4 / taps**0.5, RATE)


def offline(command: str, samples: Samples, options: str) -> Samples:
    write_wav("offline_in.wav", samples, RATE)
    run(f"{command} offline_in.wav offline.wav {options}")
    return read_wav("offline.wav").samples


def offset_of(part: Samples, whole: Samples) -> int:
    size = 1 << (len(part) + len(whole)).bit_length()
    return int(np.fft.irfft(np.fft.rfft(whole[:, 0], size) * np.fft.rfft(part[:, 0], size).conj()).argmax())


def assert_equal_within_bound(live: Samples, expected: Samples) -> None:
    assert live.shape == expected.shape
    assert np.linalg.norm(live - expected) < 6e-7 * np.linalg.norm(expected)


def only_sound_in(heard: Samples, expected: Samples) -> Samples:
    """The stretch that is to equal `expected`. All else must be silent."""
    first = offset_of(expected, heard)
    assert not heard[:first].any()
    assert not heard[first + len(expected) :].any()
    return heard[first : first + len(expected)]


def play(arguments: str, channels: int, **popen: Any) -> tuple[Samples, Any]:
    with contextlib.closing(Speakers(channels)) as speakers:
        result = run(f"{arguments} --json", **popen)
    assert_only_our_lines(result.stderr)
    return speakers.heard(), json.loads(result.stdout)


@pytest.mark.parametrize(("taps", "block"), [(HALL_TAPS, 256), (5000, 441)])
@with_server
def test_a_file_is_played_with_its_tail(taps: int, block: int) -> None:
    write_hall("hall.wav", taps, 2)
    expected = offline("convolve", noise(9001, 2), "--fir hall.wav")
    heard, report = play(f"convolve offline_in.wav play:speak --fir hall.wav --block {block}", 2)
    assert_equal_within_bound(only_sound_in(heard, expected), expected)
    assert (report["output"], report["block"], report["frames"]) == (
        "play:JACK:speakers",
        block,
        len(expected),
    )
    assert_close(np.array([report["peaks"]]), [np.abs(expected).max(axis=0)])


@with_server
def test_a_pipe_is_cut_clipped_and_dithered_as_offline() -> None:
    write_taps("low.txt", [0, 0, 0, 8])
    write_taps("high.txt", [0, 0, 0, -1])
    options = "--fir low.txt --fir high.txt --delay 0,5 --length aligned --clip soft --format s16"
    write_wav("in.wav", noise(9001), RATE)
    expected_report = json.loads(run(f"crossover in.wav out.wav {options} --json").stdout)
    expected = read_wav("out.wav").samples
    heard, report = play(f"crossover - play:speakers {options}", 2, input=wav_bytes(noise(9001), RATE))
    assert_same(only_sound_in(heard, expected), expected)
    assert report["clipped"] == expected_report["clipped"]
    assert report["clipped"][0] > 0


@with_server
def test_a_configuration_plays_as_offline_and_shapes_a_recording() -> None:
    filters = [
        define("Biquad", type="Highpass", freq=200, q=0.7),
        define("Limiter", clip_limit=-15),
        define("Delay", delay=2.5, unit="samples", subsample=True),
    ]
    save(in_series(*filters, devices=devices(1, 1, RATE)))
    expected = offline("run c.yml", noise(9001), "")
    heard, _ = play("run c.yml offline_in.wav play:speakers", 1)
    assert_equal_within_bound(only_sound_in(heard, expected), expected)
    with contextlib.closing(Microphone(noise(PERIOD, 2))):
        assert b"microphone: 1 channel " in run("run c.yml record:microphone out.wav --explain").stdout


@with_server
def test_a_configuration_has_the_dither_and_the_warning_of_offline() -> None:
    dither = define("Dither", type="Flat", bits=16)
    save(in_series(dither, define("Gain", gain=-3), define("Limiter", clip_limit=-15), dither))
    options = "--gain 3 --precision double --format s16"
    expected = offline("run c.yml", noise(9001), options)
    heard, report = play(f"run c.yml offline_in.wav play:speakers {options}", 1)
    assert_same(only_sound_in(heard, expected), expected)
    assert "raises its limit by 3 dB" in report["warnings"][0]


@with_server
def test_double_precision_plays_the_very_integers_of_a_file() -> None:
    write_hall("hall.wav", 5000)
    expected = offline("convolve", noise(9001), "--fir hall.wav --precision double --format s16")
    heard, _ = play("convolve offline_in.wav play:speakers --fir hall.wav --precision double --format s16", 1)
    assert_same(only_sound_in(heard, expected), expected)


@with_server
def test_card_to_card_is_one_block_late() -> None:
    write_hall("hall.wav", HALL_TAPS)
    with (
        contextlib.closing(Microphone(noise(1000 * PERIOD, 2))) as microphone,
        contextlib.closing(Speakers(4)) as speakers,
    ):
        # The last two loudspeakers hear the microphone directly.
        for channel in (1, 2):
            speakers.connect(f"microphone:{channel}", f"speakers:{channel + 2}")
        with running("convolve record:microphone play:speakers --fir hall.wav --json") as process:
            wait_for(process, lambda: speakers.loud_frames > HALL_TAPS + 12000)
            heard = speakers.heard()
            process.send_signal(signal.SIGINT)
            report = json.loads(finish(process)[0])
    assert report["frames"] >= microphone.frames_recorded - RATE
    expected = offline("convolve", heard[:, 2:], "--fir hall.wav --length input")
    assert_equal_within_bound(heard[-10000:, :2], expected[-10000 - 256 : -256])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@with_server
def test_a_recording_is_completed_with_its_tail(stop: signal.Signals) -> None:
    write_taps("same.txt", [1])
    write_hall("hall.wav", HALL_TAPS)
    options = "--fir same.txt --fir hall.wav --delay 0"
    spoken = noise(4000 * PERIOD)
    with (
        contextlib.closing(Microphone(spoken)) as microphone,
        running(f"crossover record:micro out.wav {options} --block 100 --quiet") as process,
    ):
        wait_for(process, lambda: microphone.frames_recorded > 12000)
        # As `timeout` does, which signals the command and then its whole group.
        process.send_signal(stop)
        process.send_signal(stop)
        finish(process)
    recording = read_wav("out.wav")
    assert (recording.rate, recording.format) == (RATE, "f32")
    taken = recording.samples[: 1 - HALL_TAPS, :1]
    assert_equal_within_bound(recording.samples, offline("crossover", taken, options))
    # The first periods may come before the ports are connected.
    connected = taken[4 * PERIOD :]
    first = offset_of(connected, spoken)
    assert len(connected) > 10000
    assert_same(connected, np.roll(spoken, -first)[: len(connected)])


@with_server
def test_a_stalled_pipe_is_an_underrun_and_can_be_interrupted() -> None:
    write_taps("same.txt", [1])
    with (
        contextlib.closing(Speakers(1)) as speakers,
        running("convolve - play:speakers --fir same.txt", stdin=subprocess.PIPE) as process,
    ):
        assert process.stdin
        process.stdin.write(wav_bytes(np.full(10 * RATE, 0.25), RATE)[: 4 * RATE // 2])
        process.stdin.flush()
        wait_for(process, lambda: speakers.loud_frames and not speakers.periods[-1].any())
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE_SECONDS)
        summary = process.communicate()[1].decode()
    assert process.returncode == 0, summary
    assert "Underruns: " in summary
    assert "Underruns: 0" not in summary
    assert "warning: standard input: did not keep up" in summary


@with_server
def test_a_late_callback_is_an_underrun_and_a_file_can_be_interrupted() -> None:
    write_taps("same.txt", [1])
    write_wav("in.wav", np.full(60 * RATE, 0.25), RATE, "s16")
    with (
        contextlib.closing(Speakers(1)) as speakers,
        running("convolve in.wav play:speakers --fir same.txt --json") as process,
    ):
        wait_for(process, lambda: speakers.loud_frames)
        process.send_signal(signal.SIGSTOP)
        time.sleep(20 * PERIOD / RATE)
        resumed_at = speakers.loud_frames
        process.send_signal(signal.SIGCONT)
        wait_for(process, lambda: speakers.loud_frames > resumed_at + RATE // 2)
        process.send_signal(signal.SIGINT)
        stdout, stderr = finish(process)
    report = json.loads(stdout)
    assert report["underruns"] > 0
    assert "play:JACK:speakers: blocks came late" in stderr
    assert np.count_nonzero(speakers.heard()) == report["frames"] < 60 * RATE


@with_server
def test_a_sample_that_is_not_finite_reaches_no_loudspeaker() -> None:
    write_hall("hall.wav", 3000)
    with (
        contextlib.closing(Microphone(noise(PERIOD))) as microphone,
        contextlib.closing(Speakers(1)) as speakers,
        running("convolve record:microphone play:speakers --fir hall.wav --quiet") as process,
    ):
        wait_for(process, lambda: speakers.loud_frames)
        microphone.signal = np.full((PERIOD, 1), np.nan)
        assert "not finite" in finish(process, 2)[1]
    assert np.abs(speakers.heard()).max() < 0.9


def test_a_recording_survives_its_server(server: subprocess.Popen[bytes]) -> None:
    with contextlib.ExitStack() as processes:
        with contextlib.closing(Microphone(noise(PERIOD, 2))) as microphone:
            process = processes.enter_context(running("crossover record:micro out.wav --split 1k --quiet"))
            wait_for(process, lambda: microphone.frames_recorded > 12000)
        server.terminate()
        message = finish(process, 2)[1]
    assert "has stopped" in message
    assert "out.wav" in message
    assert read_wav("out.wav").samples[:12000].any(axis=0).tolist() == [True] * 4


def configure_alsa(monkeypatch: pytest.MonkeyPatch, text: str) -> None:
    Path("alsa.conf").write_text(text)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(Path("alsa.conf").resolve()))


@pytest.mark.parametrize(("text", "ids"), [("", []), ("pcm.card { type null }", ["ALSA:card"])])
def test_alsa_needs_no_default(monkeypatch: pytest.MonkeyPatch, text: str, ids: list[str]) -> None:
    configure_alsa(monkeypatch, text)
    cards = json.loads(run("devices --json").stdout)["sound_cards"]
    assert [card["id"] for card in cards if card["id"].startswith("ALSA")] == ids


def test_alsa_refuses_a_rate_in_one_line(monkeypatch: pytest.MonkeyPatch) -> None:
    configure_alsa(monkeypatch, "pcm.default { type rate; slave { pcm { type null }; rate 48000 } }")
    write_wav("in.wav", noise(100), 2000)
    write_taps("taps.txt", [1])
    refuse("convolve in.wav play: --fir taps.txt", "cannot run at 2000 Hz")


@pytest.mark.parametrize(("channels", "opened"), [(2, 2), (3, 4)])
def test_alsa_plays_the_same_samples(monkeypatch: pytest.MonkeyPatch, channels: int, opened: int) -> None:
    configure_alsa(monkeypatch, 'pcm.default { type file; slave.pcm { type null }; file "/dev/stdout" }')
    write_hall("hall.wav", 5000)
    expected = offline("convolve", noise(9001, channels), "--fir hall.wav")
    with running("convolve offline_in.wav play: --fir hall.wav --quiet") as process:
        assert process.stdout
        pieces = []
        # This card has no clock, so the pipe must set its pace.
        while piece := process.stdout.read(8192):
            pieces.append(piece)
            time.sleep(0.005)
        finish(process)
    played, spare = np.hsplit(decode(b"".join(pieces), "s32", opened), [channels])
    assert not spare.any()
    first = int(played[:, 0].nonzero()[0][0])
    assert_equal_within_bound(played[first : first + len(expected)], expected)
    assert not played[first + len(expected) :].any()


@with_server
def test_devices_lists_the_cards() -> None:
    with contextlib.closing(Speakers(6)):
        as_json, as_text = run("devices --json"), run("devices")
    cards = {card["id"]: card for card in json.loads(as_json.stdout)["sound_cards"]}
    assert (cards["JACK:speakers"]["outputs"], cards["JACK:speakers"]["inputs"]) == (6, 0)
    assert (cards["JACK:system"]["rate"], cards["JACK:system"]["default_output"]) == (RATE, True)
    assert "JACK:speakers (6 out, 48000 Hz)" in as_text.stdout.decode()
    assert as_json.stderr == as_text.stderr == ""


@with_server
def test_a_recording_takes_its_shape_from_the_options_or_the_card() -> None:
    def explained(options: str) -> str:
        return run(f"convolve record: out.wav --explain {options}").stdout.decode()

    write_taps("taps.txt", [1, 1])
    write_wav("cd.wav", [1, 1], 44100)
    assert "2 channels of f32 at 48000 Hz" in explained("--fir taps.txt")
    assert "1 channel of f32 at 96000 Hz" in explained("--fir taps.txt --channels 1 --rate 96k")
    refuse("convolve record: out.wav --fir cd.wav", "cd.wav", "--rate 44100")
    assert not Path("out.wav").exists()


@with_server
def test_explain_gives_the_order_of_the_outputs() -> None:
    text = run("crossover record: play: --channels 1 --split 1k --explain").stdout.decode()
    assert "1: Way 1 (below 1000 Hz); 2: Way 2 (above 1000 Hz)" in text


@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        ("in.wav play:nothing", ["play:nothing", "'JACK:speakers'", "'JACK:system'"]),
        ("in.wav play:JACK", ["several", "'JACK:speakers'", "'JACK:system'"]),
        ("record:speakers out.wav", ["record:speakers", "'JACK:system'"]),
        ("in.wav play:speakers", ["needs 2 channels", "has 1"]),
        ("record:system out.wav --channels 3", ["needs 3 channels", "has 2"]),
        ("cd.wav play:system", ["44100 Hz", "48000 Hz", "resample the input"]),
        ("record:system out.wav --rate 44100", ["--rate 48000"]),
        ("record:system missing/out.wav", ["missing/out.wav"]),
    ],
)
@with_server
def test_a_card_that_cannot_do_the_job_is_refused(arguments: str, phrases: list[str]) -> None:
    write_wav("in.wav", noise(100), RATE)
    write_wav("cd.wav", noise(100), 44100)
    with contextlib.closing(Speakers(1)):
        refuse(f"crossover {arguments} --split 1k", *phrases)


@pytest.mark.parametrize(
    ("arguments", "resampler", "more"),
    [
        ("record:system play:system", None, "\n"),
        ("record:system play:system --rate 48000", None, ", or leave out --rate"),
        ("record:system play:system --rate 48000", {"type": "Synchronous"}, ", or leave out --rate"),
        ("record:system out.wav --rate 44100", None, " and leave out --rate"),
        ("in.wav play:system", {"type": "Synchronous"}, "\n"),
    ],
)
@with_server
def test_a_configuration_is_told_the_rate_of_the_card(arguments: str, resampler: Any, more: str) -> None:
    write_wav("in.wav", noise(100, 2), RATE)
    save(in_series(define("Gain", gain=-3), devices=devices(2, 2, 44100, resampler=resampler)))
    refuse(f"run c.yml {arguments}", f"set devices.samplerate to {RATE}{more}")


@with_server
def test_exports_are_there_when_the_sound_starts() -> None:
    with (
        contextlib.closing(Microphone(noise(PERIOD))) as microphone,
        running(
            "crossover record:micro out.wav --split 1k --plot ways.svg --save-fir saved --quiet"
        ) as process,
    ):
        wait_for(process, lambda: microphone.frames_recorded)
        assert Path("ways.svg").read_text().rstrip().endswith("</svg>")
        assert read_wav("saved/way2.wav").samples.any()
        process.send_signal(signal.SIGINT)
        finish(process)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("in.wav play:", "no sound card can play"),
        ("in.wav out.wav --block 64", "--block"),
        ("in.wav play: --block 100000", "--block"),
        ("in.wav play: --rate 48000", "--rate"),
        ("in.wav out.wav --channels 2", "--channels"),
        ("in.wav play: --device cuda", "CPU"),
        ("in.wav play: --normalize", "--gain"),
        ("record: out.wav --normalize", "--gain"),
        ("in.wav play: --format f64", "f64"),
        ("record: --out-dir folder", "--out-dir"),
        ("in.wav play: --out-dir folder", "--out-dir"),
        ("play: out.wav", "record:"),
        ("in.wav record:", "play:"),
    ],
)
def test_options_that_cannot_work_are_refused(arguments: str, phrase: str) -> None:
    write_wav("in.wav", noise(100), RATE)
    refuse(f"crossover {arguments} --split 1k", phrase)


def test_other_commands_load_no_sound_system() -> None:
    libraries = subprocess.run(["ldd", PROGRAM], capture_output=True, text=True, check=True).stdout
    assert "libc.so" in libraries
    assert not any(name in libraries for name in ("portaudio", "libasound", "libjack"))
