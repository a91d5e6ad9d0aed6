"""A build that lacks something says what to install."""

import re
import sys

import pytest
from programs import CMAKE, CXX, ROOT, attempt

NO_HIGHWAY = "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON"
NO_FMT = "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"


def advice(folder, *options, compiler=CXX):
    """The packages that a configuration like pip's asks for."""
    like_pip = ["-DSKBUILD=2", f"-DPython_EXECUTABLE={sys.executable}", "-DBANDWRIGHT_COMMAND=OFF"]
    result = attempt(
        CMAKE, "-S", ROOT, "-B", folder / "build", *like_pip, *options, variables={"CXX": compiler}
    )
    commands = re.findall(r"sudo apt install (.*)", result.stderr)
    assert len(commands) == (result.returncode != 0), result.stderr
    return "".join(commands).split()


def test_all_missing_libraries_are_named_at_once(tmp_path):
    assert advice(tmp_path, NO_HIGHWAY, NO_FMT) == ["libhwy-dev", "libfmt-dev"]


def test_missing_opencl_headers_are_named(tmp_path):
    no_headers = [f"-DCMAKE_FIND_ROOT_PATH={tmp_path}", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
    assert "opencl-c-headers" in advice(tmp_path, *no_headers)


def test_missing_python_headers_are_named(tmp_path):
    expected = f"python3.{sys.version_info.minor}-dev"
    assert advice(tmp_path, f"-DPython_INCLUDE_DIR={tmp_path}/absent") == [expected]


def test_a_missing_compiler_is_named_and_then_found(tmp_path):
    assert "g++" in advice(tmp_path, compiler="absent-g++")
    assert advice(tmp_path) == []


def test_an_old_compiler_is_named(tmp_path):
    if "Free Software Foundation" not in attempt(CXX, "--version").stdout:
        pytest.skip("only g++ can pose as an older g++")
    assert advice(tmp_path, compiler=f"{CXX} -U__GNUC__ -D__GNUC__=11") == ["g++-12"]
