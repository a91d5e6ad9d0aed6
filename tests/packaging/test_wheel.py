"""The Python package, installed in fresh environments outside the checkout."""

import json
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from programs import ROOT, VERSION, attempt, run


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "scripts/package", "wheel", "--python", sys.executable, "--out", folder)
    [path] = folder.iterdir()
    return path


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """Of a repository that has the working tree, with what is not yet committed."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", f"--git-dir={folder}", f"--work-tree={ROOT}", "-c", "user.name=Test", "-c", "user.email="]
    run("git", "init", "--bare", folder)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Test", cwd=ROOT)
    return f"git+file://{folder}"


@pytest.fixture
def venv(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv"


def use_package(venv):
    """Runs a crossover and an image filter, and gives the files of Highway and fmt that were loaded."""
    script = shutil.copy(Path(__file__).with_name("use_package.py"), venv.parent)
    report = json.loads(run(venv / "bin/python", "-I", script, cwd=venv.parent))
    assert report["versions"] == [VERSION, VERSION]
    assert Path(report["package"]).is_relative_to(venv)
    return [Path(library) for library in report["libraries"]]


def test_the_wheel_works_with_its_own_libraries(wheel, venv):
    run(venv / "bin/pip", "install", wheel)
    libraries = use_package(venv)
    assert [library.is_relative_to(venv) for library in libraries] == [True, True]


def test_the_wheel_carries_types_and_licences_and_no_codec(wheel):
    assert "manylinux" in wheel.name
    with zipfile.ZipFile(wheel) as archive:
        files = [Path(name) for name in archive.namelist() if not name.endswith("/")]
    metadata = f"bandwright-{VERSION}.dist-info"
    assert {file.parts[0] for file in files} == {"bandwright", "bandwright.libs", metadata}
    assert Path("bandwright/py.typed") in files
    bundled = {file.name.split("-")[0] for file in files if file.parts[0] == "bandwright.libs"}
    assert bundled == {"libfmt", "libhwy"}
    licences = {file.name for file in files if file.parent.name == "licenses"}
    assert licences == {
        "LICENSE",
        *(f"LICENSE.{name}" for name in ("fmt", "highway", "nanobind", "robin-map")),
    }


def test_the_extras_bring_nvrtc_and_dask(wheel, venv):
    run(venv / "bin/pip", "install", f"{wheel}[cuda,dask]")
    run(venv / "bin/python", "-I", "-c", "import dask.array")
    # Where src/device/cuda/nvrtc_search.cpp looks: beside the folder of the module.
    [module] = venv.glob("lib/*/site-packages/bandwright/_engine*.so")
    folder = module.parents[1] / "nvidia/cuda_nvrtc/lib"
    assert (folder / "libnvrtc.so.12").is_file()
    assert list(folder.glob("libnvrtc-builtins.so.12.*"))


def test_pip_installs_from_a_git_url(git_url, venv, tmp_path):
    # With paths relative to pip's clone, ccache can serve one run from the last.
    run(
        venv / "bin/pip",
        "install",
        git_url,
        variables={"TMPDIR": tmp_path, "CCACHE_BASEDIR": tmp_path},
        cwd=tmp_path,
    )
    assert use_package(venv)


def test_pip_says_what_to_install(git_url, venv, tmp_path):
    variables = {"CMAKE_ARGS": "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON"}
    result = attempt(venv / "bin/pip", "install", git_url, variables=variables, cwd=tmp_path)
    assert result.returncode != 0
    assert re.search(r"sudo apt install libhwy-dev$", result.stdout + result.stderr, re.MULTILINE)
