"""Whatever goes wrong, older outputs stay whole, nothing is left behind, and the message names the cause."""

import itertools
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from command import attempt, folder_contents, refuse, run, words
from faults import pretend, read_only
from sound import ffmpeg, noise, write_taps, write_wav

# Each ends with its output, of over 200 kB.
JOBS = [
    "crossover --split 1k in.wav out.wav",
    "crossover --split 1k in.wav out.flac",
    "convolve --fir taps.txt in.wav out.aiff",
    "run speakers.yml in.wav out.w64",
    "filter --blur 0.3 in.npy out.png",
    "filter --blur 0.3 --quality 100 in.npy out.jpg",
    "filter --lowpass 0.4 in.npy out.fits",
    "sobel in.npy out.pgm",
    "deconvolve --psf psf.npy --iterations 2 in.npy out.tif",
    "spectrum in.npy out.pfm",
    "fft in.npy out.npy",
]
# These have more outputs, or make folders for them.
WIDE_JOBS = [
    "crossover --split 1k --taps 255 --plot ways.svg --save-fir new/ways in.wav out.wav",
    "filter --blur 0.3 --edge wrap --save-mask mask.png in.npy out.tif",
]
BATCHES = [
    "crossover --split 1k sounds --out-dir many",
    "crossover --split 1k --gapless sounds --out-dir many/new/ways",
    "filter --blur 0.3 pictures --out-dir many",
]
SPEAKERS = """
filters: {quiet: {type: Gain, parameters: {gain: -3}}}
pipeline: [{type: Filter, channels: [0, 1], names: [quiet]}]
"""


def output_of(job):
    return Path(job.split()[-1])


@pytest.fixture(autouse=True)
def _inputs(_work_in_an_empty_folder):
    write_wav("in.wav", noise(100_000, 2), sample_format="s16")
    write_taps("taps.txt", [0.5, 0.25])
    np.save("in.npy", np.random.default_rng(1).integers(0, 256, (512, 768), np.uint8))
    np.save("psf.npy", np.ones((3, 3), np.float32))
    Path("speakers.yml").write_text(SPEAKERS)


@pytest.fixture(params=JOBS + WIDE_JOBS + BATCHES)
def job(request):
    """With an older output in place."""
    if request.param not in BATCHES:
        output_of(request.param).write_text("older")
        return request.param
    for folder, source in [("sounds", "in.wav"), ("pictures", "in.npy"), ("many", "in.wav")]:
        Path(folder).mkdir()
        for name in "abc":
            shutil.copy(source, Path(folder, name).with_suffix(Path(source).suffix))
    return request.param


def fails_and_changes_nothing(job, cause, **popen):
    before = folder_contents()
    result = attempt(f"{job} --quiet", **popen)
    assert result.status == 2, result.stderr
    assert cause in result.stderr
    # A batch may have a line for each file, and one for their count.
    assert result.stderr.count("\n") in ((1, 4) if job in BATCHES else (1,))
    assert folder_contents() == before


@pytest.mark.parametrize("disk", [{}, {"old_disk": 1}], ids=["unnamed", "hidden"])
@pytest.mark.parametrize("room", [0, 150_000])
def test_a_full_disk(job, disk, room):
    fails_and_changes_nothing(job, "no space is left", env=pretend(disk=room, **disk))


