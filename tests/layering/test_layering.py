"""The project keeps to its layers, and the check that says so can fail."""

from pathlib import Path

import pytest
from layering import REGISTRY, sources_in, violations

PROJECT = Path(__file__).resolve().parents[2]


def check_tree(root, source, line):
    """The violations in a small tree in which `source` has this line."""
    headers = ["src/core/fail.h", "src/run/stream.h", "src/audio/design.h", "cli/options.h", "tests/noise.h"]
    for name, text in {**dict.fromkeys(headers, ""), source: f"#pragma once\n{line}\n"}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return list(violations(root))


def test_the_project_keeps_to_its_layers():
    assert REGISTRY in sources_in(PROJECT)
    found = list(violations(PROJECT))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("src/plan/a.cpp", '#include "core/fail.h"'),
        ("src/run/a.cpp", '#include "stream.h"'),
        ("src/audio/filters/a.cpp", '#include "audio/design.h"'),
        ("src/device/cuda/a.cpp", '#include "device/gpu/gpu_device.h"'),
        ("src/device/gpu/a.h", '#include "device/device.h"'),
        ("src/run/registry.cpp", '#include "device/cuda/cuda_device.h"'),
        ("src/device/cpu/fft/a.h", "#include <hwy/highway.h>"),
        ("src/files/a.cpp", "#include <FLAC/stream_decoder.h>"),
        ("src/live/a.h", "#include <portaudio.h>"),
        ("cli/a.cpp", '#include "live/card.h"'),
        ("src/core/a.h", "#include <fmt/format.h>"),
        ("src/core/a.h", '// #include "run/stream.h"'),
        ("include/bandwright/a.h", "#include <string_view>"),
        ("include/bandwright/a.h", '#include "bandwright/error.h"'),
        ("cli/commands/a.cpp", '#include "../options.h"'),
    ],
)
def test_an_allowed_include_passes(tmp_path, source, line):
    assert check_tree(tmp_path, source, line) == []


@pytest.mark.parametrize(
    ("source", "line", "fault"),
    [
        ("src/plan/a.cpp", '#include "run/stream.h"', "src/run is above src/plan"),
        ("src/plan/a.cpp", "  #  include <run/stream.h>", "src/run is above src/plan"),
        ("src/plan/a.cpp", '#include "../run/stream.h"', "src/run is above src/plan"),
        ("src/plan/deep/a.cpp", '#include "run/generated.h"', "src/run is above src/plan"),
        ("src/api/a.cpp", '#include "cli/options.h"', "cli is above src/api"),
        ("src/device/device.h", '#include "device/gpu/gpu_device.h"', "src/device/gpu is above src/device"),
        ("src/device/gpu/kernels/a.cl", '#include "device/cuda/a.h"', "src/device/cuda is above"),
        ("src/image/a.cpp", '#include "audio/design.h"', "src/audio is beside src/image"),
        ("src/device/cuda/a.cpp", '#include "device/opencl/a.h"', "src/device/opencl is beside"),
        ("src/run/registry.h", '#include "device/cpu/cpu_device.h"', "may name a back end"),
        ("cli/a.cpp", '#include "device/cuda/cuda_device.h"', "may name a back end"),
        ("include/bandwright/a.h", '#include "core/fail.h"', "src/core is above include/bandwright"),
        ("include/bandwright/a.h", "#include <fmt/format.h>", "only the standard library"),
        ("include/bandwright/a.h", "#include <unistd.h>", "only the standard library"),
        ("src/audio/a.cpp", '#include "hwy/highway.h"', "may use Highway"),
        ("cli/a.cpp", "#include <sndfile.h>", "may use a codec"),
        ("src/api/a.cpp", "#include <FLAC/stream_decoder.h>", "may use a codec"),
        ("cli/a.cpp", "#include <portaudio.h>", "may use PortAudio"),
        ("src/api/a.cpp", '#include "live/card.h"', "only the command"),
        ("src/live/a.cpp", '#include "files/sound_file.h"', "src/files is beside src/live"),
        ("src/run/a.cpp", '#include "../../tests/noise.h"', "in no layer"),
    ],
)
def test_a_forbidden_include_is_named(tmp_path, source, line, fault):
    [violation] = check_tree(tmp_path, source, line)
    assert violation.startswith(f"{source}:2: ")
    assert fault in violation


@pytest.mark.parametrize(
    "source", ["src/utilities/a.h", "src/a.cpp", "src/device/metal/a.cpp", "include/a.h"]
)
def test_an_unknown_folder_fails(tmp_path, source):
    assert check_tree(tmp_path, source, "") == [f"{source}: its folder is in no layer"]
