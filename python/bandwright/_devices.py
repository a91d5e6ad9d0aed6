"""Lists devices, and opens each once."""

from functools import lru_cache
from typing import TypedDict

from bandwright import _engine
from bandwright._arrays import Family
from bandwright._options import whole

_MOST_THREADS = 4096


class DeviceInfo(TypedDict):
    id: str
    name: str
    detail: str


def devices() -> list[DeviceInfo]:
    """The devices here. Each has an `id`, which `device=` takes, a `name` and a line of `detail`.

    This loads the GPUs' drivers, which a child that is forked afterwards cannot use.

    >>> devices()[0]["id"]
    'cpu'
    """
    return [{"id": device.id, "name": device.name, "detail": device.detail} for device in _engine.devices()]


@lru_cache(maxsize=16)
def _open(name: str, threads: int) -> _engine.Device:
    return _engine.Device(name, threads)


forget_devices = _open.cache_clear


def open_device(name: str, family: Family, threads: int | None = None) -> _engine.Device:
    """The device of that name, for arrays of that family."""
    if not isinstance(name, str):
        raise TypeError(f"device must be a name such as 'cpu' or 'cuda:0', not {name!r}")
    if threads is not None:
        whole("threads", threads, 1, _MOST_THREADS)
    if family.gpu is not None:
        own = f"cuda:{family.gpu}"
        if name not in ("auto", "cuda", own):
            raise ValueError(f"device is {name!r}, but the array is on {own}; move it, or leave device out")
        name = own
    return _open("cpu", threads or 0) if name in ("auto", "cpu") else _open(name, 0)
