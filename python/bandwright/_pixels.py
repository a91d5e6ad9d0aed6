"""Takes a picture of any type and layout through one of the engine's operations."""

import math
from collections.abc import Callable
from enum import Enum
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from bandwright import _engine, _plans
from bandwright._arrays import FLOAT32, FLOAT64, HOST, Array, DType, Family, Shape, check_numeric
from bandwright._devices import open_device
from bandwright._magnitudes import check_headroom, peak_of
from bandwright._options import Precision, arithmetic_for, axis_index, check_choice, choose, engine_precision

Edge: TypeAlias = Literal["reflect", "mirror", "nearest", "wrap", "zero"]
Nan: TypeAlias = Literal["keep", "fill"]
Format: TypeAlias = Literal["u8", "s8", "u16", "s16", "u32", "s32", "f32", "f64"] | type[Any] | np.dtype[Any]

_FORMATS: dict[str, DType] = {
    "u8": np.dtype(np.uint8),
    "s8": np.dtype(np.int8),
    "u16": np.dtype(np.uint16),
    "s16": np.dtype(np.int16),
    "u32": np.dtype(np.uint32),
    "s32": np.dtype(np.int32),
    "f32": FLOAT32,
    "f64": FLOAT64,
}
_ENGINE_TYPES = frozenset(_FORMATS.values())


class Default(Enum):
    """Tells a channel_axis that was left out from None given on purpose."""

    NO_CHANNELS = None

    __hash__ = object.__hash__  # Enum's own is slow.

    def __repr__(self) -> str:
        return "None"


ChannelAxis: TypeAlias = int | Default | None


def channel_index(shape: Shape, channel_axis: ChannelAxis, is_volume: bool) -> int | None:
    """Counted from 0. Checks that the picture has the axes that it needs."""
    if isinstance(channel_axis, Default):
        if len(shape) >= 3 and 0 < shape[-1] <= 4:
            raise ValueError(
                f"the image has shape {tuple(shape)}, which looks like (height, width, channels); give "
                "channel_axis=-1 for that, or channel_axis=None if the last axis really is the width"
            )
        channel_axis = None
    if len(shape) - (channel_axis is not None) < 2 + is_volume:
        needed = "depth, height and width" if is_volume else "height and width"
        beside = "" if channel_axis is None else " beside its channels"
        raise ValueError(f"the image has shape {tuple(shape)}, but needs axes of {needed}{beside}")
    return None if channel_axis is None else axis_index(channel_axis, len(shape), "channel_axis")


def output_type(given: DType, format: Format | None) -> DType:
    check_numeric(given, "the image")
    if format is None:
        return FLOAT32 if given.kind == "b" else given.newbyteorder("=")
    if isinstance(format, str):
        # NumPy would take u8 for eight bytes.
        check_choice("format", format, _FORMATS)
        return _FORMATS[format]
    chosen = np.dtype(format).newbyteorder("=")
    if chosen.kind not in "iuf":
        raise ValueError(f"format must be a type of integer or float, not {chosen}")
    return chosen


def _engine_type(dtype: DType) -> DType:
    """The nearest that the engine has."""
    native = dtype.newbyteorder("=")
    if native in _ENGINE_TYPES:
        return native
    return FLOAT32 if dtype.itemsize <= 2 else FLOAT64


class Filtering(NamedTuple):
    """All of a filter but its operation."""

    channel_axis: ChannelAxis
    edge: Edge | None
    normalize: bool
    format: Format | None
    nan: Nan | None
    precision: Precision | None
    device: str
    threads: int | None
    is_volume: bool = False
    tone: str = "signed"
    z_spacing: float = 1
    gain: float = 1  # A bound on the operation's, where that may be large.


Operation: TypeAlias = _engine.Gains | _engine.Sobel | _engine.Deblur


def apply(
    family: Family,
    image: Array,
    arguments: tuple[object, ...],
    prepare: Callable[[], tuple[Operation, Filtering]],
) -> Array:
    """Filters a real image. `prepare` checks the arguments, and is not called again for the same ones."""
    # A plan that met other strides would wait for the device.
    key = (arguments, family, image.shape, family.strides(image), image.dtype)
    job = _plans.find(key) or _plans.add(key, lambda: _Job(family, image, *prepare()))
    return job.run(image)


