"""Scenes, as docs/scenes.md describes them."""

from __future__ import annotations

import ctypes
import json
import os
import tempfile
import warnings
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Union

import numpy as np

from . import _functions as c
from . import _structs
from ._arrays import Array
from ._attributes import FixedAttributes
from ._errors import BadInput, DroveWarning
from ._names import listed
from ._progress import Progress, watched
from ._resource import Resource
from ._text import text_of
from .ground import Ground
from .site import corners_from

SceneSource = Union[str, "os.PathLike[str]", Mapping[str, Any]]
PLACE, LINE, AREA, GROUP = range(4)
WARNER = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)


def c_text(text: str | os.PathLike[str]) -> bytes:
    """C would stop at a NUL, and take what came before it."""
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise BadInput(f"{text!r} holds a NUL")
    return encoded


def as_yaml(value: Any) -> str:
    def plain(part: Any) -> Any:
        if isinstance(part, (np.ndarray, np.generic)):
            return part.tolist()
        return dict(part) if isinstance(part, Mapping) else os.fspath(part)

    return (
        ".inf"
        if isinstance(value, float) and value == np.inf
        else json.dumps(value, default=plain, ensure_ascii=False)
    )


def as_changes(changes: Mapping[str, Any]) -> list[str]:
    return [f"{key}={as_yaml(value)}" for key, value in changes.items()]


def is_unchanged(path: str, content: bytes) -> bool:
    return os.path.isfile(path) and Path(path).read_bytes() == content


class Scene(FixedAttributes):
    """A scene's file, or a mapping with the same keys, read once to start many simulations.

        scene = drove.Scene("gate.yaml", {"flocks.0.count": 50, "sheep.dog_range": 10})

    `changes` work as drove run --set does, and None removes a key. The files that a mapping names
    are relative to the working folder. A pickle holds the scene's files, so it needs none of them
    but those that the scene names by an absolute path. While a level is baked, `progress` is called
    with the tiles done and their total.
    """

    _progress: Progress | None = None

    def __init__(
        self,
        source: SceneSource,
        changes: Mapping[str, Any] | None = None,
        *,
        progress: Progress | None = None,
    ) -> None:
        self._progress = progress
        text = as_yaml(source) if isinstance(source, Mapping) else None
        path = "scene" if isinstance(source, Mapping) else os.fspath(source)
        self._read(path, text, as_changes(changes or {}), [])

    def _read(self, path: str, text: str | None, changes: list[str], known: list[str]) -> None:
        self._open(path, text, changes)
        paths = map(os.fsdecode, listed(lambda index: c.scene_file(self._scene.pointer, index)))
        files = {
            os.path.abspath(name): Path(name).read_bytes() for name in paths if os.path.isfile(name)
        }
        self._state: dict[str, Any] = {
            "path": os.path.abspath(path),
            "text": text,
            "changes": changes,
            "files": files,
        }
        self._warn(known)

    def _warnings(self) -> list[str]:
        return list(map(text_of, listed(lambda n: c.scene_warning(self._scene.pointer, n))))

    def _warn(self, known: list[str]) -> None:
        """Of all but the known ones, whose file may have been named in another way."""
        causes = {warning.partition(": ")[2] for warning in known}
        for warning in self._warnings():
            if warning.partition(": ")[2] not in causes:
                warnings.warn(warning, DroveWarning, stacklevel=4)

    def _open(self, path: str, text: str | None, changes: list[str]) -> None:
        self._changes = changes
        self._has_checked_routes = False
        encoded = c_text(path)
        table = (ctypes.c_char_p * len(changes))(*map(c_text, changes))

        def read(report: Any) -> Resource:
            options = _structs.SceneReadOptions(
                text=None if text is None else text.encode(),
                changes=ctypes.addressof(table),
                change_count=len(table),
                progress=ctypes.cast(report, ctypes.c_void_p),
            )
            pointer = ctypes.byref(options)
            return Resource(lambda to: c.scene_read(encoded, pointer, to), c.scene_destroy)

        self._scene = watched(read, self._progress)

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = state
        with tempfile.TemporaryDirectory() as root:
            Path(root + state["path"]).parent.mkdir(parents=True, exist_ok=True)
            for name, content in state["files"].items():
                Path(root + name).parent.mkdir(parents=True, exist_ok=True)
                Path(root + name).write_bytes(content)
            try:
                self._open(root + state["path"], state["text"], state["changes"])
            except BadInput as error:
                raise BadInput(str(error).replace(root, "")) from None

    def __repr__(self) -> str:
        return f"<drove.Scene {self._state['path']}>"

    def with_changes(self, changes: Mapping[str, Any]) -> Scene:
        """A copy with further changes, from the files as they were when this one was read."""
        state: dict[str, Any] = self._state | {"changes": self._changes + as_changes(changes)}
        scene = Scene.__new__(Scene)
        if all(is_unchanged(name, content) for name, content in state["files"].items()):
            scene._read(state["path"], state["text"], state["changes"], self._warnings())
        else:
            scene.__setstate__(state)
            scene._warn(self._warnings())
        return scene

    def _options(self) -> _structs.SimOptions:
        options = _structs.SimOptions()
        c.scene_options(self._scene.pointer, ctypes.byref(options), ctypes.sizeof(options))
        return options

    def _check_routes(self, sim: Any) -> None:
        """Once, since it takes a goal field and other seeds would find the same."""
        if self._has_checked_routes:
            return
        self._has_checked_routes = True
        found: list[bytes] = []
        warn = WARNER(lambda _, message: found.append(message))
        c.scene_check_routes(self._scene.pointer, sim, warn, None, None)
        for message in found:
            warnings.warn(text_of(message), DroveWarning, stacklevel=3)

    @property
    def ground(self) -> Ground:
        """Its fields, fences and terrain."""
        return Ground._of_scene(self)

    @property
    def duration(self) -> float:
        """In seconds."""
        return float(c.scene_duration(self._scene.pointer))

    @property
    def seed(self) -> int:
        """What a simulation takes unless it is given another."""
        return int(self._options().seed)

    @property
    def people_count(self) -> int:
        """All of them, whenever they enter."""
        return int(c.scene_count_people(self._scene.pointer))

    @property
    def places(self) -> dict[str, Array]:
        """The x, y and z of the corners of each named place. z is NaN unless it names a floor."""
        names = listed(partial(c.scene_name, self._scene.pointer, PLACE))
        return {
            text_of(name): corners_from(partial(c.scene_corner, self._scene.pointer, PLACE, number))
            for number, name in enumerate(names)
        }
