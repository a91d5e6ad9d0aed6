"""The command never leaves the C locale, but a Python program may, and takes the engine with it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bandwright

# It has a decimal comma, and its small I is not i.
LANGUAGE, ENCODING = "tr_TR", "ISO-8859-9"

PROGRAM = """
import locale, sys
import numpy as np
import bandwright

name, point, device = sys.argv[1:]
locale.setlocale(locale.LC_ALL, name)
x = np.random.default_rng(1).random((64, 64), "f4")
results = [bandwright.fft.fft(x, device=device)]
if device == "cpu":
    results += [
        bandwright.crossover(x[0], 8000.5, [1000.5], taps=255),
        bandwright.filter_image(x, lowpass="7.5px", blur=0.5),
        bandwright.deconvolve(x, np.ones((3, 3)), method="wiener", balance=0.5),
    ]
print([result.tobytes().hex() for result in results])
try:
    bandwright.crossover(x[0], 8000.5, [5000.5])
except ValueError as error:
    print(ascii(error))
assert locale.localeconv()["decimal_point"] == point
"""


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    if not (shutil.which("localedef") and Path("/usr/share/i18n/locales", LANGUAGE).exists()):
        pytest.skip("the package locales is not installed")
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", LANGUAGE, "-f", ENCODING, folder / LANGUAGE], check=True)
    return folder


def output_of(*arguments, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.check_output([sys.executable, "-c", PROGRAM, *arguments], env=environment, timeout=300)


@pytest.mark.parametrize("device", ["cpu", "opencl", "cuda"])
def test_the_locale_changes_nothing(device, locales, tmp_path):
    if not any(found["id"].startswith(device) for found in bandwright.devices()):
        pytest.skip(f"there is no {device} device")
    # With empty caches, the kernels are written and compiled in that locale.
    caches = {"BANDWRIGHT_CACHE_DIR": tmp_path / "ours", "POCL_CACHE_DIR": tmp_path / "pocl"}
    local = output_of(LANGUAGE, ",", device, LOCPATH=locales, **caches)
    assert b"5000.5" in local
    assert local == output_of("C", ".", device)
