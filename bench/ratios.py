"""The record of each row's latest ratios, from which the README's chart is drawn."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from bench.row import BenchmarkError, Outcome, Row

RECORD = Path(__file__).with_name("ratios.csv")


class Ratio(NamedTuple):
    """One line of the record. Above 1 is in our favour."""

    row: str
    aspect: str
    ratio: float
    peer: str
    hardware: str


def read_ratios(path: Path) -> list[Ratio]:
    with path.open(encoding="utf-8", newline="") as file:
        lines = csv.reader(file)
        if tuple(next(lines, ())) != Ratio._fields:
            raise BenchmarkError(f"{path}: its first line must be {','.join(Ratio._fields)}")
        try:
            return [Ratio(row, aspect, float(ratio), peer, on) for row, aspect, ratio, peer, on in lines]
        except ValueError as error:
            raise BenchmarkError(f"{path}, line {lines.line_num}: {error}") from error


def write_ratios(path: Path, ratios: Iterable[Ratio]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([Ratio._fields, *ratios])


def updated(ratios: Iterable[Ratio], results: Mapping[Row, Outcome | str]) -> list[Ratio]:
    """A row that was measured replaces all its lines, even if it missed its must. The others keep theirs."""
    measured = [
        Ratio(row.name, line.aspect, float(f"{line.ratio:.4g}"), line.peer_name, outcome.hardware)
        for row, outcome in results.items()
        if isinstance(outcome, Outcome)
        for line in outcome.comparisons
    ]
    replaced = {line.row for line in measured}
    kept = [line for line in ratios if line.row not in replaced]
    return sorted(kept + measured, key=lambda line: (line.row[:1], len(line.row), line.row))  # G9, then G10.
