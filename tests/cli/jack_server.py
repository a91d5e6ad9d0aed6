"""A private JACK server on the dummy driver, and clients that stand in for a microphone and loudspeakers."""

import contextlib
import ctypes
import fcntl
import functools
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from sound import Samples

SERVER = "bandwright-tests"
RATE, PERIOD = 48000, 256
PATIENCE_SECONDS = 120

AUDIO = b"32 bit float mono audio"
NO_START_SERVER, SERVER_NAME = 1, 4
IS_INPUT, IS_OUTPUT = 1, 2
PROCESS = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_uint32, ctypes.c_void_p)


def wait_until(condition: Callable[[], Any], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


@functools.cache
def library() -> ctypes.CDLL:
    jack = ctypes.CDLL("libjack.so.0")
    jack.jack_client_open.restype = jack.jack_port_register.restype = ctypes.c_void_p
    jack.jack_port_get_buffer.restype = ctypes.POINTER(ctypes.c_float)
    return jack


def open_client(name: str) -> ctypes.c_void_p:
    options = NO_START_SERVER | SERVER_NAME
    return ctypes.c_void_p(library().jack_client_open(name.encode(), options, None, SERVER.encode()))


@contextlib.contextmanager
def serve() -> Iterator[subprocess.Popen[bytes]]:
    """It waits for every client in every period, so that a busy machine loses time but no sample.

    A machine has room for 8 servers, and one that was killed keeps its place until its name is used again.
    So the name is fixed, and runs take turns.
    """
    if not shutil.which("jackd"):
        pytest.skip("there is no jackd")
    command = (
        f"jackd --name {SERVER} --no-realtime --sync --timeout 4000 --port-max 64"
        f" -d dummy -r {RATE} -p {PERIOD} -C 2 -P 2"
    )
    with Path(tempfile.gettempdir(), f"{SERVER}-{os.getuid()}.lock").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        with subprocess.Popen(command.split(), env=os.environ | {"JACK_NO_AUDIO_RESERVATION": "1"}) as server:

            def is_up() -> bool:
                assert server.poll() is None, f"{command} has ended"
                probe = open_client("probe")
                return bool(probe) and library().jack_client_close(probe) == 0

            try:
                wait_until(is_up, "the server")
                yield server
            finally:
                server.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    server.wait(PATIENCE_SECONDS)
                server.kill()


class Client:
    """To PortAudio, any client with ports is a sound card."""

    def __init__(self, name: str, ports: int, direction: int) -> None:
        self.jack = jack = library()
        self.handle = open_client(name)
        assert self.handle
        flags, size = ctypes.c_ulong(direction), ctypes.c_ulong(0)
        self.ports = [
            ctypes.c_void_p(jack.jack_port_register(self.handle, b"%d" % (port + 1), AUDIO, flags, size))
            for port in range(ports)
        ]
        self.callback = PROCESS(self._process)
        assert jack.jack_set_process_callback(self.handle, self.callback, None) == 0
        assert jack.jack_activate(self.handle) == 0

    def _process(self, frames: int, _: object) -> int:
        buffers = [self.jack.jack_port_get_buffer(port, frames) for port in self.ports]
        self.process([np.ctypeslib.as_array(buffer, (frames,)) for buffer in buffers])
        return 0

    def process(self, channels: list[NDArray[np.float32]]) -> None:
        raise NotImplementedError

    def connect(self, source: str, destination: str) -> None:
        assert self.jack.jack_connect(self.handle, source.encode(), destination.encode()) == 0

    def close(self) -> None:
        self.jack.jack_client_close(self.handle)


class Microphone(Client):
    """Gives `signal`, of whole periods, over and over."""

    def __init__(self, signal: Samples) -> None:
        self.signal = signal
        self.frames = 0
        self.frames_recorded = 0  # Those given while something was connected.
        super().__init__("microphone", signal.shape[1], IS_OUTPUT)

    def process(self, channels: list[NDArray[np.float32]]) -> None:
        first = self.frames % len(self.signal)
        for channel, samples in zip(channels, self.signal[first : first + PERIOD].T, strict=True):
            channel[:] = samples
        self.frames += PERIOD
        self.frames_recorded += PERIOD * bool(self.jack.jack_port_connected(self.ports[0]))


class Speakers(Client):
    def __init__(self, channels: int) -> None:
        self.periods: list[NDArray[np.float32]] = []
        self.loud_frames = 0  # On the first channel.
        super().__init__("speakers", channels, IS_INPUT)

    def process(self, channels: list[NDArray[np.float32]]) -> None:
        self.periods.append(np.column_stack(channels))
        self.loud_frames += PERIOD * bool(channels[0].any())

    def heard(self) -> Samples:
        return np.concatenate(self.periods[:]).astype(np.float64)
