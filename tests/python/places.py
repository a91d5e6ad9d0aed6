"""The places where a test's arrays may lie, and how results are judged."""

from dataclasses import dataclass

import numpy as np
import pytest

import bandwright

# Those whose devices or libraries are missing are skipped.
NAMES = ("numpy", "numpy-cuda", "cupy", "torch", "torch-cpu")
ON_GPU = ("cupy", "torch")


@dataclass
class Place:
    name: str
    library: object = np

    @classmethod
    def open(cls, name):
        needs_gpu = name in (*ON_GPU, "numpy-cuda")
        if needs_gpu and not any(device["id"].startswith("cuda") for device in bandwright.devices()):
            pytest.skip("there is no CUDA device")
        return cls(name, pytest.importorskip(name.partition("-")[0]))

    @property
    def options(self):
        return {"device": "cuda"} if self.name == "numpy-cuda" else {}

    def put(self, array):
        if self.name.startswith("torch"):
            return self.library.tensor(np.array(array), device="cuda" if self.name == "torch" else "cpu")
        return self.library.asarray(array)

    def get(self, array):
        """Checks that it is of this place's kind."""
        assert type(array) is type(self.put(np.zeros(1)))
        if self.name.startswith("torch"):
            assert array.is_cuda == (self.name == "torch")
            return array.cpu().numpy()
        return array.get() if self.name == "cupy" else array

    def call(self, function, *arrays, **options):
        return self.get(function(*map(self.put, arrays), **options, **self.options))


def noise(shape, dtype=np.float32, seed=0):
    rng = np.random.default_rng(seed)
    dtype = np.dtype(dtype)
    if dtype.kind in "iub":
        return rng.integers(0, 2 if dtype.kind == "b" else 100, shape).astype(dtype)
    values = rng.standard_normal(shape)
    return (values + 1j * rng.standard_normal(shape) if dtype.kind == "c" else values).astype(dtype)


def widened(array):
    return np.asarray(array, np.clongdouble if np.iscomplexobj(array) else np.longdouble)


def assert_close(result, expected, dtype):
    """Within the bound for filters whose sizes have any factors."""
    assert (result.shape, result.dtype) == (expected.shape, dtype)
    bound = 1.2e-6 if np.finfo(dtype).bits == 32 else 4e-15
    assert np.linalg.norm((result - expected).ravel()) <= bound * np.linalg.norm(expected.ravel())


def _unaligned(array):
    memory = np.empty(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    memory[...] = array
    return memory


def _field(array):
    records = np.empty(array.shape, [("value", array.dtype), ("other", np.float32)])
    records["value"] = array
    return records["value"]


def _read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


# Each gives the same values in other memory.
LAYOUTS = {
    "fortran": np.asfortranarray,
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "gaps": lambda array: np.repeat(array, 3, axis=-1)[..., ::3],
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": _unaligned,
    "field": _field,
    "read-only": _read_only,
}
