"""The examples, the docstrings and the compiled module's stub."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import bandwright

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = Path(bandwright.__file__).parent
PUBLIC = [getattr(module, name) for module in (bandwright, bandwright.fft) for name in module.__all__]


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name)
def test_examples_run(example, tmp_path):
    subprocess.run([sys.executable, example], cwd=tmp_path, check=True, timeout=300)


def test_the_docstrings_examples_hold():
    modules = [
        import_module(f"bandwright.{path.stem}".removesuffix(".__init__")) for path in PACKAGE.glob("*.py")
    ]
    results = [doctest.testmod(module, extraglobs={"np": np}) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10


def test_all_that_is_public_has_a_docstring():
    assert [item for item in PUBLIC if not item.__doc__] == []


def test_the_stub_names_what_the_module_has():
    stubbed = re.findall(
        r"^(?:class |def )?([a-zA-Z]\w+)[(:]", (PACKAGE / "_engine.pyi").read_text(), re.MULTILINE
    )
    assert set(stubbed) == {name for name in dir(bandwright._engine) if not name.startswith("_")}


def test_the_module_exports_only_its_entry_point():
    symbols = subprocess.check_output(
        ["nm", "-D", "--defined-only", "-j", bandwright._engine.__file__], text=True
    )
    assert symbols.split() == ["PyInit__engine"]


def test_the_version_is_the_commands():
    if "BANDWRIGHT" not in os.environ:
        pytest.skip("BANDWRIGHT does not name the command")
    assert (
        bandwright.__version__
        in subprocess.check_output([os.environ["BANDWRIGHT"], "--version"], text=True).split()
    )
