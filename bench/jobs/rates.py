"""The processor's own rates, from which the floors of the other rows are worked out."""

from bench.gpu import run_program
from bench.row import Outcome, Row, Settings, require_accuracy


def one_core(settings: Settings) -> Outcome:
    arithmetic, memory = run_program(settings, "cpu_rates_bench")
    for rate in (arithmetic, memory):
        require_accuracy(rate.variant, rate.relative_error, 0)
    notes = [
        f"{arithmetic.variant} in single precision: {1000 / arithmetic.milliseconds:.1f} GFLOPS",
        f"{memory.variant}: {1000 / memory.milliseconds:.1f} GB/s, read and written",
    ]
    return Outcome(f"one core of {arithmetic.device}", [], notes)


F1 = Row("F1", "The peak rates of one core, for the floors", one_core)
