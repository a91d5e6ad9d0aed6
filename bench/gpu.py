"""Runs the programs of `programs/`, which time themselves on a device."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from bench.processes import output_of, run
from bench.row import Settings, UnavailableError, require_accuracy

OUR_BOUND = 1e-6

# Containers often hold NVIDIA's OpenCL library without the file that registers it. Khronos's loader then
# needs the first of these variables, and ocl-icd the second.
NVIDIA_OPENCL = "libnvidia-opencl.so.1"
OPENCL_ENVIRONMENTS: tuple[dict[str, str], ...] = (
    {},
    {"OCL_ICD_FILENAMES": NVIDIA_OPENCL},
    {"OCL_ICD_VENDORS": NVIDIA_OPENCL},
)


@dataclass(frozen=True)
class Measurement:
    device: str
    variant: str
    milliseconds: float
    relative_error: float

    def __str__(self) -> str:
        return f"{self.variant}: {self.milliseconds:.3f} ms, relative error {self.relative_error:.1e}"


def parse_measurements(output: str) -> list[Measurement]:
    lines = (line.split("\t") for line in output.splitlines())
    return [Measurement(device, variant, float(time), float(error)) for device, variant, time, error in lines]


def run_program(
    settings: Settings, name: str, *arguments: str, environment: Mapping[str, str] | None = None
) -> list[Measurement]:
    return parse_measurements(output_of(settings, name, *arguments, environment=environment))


def run_ours(
    settings: Settings, name: str, *arguments: str, environment: Mapping[str, str] | None = None
) -> Measurement:
    """For a program that times only us. Its result must be right."""
    [ours] = run_program(settings, name, *arguments, environment=environment)
    require_accuracy(ours.variant, ours.relative_error, OUR_BOUND)
    return ours


def find_through_opencl(settings: Settings, card: str) -> tuple[str, Mapping[str, str]]:
    """The card's id, and the environment in which it shows. Going by name keeps PoCL out."""
    for environment in OPENCL_ENVIRONMENTS:
        listing = json.loads(
            run([settings.programs / "bandwright", "devices", "--json"], environment=environment)
        )
        for device in listing["devices"]:
            if device["id"].startswith("opencl") and device["name"] == card:
                return device["id"], environment
    raise UnavailableError(f"OpenCL does not offer the {card}")
