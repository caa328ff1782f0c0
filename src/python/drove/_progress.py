"""Lets Python watch a bake, and stop it."""

from __future__ import annotations

import ctypes
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Progress = Callable[[int, int], object]
C_PROGRESS = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t)


@contextmanager
def watching(progress: Progress | None) -> Iterator[Any]:
    """Gives a drove_progress. Ctrl-C, or what `progress` raises, stops the bake and is raised."""
    raised: list[BaseException] = []

    def report(_: Any, done: int, total: int) -> bool:
        try:
            if progress:
                progress(done, total)
        except BaseException as error:
            raised.append(error)
        return bool(raised)

    # Ctrl-C would otherwise be raised on entering `report`, where ctypes drops it.
    defers = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if defers:
        signal.signal(signal.SIGINT, lambda *_: raised.append(KeyboardInterrupt()))
    try:
        yield C_PROGRESS(report)
    finally:
        if defers:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if raised:
            raise raised[0] from None
