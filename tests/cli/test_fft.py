"""`fft`, against NumPy."""

import io
import json
import re
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from arrays import Array, assert_near, header_alone, npy_bytes, random_array
from command import folder_contents, refuse, run, run_on_terminal

FFT = "fft in.npy out.npy"
NORMS = ["backward", "ortho", "forward"]


def fft(array: Array, options: str = "") -> Array:
    np.save("in.npy", array)
    run(f"{FFT} {options}")
    result: Array = np.load("out.npy")
    return result


def dct_matrix(kind: int, length: int, norm: str) -> Array:
    k, n = np.ogrid[:length, :length]
    matrix: Array = 2 * np.cos(np.pi * (k * (2 * n + 1) % (4 * length)) / (2 * length))
    if norm == "ortho":
        matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    elif kind == 3:
        matrix[0] /= 2
    if norm == "forward":
        matrix /= 2 * length
    return matrix if kind == 2 else matrix.T


def test_the_default_is_forward_along_the_last_axis(device: str) -> None:
    signal = random_array((3, 64), "c8")
    assert_near(fft(signal, f"--device {device}"), np.fft.fft(signal.astype("c16")), "c8")


def test_real_transforms_in_fortran_order(device: str) -> None:
    signal = np.asfortranarray(random_array((3, 15)))
    spectrum = fft(signal, f"--real --device {device}")
    assert_near(spectrum, np.fft.rfft(signal), "c16")
    assert_near(fft(spectrum, f"--real --inverse --size 15 --device {device}"), signal, "f8")


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("code", "?bBhHiIqQefdgFDG")
def test_every_type_of_number(code: str, order: str) -> None:
    signal = random_array(12, np.dtype(code).newbyteorder(order))  # type: ignore[arg-type]
    assert_near(fft(signal), np.fft.fft(signal.astype("c16")), "c8" if code in "efF" else "c16")


@pytest.mark.parametrize(("stored", "precision", "result"), [("f4", "double", "c16"), ("i8", "single", "c8")])
def test_precision_overrides_the_type(stored: str, precision: str, result: str) -> None:
    signal = random_array(12, stored)
    assert_near(fft(signal, f"--precision {precision}"), np.fft.fft(signal.astype("f8")), result)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_every_version_of_the_format(version: tuple[int, int]) -> None:
    with Path("in.npy").open("wb") as file:
        np.lib.format.write_array(file, np.arange(1, 5), version)  # type: ignore[no-untyped-call]
    run(FFT)
    assert np.load("out.npy").tolist() == [10, -2 + 2j, -2, -2 - 2j]


TRANSFORMS = [
    ("", np.fft.fftn, "c16", "c16"),
    ("--inverse", np.fft.ifftn, "f8", "c16"),
    ("--real", np.fft.rfftn, "f8", "c16"),
    ("--real --inverse", np.fft.irfftn, "c16", "f8"),
    ("--real --inverse", np.fft.irfftn, "f8", "f8"),
]


@pytest.mark.parametrize(("options", "reference", "stored", "result"), TRANSFORMS)
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("axes", [(0,), (-2,), (2, 0), (0, 1, -1), (-1, 0, 1)])
def test_axes_and_sizes(
    options: str, reference: Any, stored: str, result: str, order: Any, axes: tuple[int, ...]
) -> None:
    signal = np.asarray(random_array((5, 6, 7), stored), order=order)
    options += " --axes " + ",".join(map(str, axes))
    assert_near(fft(signal, options), reference(signal, axes=axes), result)
    for size in (1, 4, 17):
        sizes = [*(signal.shape[axis] for axis in axes[:-1]), size]
        assert_near(fft(signal, f"{options} --size {size}"), reference(signal, sizes, axes), result)


@pytest.mark.parametrize(("options", "reference", "stored", "result"), TRANSFORMS)
@pytest.mark.parametrize("norm", NORMS)
def test_norms(options: str, reference: Any, stored: str, result: str, norm: str) -> None:
    signal = random_array((5, 6), stored)
    assert_near(fft(signal, f"{options} --axes 0,1 --norm {norm}"), reference(signal, norm=norm), result)


@pytest.mark.parametrize("kind", [2, 3])
@pytest.mark.parametrize("norm", NORMS)
def test_cosine_transforms(kind: int, norm: str) -> None:
    signal = random_array((5, 6))
    options = f"--dct {kind} --axes 0,1 --norm {norm}"
    cosines = fft(signal, f"{options} --size 8")
    assert_near(cosines, dct_matrix(kind, 5, norm) @ signal @ dct_matrix(kind, 8, norm).T[:6], "f8")
    assert_near(fft(cosines, f"{options} --inverse"), np.pad(signal, ((0, 0), (0, 2))), "f8")


def test_an_empty_axis_can_be_padded() -> None:
    assert_near(fft(np.zeros((2, 0)), "--size 3"), np.zeros((2, 3)), "c16")


