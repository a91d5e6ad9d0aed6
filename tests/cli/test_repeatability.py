"""The same input, options and named device give the same bytes, on every run and at any count of threads."""

import hashlib
import json
import os
import shutil
import time
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from astropy.io import fits
from camilla import define, in_series, save
from command import run
from pictures import random_picture, wave, write_picture
from PIL import Image
from sound import ffmpeg, noise, write_wav
from stacks import write_stack

THREADS = (1, 2, 3, 16)


def write_sounds() -> None:
    """A chunk has about 2^17 samples."""
    write_wav("long.wav", noise(200_001, 2), sample_format="s16")
    write_wav("short.wav", noise(1001), sample_format="s16")
    write_wav("room.wav", noise(3000, 4) / 20, 48000)
    write_wav("hall.wav", noise(300_000) / 200)
    Path("album").mkdir()
    for track, frames in enumerate((70_001, 5, 140_000)):
        write_wav(f"album/{track}.wav", noise(frames, 2, seed=track), sample_format="s16")
    Image.new("RGB", (8, 8), "teal").save("cover.png")
    cover = ("-i", "cover.png", "-c:v", "copy", "-disposition:v", "attached_pic")
    ffmpeg("-i", "short.wav", *cover, "-metadata", "title=Odd", "tagged.flac")
    lowpass = define("Biquad", type="Lowpass", freq=200, q=0.7)
    save(
        in_series(
            lowpass, define("Limiter", clip_limit=-30), define("Dither", type="Flat", bits=16, amplitude=2)
        )
    )


def write_pictures() -> None:
    """A chunk has about 2^22 samples. The threads share its rows, or take small planes several at a time."""
    stripes = (100 + 40 * wave(181, 40.3, 17)).astype("u1")
    striped = stripes + random_picture((130, 181, 181), highest=60)
    np.save("stack.npy", striped)
    np.save("volume.npy", striped[:9, :67].astype("f4"))
    np.save("holes.npy", np.where(striped[:5] % 16 == 0, np.nan, striped[:5]).astype("f4"))
    np.save("psf.npy", np.outer([1, 2, 1], [1, 2, 1]))
    np.save("bead.npy", np.ones((3, 3, 3)))
    Path("scans").mkdir()
    for index, width in enumerate((181, 150, 181, 181, 97)):
        write_picture(f"scans/{index}.png", striped[index, :, :width])
    write_picture("colour.png", random_picture((31, 33, 3)), dpi=(300, 300))
    write_stack("cells.tif", random_picture((3, 31, 33)), "ZYX", spacing=0.5, Labels=["a", "b", "c"])
    fits.writeto("sky.fits", random_picture((31, 33), "i2"), checksum=True)
    np.save("lines.npy", random_picture((37, 4099), "f4"))


@pytest.fixture(scope="module")
def inputs(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("inputs")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write_sounds()
        write_pictures()
    return folder


@pytest.fixture(autouse=True)
def _link_the_inputs(_work_in_an_empty_folder: None, inputs: Path) -> None:
    for path in inputs.iterdir():
        Path(path.name).symlink_to(path)


def outcome(job: str, threads: int, device: str = "cpu") -> dict[str, Any]:
    """The report, less its times, and a digest of each file in out/."""
    Path("out").mkdir()
    # glibc fills new memory by this, so that a byte which was never set differs from run to run.
    environment = os.environ | {"MALLOC_PERTURB_": str(threads)}
    report = json.loads(run(f"{job} --device {device} --threads {threads} --json", env=environment).stdout)
    files = [path for path in Path("out").rglob("*") if path.is_file()]
    assert files or "out" not in job
    digests = {str(path): hashlib.sha1(path.read_bytes()).hexdigest() for path in files}
    shutil.rmtree("out")
    return report | {"times_ms": None, "reference_ms": None} | digests


def assert_repeats(job: str, device: str = "cpu") -> None:
    first, *others = (outcome(job, threads, device) for threads in THREADS)
    for other in others:
        assert other == first


@pytest.mark.parametrize(
    "job",
    [
        "crossover long.wav out/a.flac --split 1k --delay 0,0.3 --format s16 --normalize",
        "crossover album --out-dir out --split 1k --gapless --normalize",
        "convolve long.wav out/a.wav --fir room.wav --matrix --resample-fir --gain 20 --clip soft",
        "convolve long.wav out/a.wav --fir hall.wav --length aligned",
        "run c.yml long.wav out/a.wav --precision double",
        "run c.yml album --out-dir out --ext flac",
        "filter stack.npy out/a.tif --highpass 8px --format f32 --normalize",
        "filter volume.npy out/a.npy --notch auto --save-mask out/mask.tif",
        "filter volume.npy out/a.npy --3d --highpass 8px --tone mean",
        "filter holes.npy out/a.npy --nan fill --blur 2",
        "filter holes.npy out/a.npy --nan fill --3d --kernel bead.npy",
        "filter scans --out-dir out --notch auto --normalize",
        "sobel holes.npy out/a.npy --nan fill --norm l2 --normalize",
        "deconvolve volume.npy out/a.npy --psf bead.npy --3d --iterations 2",
        "deconvolve holes.npy out/a.npy --psf psf.npy --method wiener",
        "deconvolve scans --out-dir out --psf psf.npy --iterations 2 --ext tif --format f32",
        "spectrum holes.npy out/a.npy --peaks",
        "spectrum scans --out-dir out --peaks",
        "fft lines.npy out/a.npy",
        "fft lines.npy out/a.npy --real --axes 1,0",
        "fft psf.npy out/a.npy --dct 2 --size 131072",
        "check --size 40009",
        "compare scans/0.png scans/2.png --fraction 1",
    ],
)
def test_the_count_of_threads_changes_nothing(job: str) -> None:
    assert_repeats(job)


def test_every_kind_of_device_repeats(device: str) -> None:
    assert_repeats("crossover long.wav out/a.wav --split 1k", device)


def test_no_type_of_file_holds_the_time_a_random_name_or_unset_bytes() -> None:
    # Sizes are odd, so that there is padding.
    sounds = ("wav", "rf64", "w64", "aiff", "flac")
    pictures = ("png", "jpg", "tif", "ome.tif", "fits", "ppm", "pfm", "npy")
    jobs = [
        *(f"convolve tagged.flac out/a.{kind} --fir short.wav --format s24" for kind in sounds),
        "crossover tagged.flac out/a.aifc --split 1k --format f32 --plot out/a.svg --save-fir out/ways",
        *(f"filter colour.png out/a.{kind} --blur 1" for kind in pictures),
        *(f"filter cells.tif out/a.{kind} --blur 1" for kind in ("tif", "ome.tif", "pgm")),
        "filter sky.fits out/a.fits --blur 1",
        "fft psf.npy out/a.npy",
    ]
    first = [outcome(job, 1) for job in jobs]
    time.sleep(1)  # Files count the time in seconds.
    assert [outcome(job, 3) for job in jobs] == first
