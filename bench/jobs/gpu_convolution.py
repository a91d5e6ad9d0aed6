"""Convolution of floats that are already on a GPU."""

from bench.gpu import run_ours, run_program
from bench.row import Comparison, Outcome, Row, Settings, require_accuracy

PEER_BOUND = 1e-5


def frames(settings: Settings) -> str:
    return str(1 << (20 if settings.quick else 26))


def against_cufft(settings: Settings) -> Outcome:
    ours = run_ours(settings, "convolution_bench", "cuda:0", frames(settings))
    peers = run_program(settings, "cufft_convolution_bench", frames(settings))
    for peer in peers:
        require_accuracy(peer.variant, peer.relative_error, PEER_BOUND)
    best = min(peers, key=lambda peer: peer.milliseconds)
    return Outcome(
        ours.device,
        [Comparison(ours.milliseconds, best.milliseconds, "ms", best.variant, must=2.8, goal=4.5)],
        [str(measurement) for measurement in (ours, *peers)],
    )


G1 = Row("G1", "2 x 2^26 floats on the device through 4 filters of 8192 taps", against_cufft)
