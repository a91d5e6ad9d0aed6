"""Filters as parts of the keys of plans."""

from collections.abc import Hashable

import numpy as np

from bandwright._arrays import Array, adopt, is_dask


class Contents:
    """A host array as part of a plan's key. It refers to the caller's memory until it is frozen."""

    def __init__(self, array: Array) -> None:
        self.array = array
        sample = array.flat[:: array.size // 61 + 1]
        self._hash = hash((array.shape, array.dtype, sample.tobytes()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Contents) and (self is other or np.array_equal(self.array, other.array))


def freeze_contents(key: Hashable) -> int:
    """Makes a key safe from changes to the caller's arrays, and returns the bytes that those will take."""
    if isinstance(key, Contents):
        key.array = key.array.copy()
        # The engine keeps up to two copies in double.
        return int(key.array.nbytes + 16 * key.array.size)
    return sum(map(freeze_contents, key)) if isinstance(key, tuple) else 0


def contents_of(array: Array, name: str) -> Contents:
    """Of real numbers that may lie anywhere. Fetching them from a GPU waits for it."""
    family, adopted, _ = adopt(array.compute() if is_dask(array) else array)
    values = family.to_host(adopted)
    if values.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {values.dtype}")
    return Contents(values)
