"""Runs the scripts of `programs/` that need our Python package."""

import sys
from pathlib import Path

from bench.gpu import OUR_BOUND, Measurement, parse_measurements
from bench.processes import run
from bench.row import BenchmarkError, Settings, UnavailableError, require_accuracy

BENCH = Path(__file__).parent


def run_script(settings: Settings, script: str, needs: str, *arguments: str) -> list[Measurement]:
    """With the package that lies beside the programs, or else an installed one. All results must be right."""
    environment = {"PYTHONPATH": str(settings.programs.parent / "python")}
    for python in (BENCH.parent / ".venv" / "bin" / "python", sys.executable):
        try:
            run([python, "-c", f"import bandwright, {needs}"], environment=environment)
        except (BenchmarkError, UnavailableError):
            continue
        output = run([python, BENCH / "programs" / script, *arguments], environment=environment)
        measurements = parse_measurements(output)
        for each in measurements:
            require_accuracy(each.variant, each.relative_error, OUR_BOUND)
        return measurements
    raise UnavailableError(f"no python3 here has both bandwright and {needs}")
