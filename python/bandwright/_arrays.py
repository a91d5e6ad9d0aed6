"""The kinds of array that we take, behind the few operations that their libraries spell differently."""

import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any
"""NumPy's or any with DLPack. As an argument, also whatever `numpy.asarray` takes."""
DType: TypeAlias = np.dtype[Any]
Shape: TypeAlias = tuple[int, ...]

FLOAT32, FLOAT64 = np.dtype(np.float32), np.dtype(np.float64)
COMPLEX_OF: dict[DType, DType] = {FLOAT32: np.dtype(np.complex64), FLOAT64: np.dtype(np.complex128)}

# DLPack's device types.
_HOST_TYPES, _CUDA_TYPES = (1, 3), (2, 13)


class Family:
    """The arrays of one library on one device. This class is NumPy's."""

    gpu: int | None = None
    xp: Any = np  # For what all of them spell alike, such as moveaxis and concatenate.

    def __str__(self) -> str:
        return "the host" if self.gpu is None else f"cuda:{self.gpu}, in {self.xp.__name__}"

    def dtype(self, array: Array) -> DType:
        dtype: DType = array.dtype
        return dtype

    def strides(self, array: Array) -> Shape:
        strides: Shape = array.strides
        return strides

    def empty(self, shape: Shape, dtype: DType) -> Array:
        return np.empty(shape, dtype)

    def zeros(self, shape: Shape, dtype: DType) -> Array:
        return np.zeros(shape, dtype)

    def usable(self, array: Array, dtype: DType) -> Array:
        """In that type, with strides of whole elements. It is a copy only if it must be."""
        flags = array.flags
        if array.dtype == dtype and flags.aligned and (flags.forc or _has_whole_strides(array)):
            return array
        return array.astype(dtype)

    def with_whole_rows(self, array: Array) -> Array:
        """With no gaps along the last axis."""
        return array if array.strides[-1] == array.itemsize else self.xp.ascontiguousarray(array)

    def export(self, array: Array) -> object:
        """What the engine takes. It implies no ordering of streams."""
        return array

    def stream(self) -> int | None:
        """The current one."""
        return None

    def wait(self) -> None:
        """For the work on that stream."""

    def to_host(self, array: Array) -> Array:
        return array

    def from_host(self, array: Array) -> Array:
        return self.xp.asarray(array)


def _has_whole_strides(array: Array) -> bool:
    return not any(stride % array.itemsize for stride in array.strides)


class _CuPy(Family):
    gpu: int

    def __init__(self, gpu: int) -> None:
        self.gpu = gpu
        self.xp = sys.modules["cupy"]

    def check_current(self) -> None:
        if self.xp.cuda.runtime.getDevice() != self.gpu:
            raise ValueError(
                f"the array is not on CuPy's current device; call within cupy.cuda.Device({self.gpu})"
            )

    def empty(self, shape: Shape, dtype: DType) -> Array:
        return self.xp.empty(shape, dtype)

    def zeros(self, shape: Shape, dtype: DType) -> Array:
        return self.xp.zeros(shape, dtype)

    def usable(self, array: Array, dtype: DType) -> Array:
        if array.dtype == dtype and (array.flags.c_contiguous or _has_whole_strides(array)):
            return array
        return array.astype(dtype)

    def export(self, array: Array) -> object:
        return array.__dlpack__(stream=-1)

    def stream(self) -> int:
        return int(self.xp.cuda.get_current_stream().ptr)

    def wait(self) -> None:
        self.xp.cuda.get_current_stream().synchronize()

    def to_host(self, array: Array) -> Array:
        return array.get()


