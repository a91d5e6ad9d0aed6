"""Plans and runs the transforms of `bandwright.fft`."""

import math
import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from bandwright import _engine, _plans
from bandwright._arrays import COMPLEX_OF, FLOAT32, FLOAT64, Array, DType, Family, Shape, adopt, check_numeric
from bandwright._devices import open_device
from bandwright._engine import FftKind, FftNorm
from bandwright._options import axis_index, choose, engine_precision

Integers: TypeAlias = int | Iterable[int] | None

_MOST_ELEMENTS = 1 << 50
_OPPOSITE_NORM = {FftNorm.backward: FftNorm.forward, FftNorm.forward: FftNorm.backward}


class UnsupportedError(NotImplementedError, ValueError):
    """SciPy has this, and we lack it."""


@dataclass(frozen=True, eq=False)
class Transform:
    """There is one of each, so that it hashes by its address."""

    kind: FftKind
    inverse: bool
    conjugated: bool = False  # With the other sign in the exponent, and so the opposite norm.
    orthogonalize: bool | None = None

    @property
    def is_cosine(self) -> bool:
        return self.kind in (FftKind.dct2, FftKind.dct3)


def integers(name: str, values: Any) -> Shape | None:
    if values is None:
        return None
    try:
        return tuple(map(operator.index, values if np.iterable(values) else (values,)))
    except TypeError:
        raise ValueError(f"{name} must be an integer or several, not {values!r}") from None


def transform(
    which: Transform,
    x: Array,
    lengths: Shape | None,
    axes: Shape | None,
    norm: str | None,
    workers: int | None,
    plan: None,
    device: str,
) -> Array:
    if plan is not None:
        raise UnsupportedError("plans are made and cached as they are needed; leave plan out")
    family, array, restore = adopt(x)
    # A plan that met other strides would wait for the device.
    key = (
        which,
        family,
        array.shape,
        family.strides(array),
        array.dtype,
        lengths,
        axes,
        norm,
        workers,
        device,
    )
    recipe = _plans.find(key) or _plans.add(
        key, lambda: _Recipe(which, family, array, lengths, axes, norm, workers, device)
    )
    return restore(recipe.run(array))


def _arithmetic_for(dtype: DType) -> DType:
    """As SciPy chooses."""
    check_numeric(dtype, "x")
    if dtype.kind not in "fc":
        return FLOAT64
    part = dtype.itemsize // (2 if dtype.kind == "c" else 1)
    if part > FLOAT64.itemsize:
        raise UnsupportedError("there are no transforms in long double; convert x to double")
    return FLOAT64 if part == FLOAT64.itemsize else FLOAT32


def _threads_for(workers: int | None) -> int | None:
    if workers is None:
        return None
    processors = os.cpu_count() or 1
    if operator.index(workers) == 0 or workers < -processors:
        raise ValueError(f"workers must be above 0, or from -1 to {-processors} to count back, not {workers}")
    return min(workers, processors) if workers > 0 else processors + 1 + workers


def _checked_axes(rank: int, lengths: Shape | None, axes: Shape | None) -> Shape:
    if axes is None:
        if lengths is not None and len(lengths) > rank:
            raise ValueError(f"s has {len(lengths)} lengths, but x has only {rank} axes")
        return tuple(range(0 if lengths is None else rank - len(lengths), rank))
    if lengths is not None and len(lengths) != len(axes):
        raise ValueError(f"s has {len(lengths)} lengths, but axes has {len(axes)}")
    indices = tuple(axis_index(axis, rank) for axis in axes)
    if len(set(indices)) < len(indices):
        raise ValueError(f"axes names an axis twice: {axes}")
    return indices


def _signal_shape(which: Transform, shape: Shape, lengths: Shape | None, axes: Shape) -> Shape:
    """For a real transform, of the real array."""
    signal = list(shape)
    if lengths is not None:
        for axis, length in zip(axes, lengths, strict=True):
            signal[axis] = shape[axis] if length == -1 else length
    elif which.kind is FftKind.real and which.inverse:
        signal[axes[-1]] = 2 * (shape[axes[-1]] - 1)
    for axis in axes:
        if signal[axis] < 1:
            raise ValueError(
                f"a transform needs at least 1 point, but would have {signal[axis]} along axis {axis}"
            )
    if math.prod(signal) > _MOST_ELEMENTS:
        raise MemoryError(f"an array of shape {tuple(signal)} is beyond any memory")
    return tuple(signal)