@pytest.mark.parametrize("options", ["", "--real", "--real --inverse", "--dct 2"])
@pytest.mark.parametrize("length", [16, 37])
def test_nan_and_infinity_stay_in_their_own_lines(options: str, length: int) -> None:
    signal = random_array((4, length))
    clean = fft(signal, options)
    signal[0, 3], signal[3, 3] = np.nan, np.inf
    result = fft(signal, options)
    assert np.isnan(result[0]).all()
    assert not np.isfinite(result[3]).any()
    assert np.array_equal(result[1:3], clean[1:3])


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_pipes(output: str) -> None:
    signal = random_array((40, 1000), "f4")
    result = run(f"fft - {output} --json --size 900", input=npy_bytes(signal))
    assert_near(np.load(io.BytesIO(result.stdout)), np.fft.fft(signal.astype("f8"), 900), "c8")
    assert json.loads(result.stderr)["shape"] == [40, 900]
    refuse("fft - out.npy", "standard input", "truncated", input=npy_bytes(signal)[:-1])


def test_an_array_is_not_written_to_a_terminal() -> None:
    np.save("in.npy", np.ones(4))
    result = run_on_terminal("fft in.npy -", "stdout")
    assert result.status == 2
    assert "is a terminal" in result.stderr


def test_reports() -> None:
    np.save("in.npy", np.ones((2, 8), "f4"))
    assert re.fullmatch(r"out.npy: complex64 of shape \(2, 8\)\nTook .* s on cpu\n", run(FFT).stderr)
    assert run(f"{FFT} --quiet").stderr == ""
    report = json.loads(run(f"{FFT} --json --real").stdout)
    assert (report["shape"], report["dtype"], report["precision"]) == ([2, 5], "complex64", "single")
    assert [(each["id"], each["share"]) for each in report["devices"]] == [("cpu", 1)]
    assert list(report["times_ms"]) == ["read", "compile", "upload", "compute", "download", "write", "total"]


def test_explain_writes_nothing() -> None:
    np.save("in.npy", np.ones((2, 8), "i2"))
    before = folder_contents()
    text = run(f"{FFT} --explain --real").stdout.decode()
    for phrase in ("in.npy: int16 of shape (2, 8)", "out.npy: complex128 of shape (2, 5)", "Why", "Passes"):
        assert phrase in text
    assert json.loads(run(f"{FFT} --explain --json").stdout)["passes"]
    assert folder_contents() == before


def test_the_examples_run() -> None:
    image = random_array((20, 45))
    np.save("signal.npy", image[0])
    np.save("image.npy", image)
    for example in run("fft --help").stdout.decode().split("Examples:\n")[1].splitlines():
        run(example.removeprefix("  bandwright "))
    assert_near(np.load("back.npy"), image, "f8")


@pytest.mark.parametrize(
    ("array", "options", "phrase"),
    [
        (np.ones(4, "c8"), "--real", "--real takes real numbers"),
        (np.ones(4, "c8"), "--dct 2", "--dct takes real numbers"),
        (np.ones(1), "--real --inverse", "give --size"),
        (np.ones(()), "", "single number"),
        (np.ones(0), "", "length"),
        (np.ones(0), "--real --inverse", "length"),
        (np.ones((0, 4)), "", "length"),
        (np.ones((2, 2)), "--axes 2", "axis 2"),
        (np.ones((2, 2)), "--axes -3", "axis -3"),
        (np.ones((2, 2)), "--axes 1,-1", "twice"),
        (np.ones(4), "--size 1000000000000", "memory"),
        (np.ones((4096, 1)), "--size 1000000000000", "memory"),
        (np.array([1, None]), "", "Python objects"),
        (np.zeros(2, "f4,i4"), "", "structured"),
        (np.array(["one"]), "", "strings"),
        (np.zeros(2, "M8[s]"), "", "dates"),
    ],
)
def test_arrays_that_are_refused(array: Array, options: str, phrase: str) -> None:
    np.save("in.npy", array)
    Path("out.npy").write_text("older")
    refuse(f"{FFT} {options}", "bandwright: in.npy", phrase)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (f"{FFT} --size 0", "--size"),
        (f"{FFT} --axes last", "--axes"),
        (f"{FFT} --axes 0,", "--axes"),
        (f"{FFT} --norm none", "backward, ortho, forward"),
        (f"{FFT} --dct 4", "2, 3"),
        (f"{FFT} --dct 2 --real", "give one of them"),
        (f"{FFT} --device cuda:99", "cuda:99"),
        ("fft in.npy in.npy", "also an input"),
        ("fft in.npy out.txt", "use .npy"),
        ("fft in.npy missing/out.npy", "folder does not exist"),
        ("fft missing.npy out.npy", "missing.npy"),
        ("fft in.npz out.npy", "ZIP archive"),
    ],
)
def test_arguments_that_are_refused(arguments: str, phrase: str) -> None:
    np.save("in.npy", np.ones(4))
    np.savez("in.npz", np.ones(4))
    refuse(arguments, phrase)


def test_a_header_that_promises_terabytes() -> None:
    header = header_alone((1 << 20, 1 << 20))
    Path("in.npy").write_bytes(header)
    refuse(FFT, "in.npy: is truncated")
    refuse("fft - out.npy", "standard input needs", "GiB of memory", input=header)


@pytest.mark.slow
def test_a_long_transform() -> None:
    signal = random_array(1 << 24, "f4")
    assert_near(fft(signal, "--real"), np.fft.rfft(signal.astype("f8")), "c8")
