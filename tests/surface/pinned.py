"""Holds what is public to the lists in this folder, which have one entry a line."""

import os
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parents[1]

BREAK = """\
This is a BREAK of the public surface. Users rely on these entries of {name}, which are gone or changed.
Bring them back; what is new can stand beside them.
"""
ADDITION = """\
These entries are new, and once released must be kept working for good. If they are meant to be public,
add them to {name}, in order, or run: PIN_NEW_ENTRIES=1 ctest --test-dir build -R surface
"""


def pinned(name):
    return (FOLDER / name).read_text(encoding="utf-8").splitlines()


def complaint(advice, name, entries):
    lines = "".join(f"    {entry}\n" for entry in sorted(entries))
    return advice.format(name=f"tests/surface/{name}") + lines if entries else ""


def assert_pinned(name, entries):
    """PIN_NEW_ENTRIES only ever adds, so that no break can be pinned by accident."""
    found, listed = set(entries), set(pinned(name))
    if os.environ.get("PIN_NEW_ENTRIES") and listed <= found:
        listed = found
        (FOLDER / name).write_text("".join(f"{entry}\n" for entry in sorted(listed)), encoding="utf-8")
    if found != listed:
        message = complaint(BREAK, name, listed - found) + complaint(ADDITION, name, found - listed)
        pytest.fail(message, pytrace=False)
    assert pinned(name) == sorted(listed), f"sort it: LC_ALL=C sort -u -o {name} {name}"
