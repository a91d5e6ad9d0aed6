"""Convolution of floats that are already on a GPU."""

from collections.abc import Mapping
from dataclasses import replace

from bench.gpu import run_ours, run_program
from bench.jobs.sound_neighbours import NEIGHBOURS
from bench.row import Comparison, Outcome, Row, Settings, require_accuracy

PEER_BOUND = 1e-5


def job_of(settings: Settings, filters: int = 4, taps: int = 8192) -> list[str]:
    """The arguments that both programs end with."""
    return [str(1 << (20 if settings.quick else 26)), str(filters), str(taps)]


def against_cufft(settings: Settings, job: list[str], must: float, goal: float | None = None) -> Outcome:
    ours = run_ours(settings, "convolution_bench", "cuda:0", *job)
    peers = run_program(settings, "cufft_convolution_bench", *job)
    for peer in peers:
        require_accuracy(peer.variant, peer.relative_error, PEER_BOUND)
    best = min(peers, key=lambda peer: peer.milliseconds)
    return Outcome(
        ours.device,
        [Comparison(ours.milliseconds, best.milliseconds, "ms", best.variant, must, goal)],
        [str(measurement) for measurement in (ours, *peers)],
    )


def crossover(settings: Settings) -> Outcome:
    return against_cufft(settings, job_of(settings), must=2.8, goal=4.5)


def each_against_cufft(settings: Settings, jobs: Mapping[str, list[str]], must: float) -> Outcome:
    comparisons, notes = [], []
    for aspect, job in jobs.items():
        outcome = against_cufft(settings, job, must)
        comparisons.append(replace(outcome.comparisons[0], aspect=aspect))
        notes += [f"{aspect}, {note}" for note in outcome.notes]
    return Outcome(outcome.hardware, comparisons, notes)


def long_filters(settings: Settings) -> Outcome:
    taps = 1 << (17 if settings.quick else 20)
    jobs = {"1 filter": job_of(settings, 1, taps), "4 filters": job_of(settings, 4, taps)}
    return each_against_cufft(settings, jobs, must=1.5)


def neighbours(settings: Settings) -> Outcome:
    jobs = {
        name: job_of(settings, filters, taps) + (["--double"] if precision == "double" else [])
        for name, (filters, taps, precision) in NEIGHBOURS.items()
    }
    return each_against_cufft(settings, jobs, must=1)


G1 = Row("G1", "2 x 2^26 floats on the device through 4 filters of 8192 taps", crossover)
G11 = Row("G11", "2 x 2^26 floats on the device through filters of 2^20 taps", long_filters)
N3 = Row("N3", "The neighbours of G1", neighbours)
