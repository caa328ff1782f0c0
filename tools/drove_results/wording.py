"""Numbers as a person reads them."""

from __future__ import annotations

import math


def rounded(number: float, digits: int = 3) -> str:
    places = digits - 1 - math.floor(math.log10(number)) if number > 0 else 0
    return f"{round(number, places):,.{max(places, 0)}f}"


def duration(ns: float) -> str:
    unit, size = next(
        ((unit, size) for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)) if ns >= size),
        ("ns", 1.0),
    )
    return f"{rounded(ns / size)} {unit}"


def megabytes(size: float) -> str:
    return f"{rounded(size / 2**20, 2)} MiB"
