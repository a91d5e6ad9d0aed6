"""Running other programs, and what ctest says about the build."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD"])
CMAKE = os.environ["CMAKE"]
CXX = os.environ["CXX"]
VERSION = os.environ["VERSION"]


def attempt(*words, variables=None, **options):
    """Runs a program with these variables added, and with none that could lead it back to the checkout."""
    leads = ("PYTHONPATH", "LD_LIBRARY_PATH", "VIRTUAL_ENV")
    inherited = {name: value for name, value in os.environ.items() if name not in leads}
    environment = inherited | {name: str(value) for name, value in (variables or {}).items()}
    return subprocess.run(words, env=environment, capture_output=True, text=True, check=False, **options)


def run(*words, **options):
    """The output of a program that must succeed."""
    result = attempt(*words, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(component, folder):
    """Installs to one prefix in `folder` and moves it to another, which it returns."""
    run(CMAKE, "--install", BUILD, "--component", component, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")
