"""Takes a picture of any type and layout through one of the engine's operations."""

from collections.abc import Callable, Hashable
from enum import Enum
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from bandwright import _engine, _plans
from bandwright._arrays import FLOAT32, FLOAT64, HOST, Array, DType, Family, Shape, check_numeric
from bandwright._devices import open_device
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
    """All of a filter but its operation, as the user gave it."""

    edge: Edge | None
    normalize: bool
    format: Format | None
    nan: Nan | None
    precision: Precision | None
    device: str
    threads: int | None
    tone: str = "signed"
    is_volume: bool = False
    z_spacing: float = 1


Operation: TypeAlias = _engine.Gains | _engine.Sobel | _engine.Deblur


def apply(
    family: Family,
    image: Array,
    channels: int | None,
    filtering: Filtering,
    operation_key: Hashable,
    make_operation: Callable[[], Operation],
) -> Array:
    """For a real image. The result has its axes."""
    given = family.dtype(image)
    wanted = output_type(given, filtering.format)
    if given.kind == "c":
        raise TypeError("the image is complex, but this filter takes real numbers")
    source = family.usable(image, _engine_type(given))
    result = family.empty(tuple(image.shape), _engine_type(wanted))
    target = result
    if channels is not None:
        source, target = (family.xp.moveaxis(array, channels, 0) for array in (source, result))
    nan = _nan_policy(family, source, given, wanted, filtering.nan)

    def make_plan() -> _engine.ImagePlan:
        height, width = source.shape[-2:]
        # An empty image still has its options checked.
        size = (height or 1, width or 1, (source.shape[-3] or 1) if filtering.is_volume else 0)
        is_wide = wanted.kind in "iu" and wanted not in _ENGINE_TYPES
        options = _engine.ImageOptions(
            edge=None if filtering.edge is None else choose("edge", filtering.edge, _engine.Edge),
            tone=choose("tone", filtering.tone, _engine.Tone),
            normalize=bool(filtering.normalize),
            maximum=float(np.iinfo(wanted).max) if is_wide else None,
            precision=engine_precision(arithmetic_for(given, filtering.precision)),
            missing=None if nan is None else _engine.Missing[nan],
            plane_spacing=filtering.z_spacing,
        )
        device = open_device(filtering.device, family, filtering.threads)
        return _engine.ImagePlan(device, family.gpu is not None, size, make_operation(), options)

    # A plan that met other strides would wait for the device.
    layout = (source.shape, family.strides(source), family.strides(target), given)
    key: tuple[object, ...] = (operation_key, filtering, family, layout, nan)
    plan = _plans.cached(key, make_plan)
    if 0 not in image.shape:
        plan.run(family.export(source), family.export(target), family.stream())
    return result if wanted in _ENGINE_TYPES else _narrowed(family, result, wanted)


def _nan_policy(family: Family, image: Array, given: DType, wanted: DType, nan: Nan | None) -> Nan | None:
    """None where no pixel is missing, or where looking would wait for a GPU and nobody asked for that."""
    if nan is not None:
        check_choice("nan", nan, ("keep", "fill"))
    if given.kind != "f" or (np.isfinite(image).all() if family is HOST else nan is None):
        return None
    if wanted.kind == "f":
        return nan or "keep"
    if nan == "keep":
        raise ValueError(f"{wanted} cannot hold missing pixels; give nan='fill', or a format of floats")
    return "fill"


def _narrowed(family: Family, result: Array, wanted: DType) -> Array:
    if wanted.kind != "f":
        limits = np.iinfo(wanted)
        # The highest integer rounds up to a double that is beyond the type.
        result = family.xp.clip(
            family.xp.round(result), float(limits.min), float(np.nextafter(limits.max, 0))
        )
    return family.usable(result, wanted)
