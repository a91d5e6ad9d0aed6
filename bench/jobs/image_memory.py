"""The memory that filtering one large plane of 8-bit pixels takes, beyond its input and output."""

from bench.gpu import run_ours
from bench.jobs.gpu_images import PROGRAM
from bench.machine import cores, describe_processor, ram_folder
from bench.peer_table import read_table
from bench.processes import peak_resident_bytes
from bench.row import Comparison, Outcome, Row, Settings

EDGES = ("wrap", "reflect")
BOUND = 8


def side(settings: Settings) -> int:
    return 2048 if settings.quick else 16384


def cases(settings: Settings) -> list[str]:
    return [f"{side(settings)}x{side(settings)}x1:{edge}" for edge in EDGES]


def outcome(hardware: str, bytes_a_pixel: list[float], method: str) -> Outcome:
    return Outcome(
        hardware,
        [
            Comparison(taken, BOUND, "bytes a pixel", "the bound", must=1, aspect=edge)
            for edge, taken in zip(EDGES, bytes_a_pixel, strict=True)
        ],
        [method],
    )


def on_cpu(settings: Settings) -> Outcome:
    taken = []
    for case in cases(settings):
        program, *arguments = "cpu_image_bench", str(cores()), case, "--once"
        run_ours(settings, program, *arguments)  # Only to check the result.
        with ram_folder(0) as folder:
            resident = peak_resident_bytes([settings.programs / program, *arguments], folder)
        taken.append(resident / side(settings) ** 2 - 2)
    return outcome(describe_processor(), taken, "the process's peak resident size, less its input and output")


def on_cuda(settings: Settings) -> Outcome:
    (hardware, *_), (_, *lines) = read_table(settings, PROGRAM, "--memory", *cases(settings))
    taken = [float(cells[1]) for cells in lines]
    return outcome(hardware, taken, "the fall in the device's free memory, with its kernels and tables")


M1 = Row("M1", "Memory for a low-pass of 16384 x 16384 pixels on the CPU", on_cpu, ("time",))
M2 = Row("M2", "Memory for a low-pass of 16384 x 16384 pixels on CUDA", on_cuda)
