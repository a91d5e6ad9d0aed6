"""No state of the kernel cache changes a result."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from command import run
from faults import pretend_opencl, read_only

CACHE = Path("cache")


@pytest.fixture
def sobel(gpu):
    """Runs a job on that cache, and checks it against a run on the usual one."""
    np.save("in.npy", np.random.default_rng(1).random((64, 64), np.float32))
    run(f"sobel in.npy expected.npy --device {gpu}")
    environment = pretend_opencl(maker=1) if gpu.startswith("opencl") else dict(os.environ)
    environment |= {"BANDWRIGHT_CACHE_DIR": str(CACHE.resolve())}

    def check(output="out.npy", **popen):
        assert run(f"sobel in.npy {output} --device {gpu} --quiet", env=environment, **popen).stderr == ""
        assert Path(output).read_bytes() == Path("expected.npy").read_bytes()

    return check


def entries():
    return {path: path.read_bytes() for path in CACHE.iterdir()}


def test_processes_that_race_to_fill_it(sobel):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(sobel, [f"{index}.npy" for index in range(6)]))
    assert {path.suffix for path in entries()} == {".kernel"}
    assert all(path.stat().st_mode & 0o077 == 0 for path in [CACHE, *entries()])


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: data[:-1] + bytes([data[-1] ^ 1]), lambda _: b""],
    ids=["cut", "changed", "empty"],
)
def test_damaged_entries_are_replaced(sobel, damage):
    sobel()
    damaged = {path: damage(data) for path, data in entries().items()}
    assert damaged
    for path, data in damaged.items():
        path.write_bytes(data)
    sobel()
    assert all(path.read_bytes() != data for path, data in damaged.items())


def test_a_folder_that_is_read_only(sobel):
    CACHE.mkdir()
    with read_only(CACHE) as popen:
        sobel(**popen)
    assert entries() == {}
    sobel()
    assert entries()
