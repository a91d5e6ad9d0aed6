"""Lazy results for Dask arrays. Each task is an ordinary call, on the device of the worker that runs it."""

# Dask has no annotations for these functions.
# mypy: allow-untyped-calls

import copy
import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import dask.array
import numpy as np
from dask.array.core import normalize_chunks
from dask.array.overlap import ensure_minimum_chunksize
from dask.array.utils import meta_from_array

from bandwright import _convolve
from bandwright._arrays import HOST, Array, DType, adopt, is_dask
from bandwright._magnitudes import finite_peak, peak_of
from bandwright._notches import needs_fitting, parse_notches
from bandwright._options import Precision, arithmetic_for
from bandwright._pixels import channel_index
from bandwright._sound import adopt_taps, broadcast_channels, check_values, time_back, time_last

_DEVICE = re.compile(r"auto|cpu|(cuda|opencl)(:\d+)?")
_ARRAY_OPTIONS = ("kernel", "mask", "psf")


def _check_device(device: str, chunks: Array) -> None:
    """Only by its name, since the client need not have it."""
    if not isinstance(device, str):
        raise TypeError(f"device must be a name such as 'cpu' or 'cuda:0', not {device!r}")
    if not _DEVICE.fullmatch(device):
        raise ValueError(f"device must be 'auto', 'cpu', 'cuda[:N]' or 'opencl[:N]', not {device!r}")
    if type(chunks._meta).__module__.startswith("cupy") and not device.startswith(("auto", "cuda")):
        raise ValueError(f"device is {device!r}, but the chunks are CuPy's; move them, or leave device out")


def _known(array: Array, name: str) -> Array:
    """A Dask array of known shape, or else one on the host."""
    if not is_dask(array):
        family, adopted, _ = adopt(array)
        return family.to_host(adopted)
    if any(map(math.isnan, array.shape)):
        raise ValueError(f"{name} has chunks of unknown size; call its compute_chunk_sizes() first")
    return array


def _chunked(array: Array, chunks: Any) -> Array:
    """Each chunk is one node of the graph, however many tasks use it."""
    return array.rechunk(chunks) if is_dask(array) else dask.array.from_array(array, chunks)


def convolve(
    x: Array,
    h: Array,
    mode: _convolve.Mode,
    axis: int,
    *,
    precision: Precision | None,
    device: str,
    threads: int | None,
) -> Array:
    """Overlap-save, with a block for each chunk of x."""
    x, h = _known(x, "x"), _known(h, "h")
    rank = max(x.ndim, h.ndim)
    x, h = time_last(HOST, x, axis, rank, "x"), time_last(HOST, h, axis, rank, "h")
    x, h = _finite(x, "x", "frame"), _finite(h, "h", "tap")
    wanted = _convolve.frames_for(mode, x.shape[-1], h.shape[-1])
    shape = (*broadcast_channels(x.shape, h.shape), len(wanted))
    # A call with no frames checks the options, and tells the result's type.
    nothing = np.empty(0, x.dtype), np.empty(0, h.dtype)
    dtype = _convolve.convolve(*nothing, precision=precision, threads=threads).dtype
    x, h = (array[(None,) * (rank - array.ndim)] for array in (dask.array.asarray(x), h))
    _check_device(device, x)
    meta = meta_from_array(x, dtype=dtype)
    if 0 in shape:
        return time_back(HOST, dask.array.zeros_like(x, dtype, shape=shape, chunks=-1), axis, rank)

    # A chunk gives the full result's frames from `lead` past its own, so that "same" keeps x's chunks.
    taps = h.shape[-1]
    lead = wanted.start if mode == "same" else 0
    lengths = ensure_minimum_chunksize(min(taps, x.shape[-1]), x.chunks[-1])
    edges = (wanted.start, *(end + lead for end in accumulate(lengths[:-1])), wanted.stop)
    chunks = _result_chunks(x, h, shape, tuple(stop - start for start, stop in pairwise(edges)), dtype)
    arithmetic = arithmetic_for(x.dtype, precision)
    result = dask.array.map_overlap(
        partial(_convolve_chunk, wanted.start, arithmetic, device, threads or 1),
        _chunked_like(x, chunks, lengths),
        _chunked_like(h, chunks, (taps,)),
        depth=[{rank - 1: (taps - 1 - lead, lead) if len(lengths) > 1 else 0}, 0],
        boundary="none",
        trim=False,
        align_arrays=False,
        chunks=chunks,
        dtype=dtype,
        meta=meta,
        token="convolve",
    )
    return time_back(HOST, result, axis, rank)


def _finite(array: Array, name: str, unit: str) -> Array:
    """Checked now, or else before its chunks are merged or overlapped."""
    if not is_dask(array):
        finite_peak(array, name, unit)
    elif array.dtype.kind in "fc":
        return array.map_blocks(partial(_finite_chunk, name, unit), meta=array._meta, token="check-finite")
    return array


