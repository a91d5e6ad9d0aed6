"""The Python package's names and signatures. Each parameter is an entry, so a new keyword is no break."""

import inspect
import typing

from pinned import assert_pinned

import bandwright

# SciPy looks for the last two in a back end.
SPECIAL_NAMES = ("__version__", "__ua_domain__", "__ua_function__")


def choices_in(annotation):
    if typing.get_origin(annotation) is typing.Literal:
        return list(typing.get_args(annotation))
    return [choice for part in typing.get_args(annotation) for choice in choices_in(part)]


def keys_in(annotation):
    if typing.is_typeddict(annotation):
        return list(annotation.__annotations__)
    return [key for part in typing.get_args(annotation) for key in keys_in(part)]


def entries_of_function(name, function):
    signature = inspect.signature(function, eval_str=True)
    parameters = signature.parameters.values()
    yield f"{name}({', '.join(each.name for each in parameters if each.default is each.empty)})"
    for place, each in enumerate(parameters):
        kind = {each.POSITIONAL_OR_KEYWORD: place, each.KEYWORD_ONLY: "keyword"}.get(each.kind)
        label = f"{place}, {each.kind.description}" if kind is None else kind
        yield f"{name}: {label}: {each.replace(annotation=each.empty)}"
        yield from (f"{name}: choice: {each.name}={choice!r}" for choice in choices_in(each.annotation))
    yield from (f"{name}: result's key: {key}" for key in keys_in(signature.return_annotation))


def members_of(thing):
    if inspect.ismodule(thing):
        return [*thing.__all__, *(name for name in SPECIAL_NAMES if hasattr(thing, name))]
    return [name for name in dir(thing) if not name.startswith("_")] if inspect.isclass(thing) else []


def entries_of(name, thing):
    # The signatures of those that we take from NumPy change with its version.
    is_ours = callable(thing) and thing.__module__.startswith("bandwright")
    yield from entries_of_function(name, thing) if is_ours else [name]
    for member in members_of(thing):
        yield from entries_of(f"{name}.{member}", getattr(thing, member))


def test_python():
    assert_pinned("python.txt", entries_of("bandwright", bandwright))
