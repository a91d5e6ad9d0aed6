"""Our own kernels through OpenCL, beside the same through CUDA."""

from bench.gpu import find_through_opencl, run_ours
from bench.jobs.gpu_convolution import job_of
from bench.row import Comparison, Outcome, Row, Settings


def opencl_against_cuda(settings: Settings) -> Outcome:
    jobs = (
        ("sound", "convolution_bench", job_of(settings)),
        ("image", "image_bench", ["512x512x1:wrap" if settings.quick else "4096x4096x1:wrap"]),
    )
    comparisons, notes = [], []
    for job, program, arguments in jobs:
        cuda = run_ours(settings, program, "cuda:0", *arguments)
        device, environment = find_through_opencl(settings, cuda.device)
        opencl = run_ours(settings, program, device, *arguments, environment=environment)
        comparisons.append(
            Comparison(opencl.milliseconds, cuda.milliseconds, "ms", cuda.variant, 0.5, goal=0.8, aspect=job)
        )
        notes += [f"{job}, {opencl}", f"{job}, {cuda}"]
    return Outcome(cuda.device, comparisons, notes)


G10 = Row(
    "G10",
    "G1, and G3 at 4096 x 4096, through OpenCL, against our own CUDA on the same card",
    opencl_against_cuda,
)
