"""Measures the rows asked for, prints the table, and may record its ratios."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from bench.chart import CHART, draw
from bench.jobs import ROWS
from bench.ratios import RECORD, read_ratios, updated, write_ratios
from bench.row import BenchmarkError, Outcome, Row, Settings, UnavailableError
from bench.table import render


def parse_row(name: str) -> Row:
    for row in ROWS:
        if row.name == name.upper():
            return row
    raise argparse.ArgumentTypeError(f"there is no row {name}; choose from {' '.join(r.name for r in ROWS)}")


def record(results: Mapping[Row, Outcome | str]) -> int:
    """Brings the record and its chart up to date. Returns an exit status."""
    try:
        ratios = updated(read_ratios(RECORD), results)
        write_ratios(RECORD, ratios)
        CHART.write_text(draw(ratios), encoding="utf-8")
    except (BenchmarkError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    print(f"== Wrote {RECORD} and {CHART}", file=sys.stderr)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", usage="see scripts/bench --help")
    parser.add_argument("programs", type=Path, help="the folder that holds our programs")
    parser.add_argument("rows", type=parse_row, nargs="*", metavar="ROW")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--packages", action="store_true", help="only list the packages that the rows need")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--chart", action="store_true")
    arguments = parser.parse_intermixed_args()
    if arguments.record and arguments.quick:
        parser.error("--quick says nothing about speed, so it cannot go with --record")
    if arguments.chart:
        return record({})
    rows: list[Row] = arguments.rows or list(ROWS)

    if arguments.packages:
        print(*sorted({package for row in rows for package in row.packages}))
        return 0

    settings = Settings(arguments.programs.resolve(), arguments.quick)
    results: dict[Row, Outcome | str] = {}
    status = 0
    for row in rows:
        print(f"== {row.name}: {row.title}", file=sys.stderr)
        try:
            results[row] = outcome = row.measure(settings)
            if not settings.quick and not all(comparison.met for comparison in outcome.comparisons):
                status = max(status, 1)
        except UnavailableError as reason:
            results[row] = f"not run: {reason}"
        except BenchmarkError as error:
            results[row] = f"FAILED: {error}"
            status = 2
    print(render(results, judged=not settings.quick))
    return max(status, record(results)) if arguments.record else status


if __name__ == "__main__":
    sys.exit(main())
