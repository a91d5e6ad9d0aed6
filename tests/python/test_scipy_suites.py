"""Runs the installed SciPy's own tests with our backend set, and counts who did the work."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import scipy
from places import noise

import bandwright

DECLINED = {"long double", "sine transform", "cosine type 1 or 4", "Hankel transform", "SciPy refuses it too"}
TRANSFORMS = {name for name in bandwright.fft.__all__ if "freq" not in name and "shift" not in name} - {
    "next_fast_len"
}

# Its reference is numpy.fft in complex64, which is pocketfft itself, so it tests pocketfft's own rounding. In
# one bin that gives 1.22e-4 for a true 1.92e-4, and our 2.44e-4 fails although it is nearer. A test below has
# the same inputs and tolerance, with a reference in double.
POCKETFFTS_ROUNDING = "not (TestSingleIFFT and test_djbfft)"
CONVOLUTIONS = "TestFFTConvolve or TestOAConvolve or TestAllFreqConvolves or test_convolve_longdtype_input"


def run_suite(folder, path, selection=""):
    """Returns pytest's summary, and how often each (caller, function, outcome) came about."""
    log = folder / "calls"
    search = [Path(__file__).parent, Path(bandwright.__file__).parents[1]]
    environment = os.environ | {"BACKEND_LOG": str(log), "PYTHONPATH": os.pathsep.join(map(str, search))}
    # Our own configuration is not for these tests.
    (folder / "pytest.ini").write_text("[pytest]\n")
    options = ["-c", "pytest.ini", "-p", "counting_backend", "-q", "--tb=short", "--disable-warnings"]
    command = [sys.executable, "-m", "pytest", *options, "-k", selection, "--pyargs", path]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()[-1], Counter(
        tuple(line.split("\t")) for line in log.read_text().splitlines()
    )


def table_of(calls):
    cells = Counter()
    for (_, function, outcome), count in calls.items():
        cells[function, outcome] += count
        cells["total", outcome] += count
    outcomes = ["served", *sorted({outcome for _, outcome in cells} - {"served"})]
    functions = [*sorted({function for _, function, _ in calls}), "total"]
    rows = [["", *outcomes], *([name, *(cells[name, each] for each in outcomes)] for name in functions)]
    return "\n".join(
        "  ".join(f"{cell:>{max(len(title), 6)}}" for cell, title in zip(row, rows[0], strict=True))
        for row in rows
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "selection", "least", "functions", "callers"),
    [
        ("scipy.fft.tests", "", 5000, TRANSFORMS, {"main", "thread", "process"}),
        ("scipy.fft._pocketfft.tests", POCKETFFTS_ROUNDING, 13000, {"fftn", "irfft", "dct"}, {"main"}),
        ("scipy.signal.tests.test_signaltools", CONVOLUTIONS, 65000, {"fftn", "rfftn", "irfftn"}, {"main"}),
    ],
    ids=["fft", "pocketfft", "signal"],
)
def test_scipys_tests_pass_on_our_transforms(tmp_path, capsys, path, selection, least, functions, callers):
    summary, calls = run_suite(tmp_path, path, selection)
    with capsys.disabled():
        print(f"\n{path} of SciPy {scipy.__version__}: {summary}\n{table_of(calls)}")

    assert {outcome for _, _, outcome in calls} <= {"served", *DECLINED}
    served = {
        (caller, name): count for (caller, name, outcome), count in calls.items() if outcome == "served"
    }
    assert sum(served.values()) >= least
    assert {name for _, name in served} >= functions
    assert {caller for caller, _ in served} >= callers


@pytest.mark.parametrize("power", range(2, 14))
def test_the_deselected_case_against_a_reference_in_double(power):
    ramp = np.arange(2**power)
    result = bandwright.fft.ifft(ramp.astype(np.complex64))
    np.testing.assert_allclose(result, np.fft.ifft(ramp), rtol=1e-5, atol=1e-4)


@pytest.mark.parametrize("name", ["fft2", "ifftn", "rfftn", "irfftn", "hfftn", "dctn"])
def test_the_layout_does_not_change_a_bit(name):
    x, function = noise((8, 7, 13)), getattr(bandwright.fft, name)
    assert np.array_equal(function(np.asfortranarray(x)), function(x))
