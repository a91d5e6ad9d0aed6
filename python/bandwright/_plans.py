"""Keeps the plans that were used last, within a bound."""

import os
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count
from typing import Any, Protocol, TypeVar

from bandwright._contents import freeze_contents
from bandwright._devices import forget_devices
from bandwright._engine import share_of_host

MOST_PLANS = 64
MOST_SHARE = 1.0  # Of their devices' budgets, for all but the newest.


class Plan(Protocol):
    def share(self) -> float:
        """Of its device's budget for cached plans."""


P = TypeVar("P", bound=Plan)


@dataclass(slots=True)
class _Entry:
    key: Hashable
    plan: Any
    key_share: float  # Of the arrays in the key.
    used: int


# There is no lock, which a fork could leave held. At worst, threads make the same plan twice.
_entries: dict[Hashable, _Entry] = {}
_clock = count()


def find(key: Hashable) -> Any:
    """The plan under that key, or None."""
    try:
        entry = _entries.get(key)
    except TypeError:
        # An argument cannot be hashed, and making the plan will say which.
        return None
    if entry is None:
        return None
    entry.used = next(_clock)
    return entry.plan


def add(key: Hashable, make: Callable[[], P]) -> P:
    """Makes a plan, and keeps it. It must be safe to use from many threads."""
    key_share = share_of_host(freeze_contents(key))
    plan = make()
    share = 0.0
    for place, entry in enumerate(sorted(_entries.copy().values(), key=lambda entry: -entry.used), start=2):
        share += entry.key_share + entry.plan.share()
        if place > MOST_PLANS or share > MOST_SHARE:
            _entries.pop(entry.key, None)
    _entries[key] = _Entry(key, plan, key_share, next(_clock))
    return plan


def cached(key: Hashable, make: Callable[[], P]) -> P:
    plan: P = find(key) or add(key, make)
    return plan


def clear_cache() -> None:
    """Drops the cached plans and devices, which frees their memory. On a GPU, this waits for their work."""
    _entries.clear()
    forget_devices()


# Another of the parent's threads may have held one of a device's locks.
os.register_at_fork(after_in_child=clear_cache)
