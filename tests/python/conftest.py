import os
import subprocess

import pytest
from places import NAMES, ON_GPU, Place


@pytest.fixture(params=NAMES)
def place(request):
    return Place.open(request.param)


@pytest.fixture(params=ON_GPU)
def gpu(request):
    return Place.open(request.param)


@pytest.fixture
def command(tmp_path):
    """Runs the command in a folder of the test's own."""
    if "BANDWRIGHT" not in os.environ:
        pytest.skip("BANDWRIGHT does not name the command")
    return lambda line: subprocess.run(
        [os.environ["BANDWRIGHT"], *line.split(), "--quiet"], cwd=tmp_path, check=True
    )
