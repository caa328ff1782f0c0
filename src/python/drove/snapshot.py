"""Copies of a flock or a simulation, for rollback."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

from . import _functions as c
from ._errors import BadInput
from ._resource import Resource


class Snapshot:
    """What Flock.snapshot and Simulation.snapshot give. It serves only the one that gave it."""

    def __init__(self, subject: Resource) -> None:
        self._subject = subject
        destroy = subject.destroy_later(c.snapshot_destroy)
        self._snapshot = Resource(lambda _: None, destroy, subject)
        self._python: Any = None  # the part of its subject's state that is not in the library

    @property
    def bytes(self) -> int:
        """That it takes."""
        with self._subject:
            return int(c.snapshot_bytes(self._snapshot.pointer))


def checked(snapshot: Snapshot, subject: Resource) -> Snapshot:
    if not isinstance(snapshot, Snapshot):
        raise BadInput(f"a snapshot is needed, and not a {type(snapshot).__name__}")
    if snapshot._subject is not subject:
        raise BadInput("the snapshot is of another flock or simulation")
    return snapshot


def take(
    call: Callable[..., None], subject: Resource, into: Snapshot | None, python: Any = None
) -> Snapshot:
    snapshot = Snapshot(subject) if into is None else checked(into, subject)
    with subject as pointer:
        call(pointer, ctypes.byref(snapshot._snapshot.pointer))
        snapshot._python = python
    return snapshot


def put_back(call: Callable[..., None], subject: Resource, snapshot: Snapshot) -> Any:
    with subject as pointer:
        call(pointer, checked(snapshot, subject)._snapshot.pointer)
    return snapshot._python