@pytest.mark.parametrize("disk", [{}, {"old_disk": 1}], ids=["unnamed", "hidden"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda one: one.name)
def test_a_signal_while_writing(job, disk, number):
    before = folder_contents()
    result = attempt(
        f"{job} --quiet",
        env=pretend(disk=150_000, signal=int(number), **disk),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert result.status == -number
    after = folder_contents()
    if number != signal.SIGKILL:
        assert result.stderr == f"bandwright: stopped by {number.name}; no unfinished file was kept\n"
    else:
        after = {
            path: data
            for path, data in after.items()
            if "new" not in path.parts or path.is_file()
            if not (disk and path.name.startswith(".bandwright-"))
        }
    assert after == before


def test_a_signal_that_the_caller_ignores_stays_ignored():
    os.mkfifo("out.wav")
    with subprocess.Popen(["nohup", *words(JOBS[0])], stderr=subprocess.DEVNULL) as process:
        with Path("out.wav").open("rb") as pipe:
            process.send_signal(signal.SIGHUP)
            assert len(pipe.read()) > 1_000_000
        assert process.wait() == 0


def test_a_folder_that_cannot_be_written(job):
    with read_only(Path("many" if job in BATCHES else ".")) as popen:
        fails_and_changes_nothing(job, "denied", **popen)


@pytest.mark.parametrize("command", JOBS)
def test_a_fifo_a_device_and_a_link_stay_what_they_are(command):
    output = output_of(command)
    run(command)
    expected = output.read_bytes()
    output.rename("target").write_text("older")

    output.symlink_to("target")
    fails_and_changes_nothing(command, "no space is left", env=pretend(disk=150_000))
    run(command)
    assert output.is_symlink()
    assert Path("target").read_bytes() == expected
    output.unlink()

    output.symlink_to("/dev/full")
    refuse(command, output.name, "no space is left")
    assert output.is_char_device()
    output.unlink()

    os.mkfifo(output)
    with ThreadPoolExecutor() as pool:
        piped = pool.submit(output.read_bytes)
        run(command)
    assert output.is_fifo()
    # FLAC's header has a checksum that only seeking back could fill in.
    header = 42 if output.suffix == ".flac" else 0
    assert piped.result()[header:] == expected[header:]


def test_a_link_to_standard_output_adds_to_its_file():
    run("fft in.npy expected.npy")
    Path("out.npy").symlink_to("/dev/stdout")
    Path("log").write_text("older")
    with Path("log").open("ab") as log:
        run("fft in.npy out.npy", stdout=log)
    assert Path("log").read_bytes() == b"older" + Path("expected.npy").read_bytes()


def test_two_outputs_that_are_one_file():
    Path("many").mkdir()
    for name in ["other.npy", "IN.npy"]:
        shutil.copy("in.npy", name)
    refuse("sobel in.npy IN.npy --out-dir many", "this disk ignores case", env=pretend(old_disk=1))
    run("sobel in.npy IN.npy --out-dir apart")
    for name in ["in.npy", "other.npy"]:
        Path("many", name).symlink_to("absent.npy")
    refuse("sobel in.npy other.npy --out-dir many", "is also another output")
    refuse("filter --blur 1 in.npy many/absent.npy --save-mask many/in.npy", "is also another output")


@pytest.mark.parametrize("suffix", ["wav", "flac"])
def test_a_track_that_shrinks_after_its_own_turn_fails_the_next(suffix):
    first, second = f"1.{suffix}", f"2.{suffix}"
    ffmpeg("-i", "in.wav", first, second)
    Path("many").mkdir()
    os.mkfifo("many/2.wav")
    job = words(f"convolve --fir taps.txt {first} {second} --out-dir many --ext wav --gapless --threads 1")
    with subprocess.Popen(job, stderr=subprocess.PIPE, text=True) as process:
        while not Path("many/1.wav").exists():
            assert process.poll() is None
            time.sleep(0.01)
        os.truncate(first, 10_000)
        Path("many/2.wav").read_bytes()
        assert f"{second}: {first}: " in process.communicate()[1]
    assert process.returncode == 2


@pytest.mark.parametrize("command", JOBS)
def test_a_reader_that_closes_its_pipe(command):
    os.mkfifo(output_of(command))
    with subprocess.Popen(["head", "--bytes=1000", output_of(command)], stdout=subprocess.DEVNULL):
        refuse(command, output_of(command).name, "closed it before the end")


def test_each_large_allocation_may_fail(job):
    before = folder_contents()
    run(job)
    done = folder_contents()
    # Each of the first, and then ever fewer.
    for count in (n + n**3 // 400 for n in itertools.count(1)):
        for path in sorted(done.keys() - before.keys(), reverse=True):
            path.rmdir() if path.is_dir() else path.unlink(missing_ok=True)
        for path in [path for path in before if before[path] != done[path]]:
            path.write_bytes(before[path])
        result = attempt(f"{job} --quiet --threads 2", env=pretend(allocation=count))
        if not Path("refused").exists():
            break
        Path("refused").unlink()
        after = folder_contents()
        if result.status == 0:
            assert after == done
            continue
        assert result.status == 2, result.stderr
        assert "memory" in result.stderr
        assert after == before or job in BATCHES
        assert all(data in (before.get(path), done.get(path)) for path, data in after.items())
    assert count > 1


@pytest.mark.parametrize("threads", [0, 2])
def test_a_thread_that_cannot_start(job, threads):
    before = folder_contents()
    result = attempt(f"{job} --quiet --threads 8", env=pretend(threads=threads))
    if result.status != 0:
        assert result.status == 2
        assert "fewer --threads" in result.stderr
        assert folder_contents() == before or job in BATCHES
    assert not list(Path().rglob(".bandwright-*"))
    assert result.status != 0 or threads > 0


@pytest.mark.parametrize("suffix", ["wav", "w64", "flac", "aiff", "caf", "ogg", "mp3"])
def test_sound_that_shrinks_while_it_is_read(suffix):
    ffmpeg("-stream_loop", "4", "-i", "in.wav", f"long.{suffix}")
    assert_notices_shrinking(f"crossover --split 1k long.{suffix} out.wav", f"long.{suffix}")


@pytest.mark.parametrize("suffix", ["pgm", "pfm", "png", "jpg", "tif", "fits", "npy"])
def test_a_picture_that_shrinks_while_it_is_read(suffix):
    run(f"filter in.npy long.{suffix}")
    assert_notices_shrinking(f"sobel long.{suffix} out.tif", f"long.{suffix}")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("fft in.npy out.npy", "in.npy"),
        ("convolve --fir long.txt in.wav out.wav", "long.txt"),
        ("convolve --fir long.f32 in.wav out.wav", "long.f32"),
        ("run long.yml in.wav out.wav", "long.yml"),
    ],
)
def test_another_input_that_shrinks_while_it_is_read(command, name):
    Path("long.txt").write_text("0.001\n" * 300_000)
    np.full(300_000, 0.001, np.float32).tofile("long.f32")
    Path("long.yml").write_text(SPEAKERS + "    # A comment.\n" * 30_000)
    assert_notices_shrinking(command, name)


def assert_notices_shrinking(command, name):
    output_of(command).write_text("older")
    size = Path(name).stat().st_size
    result = attempt(command, env=pretend(shrink=name, read=size // 4))
    assert Path(name).stat().st_size < size
    assert result.status == 2, result.stderr
    assert f"{name}: it shrank while it was being read" in result.stderr
    assert output_of(command).read_text() == "older"
