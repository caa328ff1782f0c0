"""The exceptions, one for each drove_status."""

from __future__ import annotations


class DroveError(Exception):
    """The library refused a call, and left its objects as they were."""

    index: int | None = None  # of the agent at fault in the batch, if one is


class BadInput(DroveError, ValueError):
    """An argument, a file or the order of calls is wrong."""


class StaleHandle(DroveError, LookupError):
    """The agent is gone, or is of another flock."""


class OutOfMemory(DroveError, MemoryError):
    """There is not enough memory."""


class Unsupported(DroveError, RuntimeError):
    """The machine or the device cannot do it, or a file is from a later release."""


class DeviceFailed(DroveError, RuntimeError):
    """The device's driver gave an error, and the flock that was on it is lost."""


class DroveWarning(UserWarning):
    """Something in a file is legal, but may be a slip."""


BY_STATUS = {1: BadInput, 2: StaleHandle, 3: OutOfMemory, 4: Unsupported, 5: DeviceFailed}
