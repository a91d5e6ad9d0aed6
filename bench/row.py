"""What a row of the table is, and what measuring it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Table = Sequence[tuple[str, ...]]  # Lines of cells, with the headings first.


class UnavailableError(Exception):
    """The row cannot run on this machine, for the reason given."""


class BenchmarkError(Exception):
    """A program failed, or its result was wrong."""


@dataclass(frozen=True)
class Settings:
    programs: Path
    quick: bool


@dataclass(frozen=True)
class Comparison:
    """One line of the table. Less is better on both sides, so a ratio above 1 is in our favour."""

    ours: float
    peer: float
    unit: str
    peer_name: str
    must: float
    goal: float | None = None
    aspect: str = ""  # Tells the lines of one row apart.

    @property
    def ratio(self) -> float:
        return self.peer / self.ours

    @property
    def met(self) -> bool:
        return self.ratio >= self.must


@dataclass(frozen=True)
class Outcome:
    hardware: str
    comparisons: list[Comparison]
    notes: list[str]
    tables: Sequence[Table] = ()  # For the details.


@dataclass(frozen=True)
class Row:
    name: str
    title: str
    measure: Callable[[Settings], Outcome]
    packages: tuple[str, ...] = ()  # Debian's, for the peers.


def require_accuracy(name: str, error: float, bound: float) -> None:
    """A wrong result has no time."""
    if not error <= bound:  # NaN fails too.
        raise BenchmarkError(f"{name} is wrong: its relative error is {error:.1e}, above {bound:.0e}")
