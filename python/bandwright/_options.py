"""Checks the arguments that several functions share."""

import math
import numbers
import operator
import re
from collections.abc import Iterable
from enum import Enum
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from bandwright import _engine
from bandwright._arrays import FLOAT32, FLOAT64, DType

Precision: TypeAlias = Literal["single", "double"]
E = TypeVar("E", bound=Enum)

_QUANTITY = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([^\W\d]*)\s*", re.IGNORECASE)


def check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    choices = list(choices)
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def choose(name: str, value: object, kind: type[E]) -> E:
    """The member of the engine's enumeration. Users write a hyphen for its underscore."""
    members = {member.name.replace("_", "-"): member for member in kind}
    check_choice(name, value, members)
    return members[str(value)]


def integer(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None


def whole(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    number = integer(name, value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def quantity(name: str, value: Any, units: tuple[str, ...] = ()) -> tuple[float, str]:
    """A finite number and its unit, which is '' or one of these in lower case."""
    if isinstance(value, str):
        match = _QUANTITY.fullmatch(value)
        if not match or match[2].lower() not in ("", *units):
            with_units = f", alone or with {' or '.join(units)}" if units else ""
            raise ValueError(f"{name} must be a number{with_units}, not {value!r}")
        number, unit = float(match[1]), match[2].lower()
    elif not isinstance(value, bool) and (isinstance(value, numbers.Real) or getattr(value, "ndim", 1) == 0):
        number, unit = float(value), ""
    else:
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not math.isfinite(number):
        raise ValueError(f"{name} must be finite, not {value!r}")
    return number, unit


def listed(value: Any) -> tuple[Any, ...]:
    """One value, several, or text with commas between them."""
    if isinstance(value, str):
        return tuple(value.split(","))
    return tuple(value) if np.iterable(value) else (value,)


def plain(value: Any) -> Any:
    """As part of a key: with Python's numbers for arrays of them, and tuples for lists."""
    if value is None or type(value) in (str, float, int):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    return tuple(map(plain, value)) if np.iterable(value) and not isinstance(value, str) else value


def axis_index(axis: Any, rank: int, name: str = "axis") -> int:
    """Counted from 0."""
    index = integer(name, axis)
    if not -rank <= index < rank:
        raise np.exceptions.AxisError(f"{name} {index} is out of bounds for an array of {rank} axes")
    return index % rank


def arithmetic_for(dtype: DType, precision: Precision | None) -> DType:
    """Single, but double for 64-bit floats and integers of 32 bits or more."""
    if precision is not None:
        check_choice("precision", precision, ("single", "double"))
        return FLOAT32 if precision == "single" else FLOAT64
    widest_single = {"f": 4, "c": 8}.get(dtype.kind, 2)
    return FLOAT32 if dtype.itemsize <= widest_single else FLOAT64


def engine_precision(arithmetic: DType) -> _engine.Precision:
    return _engine.Precision.single if arithmetic == FLOAT32 else _engine.Precision.double
