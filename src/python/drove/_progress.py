"""Lets Python watch a long load, and stop it."""

from __future__ import annotations

import ctypes
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Progress = Callable[[int, int], object]
Result = TypeVar("Result")
C_PROGRESS = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t)


def watched(load: Callable[[Any], Result], progress: Progress | None = None) -> Result:
    """Calls `load` with a drove_progress, on a thread of its own, so that Ctrl-C is raised at once.

    That, or what `progress` raises, also stops a bake. Any other load ends unseen, and is freed.
    """
    news: queue.SimpleQueue[tuple[int, int] | None] = queue.SimpleQueue()
    outcome: Future[Result] = Future()
    is_unwanted = threading.Event()

    def report(_: Any, done: int, total: int) -> bool:
        if progress:
            news.put((done, total))
        return is_unwanted.is_set()

    def work() -> None:
        try:
            outcome.set_result(load(C_PROGRESS(report)))
        except BaseException as error:
            outcome.set_exception(error)
        news.put(None)

    try:
        threading.Thread(target=work, daemon=True).start()
        while (counts := news.get()) and progress:
            progress(*counts)
    finally:
        is_unwanted.set()
    return outcome.result()
