"""Ways to make the system fail a command."""

import contextlib
import ctypes
import os
import subprocess

import pytest


def library_in(variable):
    if variable not in os.environ:
        pytest.skip(f"{variable} does not name the library")
    return os.environ[variable]


def with_faults(faults, **variables):
    return os.environ | variables | {f"PRETEND_{name.upper()}": str(value) for name, value in faults.items()}


def pretend(**faults):
    """An environment with those of pretend_system.cpp."""
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return with_faults(faults, LD_PRELOAD=library_in("PRETEND_SYSTEM"), ASAN_OPTIONS=sanitizer)


def pretend_opencl(**faults):
    """An environment with those of pretend_opencl.cpp, and no CUDA."""
    libraries = f"{library_in('PRETEND_OPENCL')} libOpenCL.so.1"
    return with_faults(faults, LD_PRELOAD=libraries, CUDA_VISIBLE_DEVICES="")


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
