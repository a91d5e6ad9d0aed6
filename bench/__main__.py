"""Measures the rows asked for, and prints the table."""

import argparse
import sys
from pathlib import Path

from bench.jobs import ROWS
from bench.row import BenchmarkError, Outcome, Row, Settings, UnavailableError
from bench.table import render


def parse_row(name: str) -> Row:
    for row in ROWS:
        if row.name == name.upper():
            return row
    raise argparse.ArgumentTypeError(f"there is no row {name}; choose from {' '.join(r.name for r in ROWS)}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", usage="see scripts/bench --help")
    parser.add_argument("programs", type=Path, help="the folder that holds our programs")
    parser.add_argument("rows", type=parse_row, nargs="*", metavar="ROW")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--packages", action="store_true", help="only list the packages that the rows need")
    arguments = parser.parse_intermixed_args()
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
    return status


if __name__ == "__main__":
    sys.exit(main())
