"""What all the C structs in _structs.py have in common."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from typing import Any

from ._checks import UNSIGNED, check_unsigned, unknown


class Struct(ctypes.Structure):
    """Starts as zeros, with its size if it has that field."""

    def __init__(self, *values: Any, **named: Any) -> None:
        super().__init__(*values)
        if hasattr(self, "size"):
            self.size = ctypes.sizeof(self)
        self.update(named)

    @classmethod
    def kinds(cls) -> dict[str, Any]:
        return {field[0]: field[1] for field in cls._fields_ if field[0] != "size"}

    def update(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            kinds = self.kinds()
            if name not in kinds:
                raise unknown("setting", name, list(kinds))
            is_unsigned = kinds[name] in UNSIGNED
            setattr(self, name, check_unsigned(name, value, kinds[name]) if is_unsigned else value)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.kinds()}


def fields(*runs: tuple[Any, str]) -> list[tuple[str, Any]]:
    """Each run is a type and the names that have it, as in a C declaration."""
    return [(name, kind) for kind, names in runs for name in names.split()]