def _finite_chunk(name: str, unit: str, chunk: Array, block_info: Any = None) -> Array:
    family, samples, _ = adopt(chunk)
    if family is HOST:
        finite_peak(samples, name, unit, tuple(start for start, _ in block_info[0]["array-location"]))
    return chunk


def _result_chunks(x: Array, h: Array, shape: tuple[int, ...], frames: tuple[int, ...], dtype: DType) -> Any:
    """Those of x, but where h alone has several channels."""
    filters = h.chunks if is_dask(h) else ("auto",) * h.ndim
    channels = [x.chunks[i] if x.shape[i] == size else filters[i] for i, size in enumerate(shape[:-1])]
    # Dask takes a lone channel for one that broadcasts only if no empty chunk lies beside it.
    channels = [sizes if sizes == "auto" else tuple(filter(None, sizes)) for sizes in channels]
    return normalize_chunks((*channels, frames), shape, dtype=dtype)


def _chunked_like(array: Array, result: Any, lengths: tuple[int, ...]) -> Array:
    channels = (
        sizes if sum(sizes) == size else (1,) for sizes, size in zip(result, array.shape[:-1], strict=False)
    )
    return _chunked(array, (*channels, lengths))


def _convolve_chunk(
    first: int, arithmetic: DType, device: str, threads: int, x: Array, h: Array, block_info: Any = None
) -> Array:
    family, signal, restore = adopt(x)
    taps_family, taps = adopt_taps(h, family)
    place = block_info[None]
    # Every chunk but the first begins with all the history that it needs.
    start = taps.shape[-1] - 1 if place["chunk-location"][-1] else first
    check_values(family, signal, peak_of(taps) if taps_family is HOST else 1, taps.shape[-1], arithmetic)
    job = _convolve.Convolution(family, taps_family, arithmetic, device, threads)
    return restore(job.of_any(signal, taps, range(start, start + place["chunk-shape"][-1])))


def by_planes(function: Callable[..., Array], arguments: dict[str, Any], is_volume: bool) -> Array:
    """Calls one of the image functions on chunks of whole planes or volumes."""
    image = _known(arguments.pop("image"), "the image")
    given = {name: arguments.pop(name, None) for name in _ARRAY_OPTIONS}
    arrays = {name: _known(array, name) for name, array in given.items() if array is not None}
    options = {name: _lasting(value) for name, value in arguments.items()}
    channels = options["channel_axis"] = channel_index(image.shape, options["channel_axis"], bool(is_volume))
    _check_device(options["device"], image)
    if options["threads"] is None:
        options["threads"] = 1

    # A stack of no such images checks the options, and tells the result's type.
    trial = options | {"device": "cpu", "channel_axis": None if channels is None else channels + 1}
    trial |= {name: np.ones(a.shape, a.dtype) if is_dask(a) else a for name, a in arrays.items()}
    dtype = function(np.empty((0, *image.shape), image.dtype), **trial).dtype

    spatial = [axis for axis in range(image.ndim) if axis != channels][-3 if is_volume else -2 :]
    image = _with_whole(image, spatial)
    if image.npartitions > 1:
        _check_planes_are_independent(options)
    return dask.array.map_blocks(
        partial(_filter_chunk, partial(function, **options), tuple(arrays)),
        image,
        *(_chunked(array, -1) for array in arrays.values()),
        chunks=image.chunks,
        dtype=dtype,
        meta=meta_from_array(image, dtype=dtype),
        token=function.__name__,
    )


def _filter_chunk(
    function: Callable[..., Array], names: tuple[str, ...], image: Array, *arrays: Array
) -> Array:
    return function(image, **dict(zip(names, arrays, strict=True)))


def _lasting(option: Any) -> Any:
    """Safe to use many times, and later."""
    return copy.deepcopy(tuple(option) if isinstance(option, Iterator) else option)


def _with_whole(image: Array, spatial: list[int]) -> Array:
    """With one chunk along those axes. The others give way, so that chunks grow no more than they must."""
    if all(image.numblocks[axis] == 1 for axis in spatial):
        return image
    chunks = dict.fromkeys(spatial, -1)
    planes = math.prod(image.chunksize) // (math.prod(image.shape[axis] for axis in spatial) or 1)
    for axis in reversed(range(image.ndim)):
        if axis not in spatial and image.shape[axis]:
            if image.chunksize[axis] > planes:
                chunks[axis] = max(planes, 1)
            planes //= image.chunksize[axis]
    return image.rechunk(chunks)


def _check_planes_are_independent(options: dict[str, Any]) -> None:
    remedy = "or put the image in one chunk with its rechunk(-1)"
    if options["normalize"]:
        raise ValueError(
            "normalize needs one range for all planes, but they are in several chunks; "
            f"give format='f32' and scale the result with Dask, {remedy}"
        )
    holes, finds_more = parse_notches(options.get("notch"))
    if finds_more or any(map(needs_fitting, holes)):
        raise ValueError(
            "a notch that is 'auto' or has no radius is fitted to all planes, but they are in several "
            f"chunks; give each as (fx, fy, radius), {remedy}"
        )
