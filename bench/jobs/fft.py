"""Complex transforms in single precision. The programs know each row's lengths, and check the results."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from bench.processes import output_of
from bench.row import Comparison, Outcome, Row, Settings, Table

ON_GPU = "cufft_fft_bench"
ON_CPU = "fftw_fft_bench"
NOTE = "# "
SUMMARY = "= "

# MKL chooses its kernels once in a process, so trying it both ways takes two.
CPU_RUNS = (("--fftw", "--mkl-as-intel"), ("--mkl",))


@dataclass(frozen=True)
class Length:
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


def parse_length(headings: Sequence[str], cells: Sequence[str]) -> Length:
    """The columns of times, ours first, are headed by a name and the unit. See programs/fft_table.h."""
    unit = headings[1].split()[-1]
    times = {
        heading.removesuffix(f" {unit}"): float(cell)
        for heading, cell in zip(headings, cells, strict=True)
        if heading.endswith(f" {unit}")
    }
    ours = times.pop("bandwright")
    fastest = min(times, key=times.__getitem__)
    return Length(cells[0], ours, times[fastest], fastest, unit)


def hardest_lengths(tables: Sequence[Table]) -> list[Length]:
    """Each length from the run in which we did worst, since times compare only within a run."""
    runs = [[parse_length(headings, cells) for cells in body] for headings, *body in tables]
    return [min(versions, key=Length.ratio) for versions in zip(*runs, strict=True)]


def compare_means(lengths: Sequence[Length], must: float, goal: float) -> Comparison:
    """The ratio of geometric means is the geometric mean of the ratios."""
    peer_name, *others = {length.peer_name for length in lengths}
    return Comparison(
        geometric_mean(length.ours for length in lengths),
        geometric_mean(length.peer for length in lengths),
        lengths[0].unit,
        "the fastest at each length" if others else peer_name,
        must,
        goal,
        "geometric mean",
    )


@dataclass(frozen=True)
class Job:
    program: str
    row: str
    quick_arguments: tuple[str, ...]
    goal: float  # For the mean if that has a must, and otherwise for each length.
    must_mean: float | None = None
    must_each: float | None = None
    runs: tuple[tuple[str, ...], ...] = ((),)  # The options of each.

    def judge(self, lengths: Sequence[Length]) -> list[Comparison]:
        comparisons = []
        if self.must_mean is not None:
            comparisons.append(compare_means(lengths, self.must_mean, self.goal))
        if self.must_each is not None:
            worst = min(lengths, key=Length.ratio)
            goal = self.goal if self.must_mean is None else None
            aspect = f"worst, at {worst.name}" if len(lengths) > 1 else ""
            comparisons.append(worst.compare(self.must_each, goal, aspect))
        return comparisons

    def measure(self, settings: Settings) -> Outcome:
        arguments = self.quick_arguments if settings.quick else (self.row,)
        notes: list[str] = []
        tables: list[Table] = []
        for options in self.runs:
            lines = output_of(settings, self.program, *options, *arguments).splitlines()
            notes += [line.removeprefix(NOTE) for line in lines if line.startswith(NOTE)]
            table = [
                tuple(map(str.strip, line.split("\t")))
                for line in lines
                if not line.startswith((NOTE, SUMMARY))
            ]
            if "ratio" in table[0]:  # Otherwise this run's peer is absent, as a note says.
                tables.append(table)
        hardware, *others = dict.fromkeys(notes)
        return Outcome(hardware, self.judge(hardest_lengths(tables)), others, tables)


C5 = Row(
    "C5",
    "One complex FFT on one thread, of 9 lengths from 256 to 2^24, against the faster of FFTW and MKL",
    Job(ON_CPU, "C5", ("256", "480", "257"), must_mean=0.85, must_each=0.5, goal=1.25, runs=CPU_RUNS).measure,
    ("libfftw3-dev",),
)
G6 = Row(
    "G6",
    "Complex FFTs of 2^6 to 2^14 points, batched to 512 MiB on the device",
    Job(ON_GPU, "G6", ("2^6", "2^14"), must_each=0.9, goal=1.0).measure,
)
G7 = Row(
    "G7",
    "Complex FFTs of 2^15 to 2^26 points, batched to 512 MiB on the device",
    Job(ON_GPU, "G7", ("2^15", "2^20"), must_mean=0.95, must_each=0.75, goal=1.4).measure,
)
G8 = Row(
    "G8",
    "One FFT of 2^26 points, in place on split arrays, against cuFFT with its two conversions",
    Job(ON_GPU, "G8", ("--split", "2^20"), must_each=1.5, goal=2.5).measure,
)
G9 = Row(
    "G9",
    "Complex FFTs of 6 lengths that are not powers of two, batched to 512 MiB on the device",
    Job(ON_GPU, "G9", ("4099", "48000"), must_mean=1.3, goal=2.2).measure,
)
