"""Convolution of floats that are already on a GPU."""

from collections.abc import Mapping

from bench.gpu import Measurement, find_through_opencl, run_program
from bench.row import Comparison, Outcome, Row, Settings, require_accuracy

OUR_BOUND = 1e-6
PEER_BOUND = 1e-5


def frames(settings: Settings) -> str:
    return str(1 << (20 if settings.quick else 26))


def measure_ours(
    settings: Settings, device: str, environment: Mapping[str, str] | None = None
) -> Measurement:
    [ours] = run_program(settings, "convolution_bench", device, frames(settings), environment=environment)
    require_accuracy(ours.variant, ours.relative_error, OUR_BOUND)
    return ours


def compare(ours: Measurement, peers: list[Measurement], must: float, goal: float) -> Outcome:
    best = min(peers, key=lambda peer: peer.milliseconds)
    return Outcome(
        ours.device,
        [Comparison(ours.milliseconds, best.milliseconds, "ms", best.variant, must, goal)],
        [
            f"{m.variant}: {m.milliseconds:.3f} ms, relative error {m.relative_error:.1e}"
            for m in (ours, *peers)
        ],
    )


def against_cufft(settings: Settings) -> Outcome:
    ours = measure_ours(settings, "cuda:0")
    peers = run_program(settings, "cufft_convolution_bench", frames(settings))
    for peer in peers:
        require_accuracy(peer.variant, peer.relative_error, PEER_BOUND)
    return compare(ours, peers, must=2.8, goal=4.5)


def opencl_against_cuda(settings: Settings) -> Outcome:
    cuda = measure_ours(settings, "cuda:0")
    opencl = measure_ours(settings, *find_through_opencl(settings, cuda.device))
    return compare(opencl, [cuda], must=0.5, goal=0.8)


G1 = Row("G1", "2 x 2^26 floats on the device through 4 filters of 8192 taps", against_cufft)
G10 = Row("G10", "G1 through OpenCL, against our own CUDA on the same card", opencl_against_cuda)
