import functools
import json
from collections.abc import Iterator
from pathlib import Path

import pytest

# So that a failed assertion in a helper shows its values too.
pytest.register_assert_rewrite("command", "pictures", "sound")

from command import run  # noqa: E402


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def _hide_the_machines_sound_cards(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    alsa = tmp_path_factory.mktemp("alsa") / "no_cards.conf"
    alsa.touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALSA_CONFIG_PATH", str(alsa))
        patch.setenv("JACK_DEFAULT_SERVER", "bandwright-absent")
        patch.setenv("JACK_NO_START_SERVER", "1")
        yield


@functools.cache
def device_ids() -> list[str]:
    return [device["id"] for device in json.loads(run("devices --json").stdout)["devices"]]


@pytest.fixture(params=["cpu", "opencl", "cuda"])
def device(request: pytest.FixtureRequest) -> str:
    """Each new kind of pass takes seconds to compile for OpenCL, so tests that use this share a few."""
    name: str = request.param
    if not any(found.startswith(name) for found in device_ids()):
        pytest.skip(f"there is no {name} device")
    return name


@pytest.fixture(params=["opencl", "cuda"])
def gpu(request: pytest.FixtureRequest) -> str:
    found = [name for name in device_ids() if name.startswith(request.param)]
    if not found:
        pytest.skip(f"there is no {request.param} device")
    return found[0]
