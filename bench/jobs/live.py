"""The time that a sound card's callback takes, against the time that it has."""

from bench.gpu import OUR_BOUND, run_program
from bench.row import Comparison, Outcome, Row, Settings, require_accuracy

RATE, BLOCK, TAPS, CHANNELS = 48000, 256, 65536, 8


def callbacks(settings: Settings) -> Outcome:
    seconds = 3 if settings.quick else 60
    mean, percentile, worst = run_program(settings, "live_bench", *map(str, (seconds, BLOCK, TAPS, CHANNELS)))
    require_accuracy("the live output", mean.relative_error, OUR_BOUND)
    half_block_ms = 1000 * BLOCK / RATE / 2
    times = ", ".join(f"{each.variant} {each.milliseconds:.3f} ms" for each in (mean, percentile, worst))
    return Outcome(
        f"one core of {mean.device}",
        [Comparison(percentile.milliseconds, half_block_ms, "ms", "half the block", must=1)],
        [
            times,
            f"{seconds} s of callbacks, paced as at {RATE} Hz, at ordinary priority",
            f"relative error {mean.relative_error:.1e}",
        ],
    )


L1 = Row("L1", "The live callback for 8 x 65536 taps at block 256, at its 99.9th percentile", callbacks)
