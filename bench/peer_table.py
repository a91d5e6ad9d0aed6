"""Runs the programs that time us beside our peers in several cases, and judges their tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from bench.processes import output_of
from bench.row import Comparison, Outcome, Settings, Table

NOTE = "# "
SUMMARY = "= "


@dataclass(frozen=True)
class Case:
    """One line of a program's table, with the fastest of its peers."""

    name: str
    ours: float
    peer: float
    peer_name: str
    unit: str

    def ratio(self) -> float:
        return self.peer / self.ours

    def compare(self, must: float, goal: float | None, aspect: str) -> Comparison:
        return Comparison(self.ours, self.peer, self.unit, self.peer_name, must, goal, aspect)


def read_table(settings: Settings, program: str, *arguments: str) -> tuple[list[str], Table]:
    """The program's notes, of which the first names the hardware, and its table."""
    lines = output_of(settings, program, *arguments).splitlines()
    notes = [line.removeprefix(NOTE) for line in lines if line.startswith(NOTE)]
    cells = (line.split("\t") for line in lines if not line.startswith((NOTE, SUMMARY)))
    return notes, [tuple(map(str.strip, line)) for line in cells]


def parse_case(headings: Sequence[str], cells: Sequence[str]) -> Case:
    """The columns of times, ours first, are headed by a name and the unit. See programs/peer_table.h."""
    unit = headings[1].split()[-1]
    times = {
        heading.removesuffix(f" {unit}"): float(cell)
        for heading, cell in zip(headings, cells, strict=True)
        if heading.endswith(f" {unit}")
    }
    ours = times.pop("bandwright")
    fastest = min(times, key=times.__getitem__)
    return Case(cells[0], ours, times[fastest], fastest, unit)


def hardest_cases(tables: Sequence[Table]) -> list[Case]:
    """Each case from the run in which we did worst, since times compare only within a run."""
    runs = [[parse_case(headings, cells) for cells in body] for headings, *body in tables]
    return [min(versions, key=Case.ratio) for versions in zip(*runs, strict=True)]


def compare_means(cases: Sequence[Case], must: float, goal: float) -> Comparison:
    """The ratio of geometric means is the geometric mean of the ratios."""
    peers = sorted({case.peer_name for case in cases})
    return Comparison(
        geometric_mean(case.ours for case in cases),
        geometric_mean(case.peer for case in cases),
        cases[0].unit,
        f"{' or '.join(peers)}, the fastest at each case" if len(peers) > 1 else peers[0],
        must,
        goal,
        "geometric mean",
    )


@dataclass(frozen=True)
class TableJob:
    program: str
    row: str
    quick_arguments: tuple[str, ...]
    goal: float  # For the mean if that has a must, and otherwise for each case.
    must_mean: float | None = None
    must_each: float | None = None
    runs: tuple[tuple[str, ...], ...] = ((),)  # The options of each.

    def judge(self, cases: Sequence[Case]) -> list[Comparison]:
        comparisons = []
        if self.must_mean is not None:
            comparisons.append(compare_means(cases, self.must_mean, self.goal))
        if self.must_each is not None:
            worst = min(cases, key=Case.ratio)
            goal = self.goal if self.must_mean is None else None
            aspect = f"worst, at {worst.name}" if len(cases) > 1 else ""
            comparisons.append(worst.compare(self.must_each, goal, aspect))
        return comparisons

    def measure(self, settings: Settings) -> Outcome:
        arguments = self.quick_arguments if settings.quick else (self.row,)
        notes: list[str] = []
        tables: list[Table] = []
        for options in self.runs:
            run_notes, table = read_table(settings, self.program, *options, *arguments)
            notes += run_notes
            if "ratio" in table[0]:  # Otherwise this run's peer is absent, as a note says.
                tables.append(table)
        hardware, *others = dict.fromkeys(notes)
        return Outcome(hardware, self.judge(hardest_cases(tables)), others, tables)
