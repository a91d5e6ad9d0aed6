"""The library as part of another project, through add_subdirectory."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROJECT = f"""
cmake_minimum_required(VERSION 3.25)
project(player LANGUAGES CXX)
add_subdirectory("{ROOT}" bandwright)
add_executable(player player.cpp)
target_link_libraries(player PRIVATE bandwright::bandwright)
"""


@pytest.mark.parametrize(
    ("build_type", "flags", "ours", "theirs"),
    [("", "", ["-O2"], []), ("Debug", "", [], []), ("", "-O3", ["-O3"], ["-O3"])],
)
def test_the_library_is_optimised_unless_the_project_chooses(
    tmp_path: Path, build_type: str, flags: str, ours: list[str], theirs: list[str]
) -> None:
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    (tmp_path / "player.cpp").touch()
    options = [
        f"-DCMAKE_BUILD_TYPE={build_type}",
        f"-DCMAKE_CXX_FLAGS={flags}",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    ]
    subprocess.run([os.environ.get("CMAKE", "cmake"), "-B", "build", *options], cwd=tmp_path, check=True)
    levels = {
        entry["file"]: [word for word in entry["command"].split() if word.startswith("-O")]
        for entry in json.loads((tmp_path / "build/compile_commands.json").read_text())
    }
    assert levels.pop(str(tmp_path / "player.cpp")) == theirs
    assert levels
    assert levels == dict.fromkeys(levels, ours)


def test_the_project_installs_nothing_of_ours(tmp_path: Path) -> None:
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    (tmp_path / "player.cpp").touch()
    cmake = os.environ.get("CMAKE", "cmake")
    subprocess.run([cmake, "-B", "build"], cwd=tmp_path, check=True)
    subprocess.run([cmake, "--install", "build", "--prefix", "prefix"], cwd=tmp_path, check=True)
    assert not (tmp_path / "prefix").exists()
