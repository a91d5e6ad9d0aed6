"""Ways to make the system fail a command."""

import contextlib
import ctypes
import os
import subprocess

import pytest


def pretend(**faults):
    """An environment with those of pretend_system.cpp."""
    if "PRETEND_SYSTEM" not in os.environ:
        pytest.skip("PRETEND_SYSTEM does not name the library")
    preload = {
        "LD_PRELOAD": os.environ["PRETEND_SYSTEM"],
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
    }
    return os.environ | preload | {f"PRETEND_{name.upper()}": str(value) for name, value in faults.items()}


def obey_permissions():
    """Even as root."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


@contextlib.contextmanager
def read_only(folder):
    """Gives the keywords that start a process which cannot write there."""
    folder.chmod(0o555)
    try:
        if subprocess.run(["test", "-w", folder], preexec_fn=obey_permissions, check=False).returncode == 0:
            pytest.skip("this user cannot give up the right to write everywhere")
        yield {"preexec_fn": obey_permissions}
    finally:
        folder.chmod(0o755)
