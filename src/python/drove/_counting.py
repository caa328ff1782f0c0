"""Counts things that the library gives only one by one."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any


def count_of(read: Callable[..., int], sim: Any, struct: type[ctypes.Structure]) -> int:
    """`read` takes a number and a struct to fill, and returns 0 past the last."""
    filled = struct()
    count = 0
    for bit in reversed(range(31)):
        if read(sim, count + 2**bit - 1, ctypes.byref(filled), ctypes.sizeof(filled)):
            count += 2**bit
    return count
