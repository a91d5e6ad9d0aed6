"""Arrays and .npy files for the tests."""

import io
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]


def random_array(shape: int | tuple[int, ...], dtype: DTypeLike = "f8") -> Array:
    """Seeded. Integers cover the whole range of their type."""
    random = np.random.default_rng(1)
    wanted = np.dtype(dtype)
    if wanted.kind in "iu":
        return random.integers(0, 2**64, shape, np.uint64).astype(wanted)
    real, imaginary = random.standard_normal(shape), random.standard_normal(shape)
    values: Array = {"b": real > 0, "f": real, "c": real + 1j * imaginary}[wanted.kind]
    return values.astype(wanted)


def npy_bytes(array: Array) -> bytes:
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def header_alone(shape: tuple[int, ...], fortran_order: bool = False) -> bytes:
    file = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": fortran_order, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)  # type: ignore[no-untyped-call]
    return file.getvalue()


def assert_near(actual: Array, expected: Array, dtype: DTypeLike) -> None:
    """Within rounding of that type, which `actual` must have."""
    assert actual.dtype == dtype
    assert actual.shape == expected.shape
    assert np.linalg.norm(actual - expected) <= 8 * np.finfo(actual.dtype).eps * np.linalg.norm(expected)