class _Recipe:
    """All that follows from the arguments and the input's layout."""

    def __init__(
        self,
        which: Transform,
        family: Family,
        array: Array,
        lengths: Shape | None,
        axes: Shape | None,
        norm: str | None,
        workers: int | None,
        device: str,
    ) -> None:
        given = family.dtype(array)
        real = _arithmetic_for(given)
        scaling = choose("norm", "backward" if norm is None else norm, FftNorm)
        opened = open_device(device, family, _threads_for(workers))
        self._which, self._family = which, family
        self._axes = axes = _checked_axes(array.ndim, lengths, axes)
        if which.kind is FftKind.real and not axes:
            raise ValueError("a real transform needs at least one axis")
        if which.kind is FftKind.real and not which.inverse and given.kind == "c":
            raise TypeError("x is complex, but this transform takes real numbers")

        shape = _signal_shape(which, tuple(array.shape), lengths, axes)
        self._in_parts = which.is_cosine and given.kind == "c"
        signal = spectrum = (shape, real if which.is_cosine and not self._in_parts else COMPLEX_OF[real])
        if which.kind is FftKind.real:
            half = tuple(length // 2 + 1 if axis == axes[-1] else length for axis, length in enumerate(shape))
            signal, spectrum = (shape, real), (half, COMPLEX_OF[real])
        self._input, self._output = (spectrum, signal) if which.inverse else (signal, spectrum)
        self._resizes = self._input[0] != tuple(array.shape)

        # The engine's cosine transforms are orthogonal just when their norm is ortho.
        is_ortho = scaling is FftNorm.ortho
        self._first_gain = (
            1.0 if which.orthogonalize is None else math.sqrt(2) ** (which.orthogonalize - is_ortho)
        )
        if which.conjugated:
            scaling = _OPPOSITE_NORM.get(scaling, scaling)
        self._plan = None
        if axes and 0 not in shape:
            on_gpu, precision = family.gpu is not None, engine_precision(real)
            self._plan = _engine.FftPlan(
                opened, on_gpu, shape, axes, which.kind, scaling, precision, which.inverse
            )
        self._is_plain = not (self._resizes or self._in_parts or which.conjugated or self._first_gain != 1)

    def share(self) -> float:
        return self._plan.share() if self._plan else 0

    def run(self, array: Array) -> Array:
        family = self._family
        result = family.empty(*self._output)
        if self._plan is None:
            if not self._axes:
                result[...] = array
        elif self._is_plain:
            array = family.usable(array, self._input[1])
            self._plan.run(family.export(array), family.export(result), family.stream())
        else:
            self._run_in_steps(self._plan, array, result)
        return result

    def _run_in_steps(self, plan: _engine.FftPlan, array: Array, result: Array) -> None:
        which, family = self._which, self._family
        scales_input = self._first_gain != 1 and (which.kind is FftKind.dct3) != which.inverse
        array = self._resized(array, must_copy=scales_input)
        if scales_input:
            self._scale_firsts(array, self._first_gain)
        if which.conjugated and which.inverse:
            array = array.conj()
        array = family.usable(array, self._input[1])

        parts = (
            ((array.real, result.real), (array.imag, result.imag)) if self._in_parts else ((array, result),)
        )
        for source, target in parts:
            plan.run(family.export(source), family.export(target), family.stream())

        if which.conjugated and not which.inverse:
            imaginary = result.imag
            imaginary *= -1
        if self._first_gain != 1 and not scales_input:
            self._scale_firsts(result, 1 / self._first_gain)

    def _resized(self, array: Array, must_copy: bool) -> Array:
        """Cropped, or padded with zeros."""
        shape, dtype = self._input
        common = tuple(slice(min(have, want)) for have, want in zip(array.shape, shape, strict=True))
        array = array[common]
        if tuple(array.shape) == shape and not must_copy:
            return array
        padded = self._family.zeros(shape, dtype)
        padded[common] = array
        return padded

    def _scale_firsts(self, array: Array, gain: float) -> None:
        for axis in self._axes:
            array[(slice(None),) * axis + (slice(1),)] *= gain