class _Job:
    """All that follows from the arguments and the image's layout."""

    def __init__(self, family: Family, image: Array, operation: Operation, filtering: Filtering) -> None:
        self._family, self._operation, self._filtering = family, operation, filtering
        self._shape: Shape = tuple(image.shape)
        self._channels = channel_index(self._shape, filtering.channel_axis, filtering.is_volume)
        given = family.dtype(image)
        self._wanted = output_type(given, filtering.format)
        if given.kind == "c":
            raise TypeError("the image is complex, but this filter takes real numbers")
        self._source_type, self._result_type = _engine_type(given), _engine_type(self._wanted)
        self._is_narrowed = self._wanted not in _ENGINE_TYPES
        self._arithmetic = arithmetic_for(given, filtering.precision)
        if filtering.nan is not None:
            check_choice("nan", filtering.nan, ("keep", "fill"))
        # The host looks first, since clean images are quicker without the care. A GPU would have to be waited
        # for, so there it takes asking.
        self._looks_first = family is HOST and given.kind == "f"
        self._plane_pixels = math.prod(self._sides()[-3 if filtering.is_volume else -2 :])
        if not self._looks_first:
            self._check_headroom(1 if given.kind == "f" else 1 << 8 * given.itemsize)
        self._careful: _engine.ImagePlan | None = None
        self._plan = self._make_plan(given.kind == "f" and family is not HOST and filtering.nan is not None)

    def share(self) -> float:
        return self._plan.share() + (self._careful.share() if self._careful else 0)

    def run(self, image: Array) -> Array:
        family, plan = self._family, self._plan
        if self._looks_first:
            peak = peak_of(image)
            if not math.isfinite(peak):
                peak = peak_of(image[np.isfinite(image)])
                plan = self._careful = self._careful or self._make_plan(minds_missing=True)
            self._check_headroom(peak)
        source = family.usable(image, self._source_type)
        result = target = family.empty(self._shape, self._result_type)
        if self._channels is not None:
            source, target = (family.xp.moveaxis(array, self._channels, 0) for array in (source, result))
        if 0 not in self._shape:
            plan.run(family.export(source), family.export(target), family.stream())
        return _narrowed(family, result, self._wanted) if self._is_narrowed else result

    def _sides(self) -> list[int]:
        """An empty image still has its options checked."""
        return [length or 1 for axis, length in enumerate(self._shape) if axis != self._channels]

    def _check_headroom(self, peak: float) -> None:
        # Padding may double each side.
        check_headroom(peak, self._filtering.gain, 8 * self._plane_pixels, self._arithmetic)

    def _make_plan(self, minds_missing: bool) -> _engine.ImagePlan:
        filtering, wanted = self._filtering, self._wanted
        nan = filtering.nan or ("keep" if wanted.kind == "f" else "fill")
        if minds_missing and nan == "keep" and wanted.kind != "f":
            raise ValueError(f"{wanted} cannot hold missing pixels; give nan='fill', or a format of floats")
        options = _engine.ImageOptions(
            edge=None if filtering.edge is None else choose("edge", filtering.edge, _engine.Edge),
            tone=choose("tone", filtering.tone, _engine.Tone),
            normalize=bool(filtering.normalize),
            maximum=float(np.iinfo(wanted).max) if self._is_narrowed and wanted.kind != "f" else None,
            precision=engine_precision(self._arithmetic),
            missing=_engine.Missing[nan] if minds_missing else None,
            z_spacing=filtering.z_spacing,
        )
        sides = self._sides()
        size = (sides[-2], sides[-1], sides[-3] if filtering.is_volume else 0)
        device = open_device(filtering.device, self._family, filtering.threads)
        return _engine.ImagePlan(device, self._family.gpu is not None, size, self._operation, options)


def _narrowed(family: Family, result: Array, wanted: DType) -> Array:
    if wanted.kind != "f":
        limits = np.iinfo(wanted)
        # The highest integer rounds up to a double that is beyond the type.
        result = family.xp.clip(
            family.xp.round(result), float(limits.min), float(np.nextafter(limits.max, 0))
        )
    return family.usable(result, wanted)
