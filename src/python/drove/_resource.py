"""The lifetime of a C object, and its rule of one caller at a time."""

from __future__ import annotations

import ctypes
import os
import threading
import weakref
from collections.abc import Callable
from typing import Any, NoReturn

from ._checks import check_unsigned
from ._errors import DroveError

Destructor = Callable[[Any], None]


class Resource:
    """Owns a pointer. `with resource as pointer` holds its lock."""

    def __init__(self, create: Callable[[Any], None], destroy: Destructor, *needs: object) -> None:
        """`create` fills in the pointer that it is given. What it `needs` outlives it."""
        self.pointer = ctypes.c_void_p()
        self._lock = threading.RLock()
        self._process = os.getpid()
        self._abandoned: list[tuple[Destructor, Any]] = []
        finalizer: Any = weakref.finalize(
            self, _destroy, destroy, self.pointer, self._abandoned, needs
        )
        finalizer.atexit = False  # a daemon thread may still be in a call
        create(ctypes.byref(self.pointer))

    def __enter__(self) -> ctypes.c_void_p:
        process = os.getpid()
        if not self._lock.acquire(blocking=process == self._process):
            raise DroveError("another thread was using this object when the process forked")
        self._process = process
        if self._abandoned:
            _destroy_each(self._abandoned)
        return self.pointer

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a snapshot, or a part such as sim.sheep, cannot be pickled or copied by itself;"
            " pickle the whole simulation or flock"
        )

    def destroy_later(self, destroy: Destructor) -> Destructor:
        """For a part of this object. The collector runs on any thread, and must not wait."""
        abandoned = self._abandoned
        return lambda pointer: abandoned.append((destroy, pointer))


def _destroy_each(abandoned: list[tuple[Destructor, Any]]) -> None:
    while abandoned:
        destroy, pointer = abandoned.pop()
        destroy(pointer)


def _destroy(destroy: Destructor, pointer: Any, abandoned: Any, _needs: object) -> None:
    _destroy_each(abandoned)
    if pointer:
        destroy(pointer)


def take_steps(resource: Resource, steps: int, take_slice: Callable[[Any, Any], None]) -> None:
    """Between slices Python handles its signals, so Ctrl-C stops it after a whole step."""
    left = ctypes.c_uint64(check_unsigned("steps", steps, ctypes.c_uint64))
    while left.value:
        with resource as pointer:
            take_slice(pointer, ctypes.byref(left))


def saved_bytes(save: Callable[[Any, Any, int], int], pointer: Any) -> bytes:
    memory = ctypes.create_string_buffer(save(pointer, None, 0))
    save(pointer, memory, len(memory))
    return memory.raw