class _Torch(Family):
    def __init__(self, gpu: int) -> None:
        self.gpu = gpu
        self.xp = torch = sys.modules["torch"]
        self._device = torch.device("cuda", gpu)
        # The public way takes a few per cent of a short kernel's time.
        self._raw_stream = getattr(
            torch._C, "_cuda_getCurrentRawStream", lambda gpu: torch.cuda.current_stream(gpu).cuda_stream
        )
        names = ["bool", "float16", "float32", "float64", "complex64", "complex128"]
        names += [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
        self._theirs = {np.dtype(name): getattr(torch, name) for name in names if hasattr(torch, name)}
        self._ours = {theirs: ours for ours, theirs in self._theirs.items()}

    def dtype(self, array: Array) -> DType:
        # NumPy lacks only narrow floats.
        return self._ours.get(array.dtype) or (COMPLEX_OF[FLOAT32] if array.is_complex() else FLOAT32)

    def strides(self, array: Array) -> Shape:
        strides: Shape = array.stride()
        return strides

    def empty(self, shape: Shape, dtype: DType) -> Array:
        return self.xp.empty(shape, dtype=self._theirs[dtype], device=self._device)

    def zeros(self, shape: Shape, dtype: DType) -> Array:
        return self.xp.zeros(shape, dtype=self._theirs[dtype], device=self._device)

    def usable(self, array: Array, dtype: DType) -> Array:
        if array.dtype != self._theirs[dtype]:
            array = array.to(self._theirs[dtype])
        # DLPack has no word for a conjugate or a negation that is still pending.
        return array.resolve_conj().resolve_neg() if array.is_conj() or array.is_neg() else array

    def with_whole_rows(self, array: Array) -> Array:
        return array if array.stride(-1) == 1 else array.contiguous()

    def export(self, array: Array) -> object:
        return self.xp.to_dlpack(array)

    def stream(self) -> int:
        return int(self._raw_stream(self.gpu))

    def wait(self) -> None:
        self.xp.cuda.current_stream(self.gpu).synchronize()

    def to_host(self, array: Array) -> Array:
        return self.usable(array, self.dtype(array)).cpu().numpy()

    def from_host(self, array: Array) -> Array:
        return self.xp.from_numpy(array).to(self._device)


HOST = Family()
_cupy_on, _torch_on = cache(_CuPy), cache(_Torch)

Adopted: TypeAlias = tuple[Family, Array, Callable[[Array], Array]]


def _same(array: Array) -> Array:
    return array


def adopt(array: Array) -> Adopted:
    """Its family, the same memory as an array of that family, and what turns a result into its own kind."""
    if type(array) is np.ndarray:
        return HOST, array, _same
    if (torch := sys.modules.get("torch")) and isinstance(array, torch.Tensor):
        return _adopt_tensor(array, torch)
    if (cupy := sys.modules.get("cupy")) and isinstance(array, cupy.ndarray):
        family = _cupy_on(array.device.id)
        family.check_current()
        return family, array, _same
    if is_dask(array):
        raise TypeError("this takes no Dask array; pass its compute(), or use map_blocks")
    if isinstance(array, np.ndarray | np.generic) or not hasattr(array, "__dlpack_device__"):
        if isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):  # type: ignore[no-untyped-call,unused-ignore]
            raise ValueError(
                "the array has masked values, which would count like any other; use its filled()"
            )
        return HOST, np.asarray(array), _same
    return _adopt_foreign(array)


def _adopt_tensor(tensor: Array, torch: Any) -> Adopted:
    if tensor.requires_grad:
        if torch.is_grad_enabled():
            raise ValueError("the tensor requires a gradient, which would be lost; pass its detach()")
        tensor = tensor.detach()
    if tensor.layout is not torch.strided:
        raise TypeError(f"the tensor is {tensor.layout}, not dense; pass its to_dense()")
    if tensor.is_cuda and not torch.version.hip:
        return _torch_on(tensor.get_device()), tensor, _same
    if not tensor.is_cpu:
        raise TypeError(
            f"the tensor is on {tensor.device}, neither the host nor an NVIDIA GPU; pass its cpu()"
        )
    if tensor.is_complex() and tensor.dtype != torch.complex128:
        tensor = tensor.to(torch.complex64)
    elif tensor.is_floating_point() and tensor.dtype not in (torch.float16, torch.float64):
        tensor = tensor.float()
    return HOST, tensor.resolve_conj().resolve_neg().numpy(), torch.from_numpy


def _adopt_foreign(array: Array) -> Adopted:
    """DLPack can neither allocate nor convert, so a library that can does that on the array's behalf."""
    namespace = array.__array_namespace__() if hasattr(array, "__array_namespace__") else None
    restore = getattr(namespace, "from_dlpack", _same)
    place = array.__dlpack_device__()[0]
    if place in _HOST_TYPES:
        return HOST, np.from_dlpack(array), restore
    if place not in _CUDA_TYPES:
        raise TypeError(f"the array is on a device of DLPack's type {int(place)}; copy it to the host")
    # One that is already loaded comes first.
    for name in sorted(("cupy", "torch"), key=lambda name: name not in sys.modules):
        if find_spec(name):
            family, adopted, _ = adopt(import_module(name).from_dlpack(array))
            return family, adopted, partial(_restore_when_done, family, restore)
    raise TypeError(
        f"a {type(array).__name__} on a GPU needs CuPy or PyTorch to hold its result; install one"
    )


def _restore_when_done(family: Family, restore: Callable[[Array], Array], result: Array) -> Array:
    """Once the call returns, the input's library may reuse its memory, on a stream that we cannot order."""
    family.wait()
    return restore(result)


def is_dask(array: Array) -> bool:
    module = sys.modules.get("dask.array")
    return module is not None and isinstance(array, module.Array)


def check_numeric(dtype: DType, name: str) -> None:
    if dtype.kind not in "biufc":
        raise TypeError(f"{name} must hold numbers, not {dtype}")


def doubles(array: Array) -> Array:
    """A host array as the engine takes filters."""
    return np.require(array, FLOAT64, ("C", "A"))
