"""The GPUs and other OpenCL devices that a Flock or a Steering can run on."""

from __future__ import annotations

import ctypes
import functools
from typing import NamedTuple

from . import _functions as c
from . import _structs
from ._errors import BadInput
from ._resource import Resource


class Device(NamedTuple):
    """`name` is what device= takes. `lacks` is None if it can keep drove's bits."""

    name: str
    model: str
    platform: str
    is_gpu: bool
    compute_units: int
    bytes: int
    lacks: str | None


def devices() -> list[Device]:
    """Every OpenCL device here."""
    found: list[Device] = []
    info = _structs.DeviceInfo()
    while c.device_listed(len(found), ctypes.byref(info), ctypes.sizeof(info)):
        found.append(
            Device(
                name=f"opencl:{len(found)}",
                model=info.name.decode(errors="replace"),
                platform=info.platform.decode(errors="replace"),
                is_gpu=bool(info.is_gpu),
                compute_units=info.compute_units,
                bytes=info.bytes,
                lacks=info.lacks and info.lacks.decode(),
            )
        )
    return found


@functools.cache
def _opened(name: str) -> Resource:
    return Resource(lambda to: c.device_open(name.encode(), to), c.device_close)


def open_device(name: object) -> Resource:
    """It stays open, so that its flocks share one context and the kernels are compiled once."""
    if not isinstance(name, str):
        raise BadInput(f"device is {name!r}; it must be 'cpu', 'gpu' or a name from devices()")
    return _opened(name)
