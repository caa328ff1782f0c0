"""Objects that refuse a misspelt attribute, which would otherwise be set and do nothing."""

from __future__ import annotations

from difflib import get_close_matches
from typing import Any


class FixedAttributes:
    """A user's subclass may add attributes of its own."""

    def __setattr__(self, name: str, value: Any) -> None:
        kind = type(self)
        if name.startswith("_") or hasattr(kind, name) or not kind.__module__.startswith("drove."):
            super().__setattr__(name, value)
            return
        names = [known for known in dir(kind) if not known.startswith("_")]
        hint = "".join(f"; did you mean '{near}'?" for near in get_close_matches(name, names, 1))
        raise AttributeError(f"{kind.__name__} has no attribute '{name}' to set{hint}")
