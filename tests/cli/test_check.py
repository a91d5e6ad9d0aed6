"""`check`. Its reference and the engine share nothing, so each pass vouches for both."""

import json
import math
import re
from typing import Any

import pytest
from command import refuse, run

ROUNDOFF = {"single": 2.0**-24, "double": 2.0**-53}


def check(options: str) -> Any:
    report = json.loads(run(f"check {options} --json").stdout)
    assert report["passed"]
    assert report["relative_error"] <= report["bound"]
    return report


def test_the_report_is_readable(device: str) -> None:
    name = json.loads(run(f"devices --json --device {device}").stdout)["devices"][0]["name"]
    assert re.fullmatch(
        rf"Device +{device}\S* \({re.escape(name)}\)\n"
        r"Transform +4 lines of 1024 complex points in single precision\n"
        r"Reference time +\S+ ms in double on one CPU thread\n"
        r"Device time +\S+ ms with copies, \S+ ms without\n"
        r"Mean squared error +\S+\n"
        r"Relative error +\S+, within the bound of 2.262e-07\n",
        run(f"check --log2 10 --device {device}").stdout.decode(),
    )


def test_the_figures_agree(device: str) -> None:
    report = check(f"--log2 10 --device {device}")
    assert report["devices"][0]["id"].startswith(device)
    assert 0 < report["rms"] < report["max"]
    assert report["mse"] == pytest.approx(report["rms"] ** 2, rel=1e-12, abs=0)
    # Integers from -8 to 8 have a mean square of 24, and Parseval gives the spectrum's.
    assert report["rms"] / report["relative_error"] == pytest.approx(math.sqrt(2 * 24 * 1024), rel=0.02)
    assert 0 < report["reference_ms"] + report["times_ms"]["compute"] < report["times_ms"]["total"]


@pytest.mark.parametrize("precision", ROUNDOFF)
@pytest.mark.parametrize("log2", range(18))
def test_powers_of_two(log2: int, precision: str) -> None:
    report = check(f"--log2 {log2} --precision {precision}")
    assert (report["size"], report["batch"]) == (2**log2, max(4096 >> log2, 1))
    assert report["bound"] / ROUNDOFF[precision] == pytest.approx(max(1.2 * math.sqrt(log2), 2))


@pytest.mark.parametrize("precision", ROUNDOFF)
@pytest.mark.parametrize(("size", "factor"), [(13, 1.2), (17, 2.5), (1001, 1.2), (4099, 2.5), (46500, 2.5)])
def test_other_lengths(size: int, factor: float, precision: str) -> None:
    report = check(f"--size {size} --precision {precision}")
    assert report["batch"] == math.ceil(4096 / size)
    assert report["relative_error"] > 0
    assert report["bound"] / ROUNDOFF[precision] == pytest.approx(factor * math.sqrt(math.log2(size)))


def test_quiet_and_explain() -> None:
    quiet = run("check --log2 3 --quiet")
    assert (quiet.stdout, quiet.stderr) == (b"", "")
    assert b"512 lines of 8 complex points" in run("check --log2 3 --explain").stdout
    assert json.loads(run("check --log2 3 --explain --json").stdout)["passes"]


def test_the_examples_run() -> None:
    for example in run("check --help").stdout.decode().split("Examples:\n")[1].splitlines():
        assert b"bound" in run(example.removeprefix("  bandwright ")).stdout


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ("", "one of --log2 M and --size N"),
        ("--log2 3 --size 8", "one of --log2 M and --size N"),
        ("--log2 -1", "from 0 to 40"),
        ("--log2 64", "from 0 to 40"),
        ("--size 0", "from 1 to"),
        ("--log2 40", "memory"),
        ("--size 1000000000039", "memory"),
        ("--log2 3 --device cuda:99", "cuda:99"),
    ],
)
def test_refusals(options: str, phrase: str) -> None:
    refuse(f"check {options}", phrase)


@pytest.mark.slow
@pytest.mark.parametrize("options", ["--log2 26", "--log2 24 --precision double", "--size 1000003"])
def test_long_transforms(options: str) -> None:
    assert check(options)["relative_error"] > 0
