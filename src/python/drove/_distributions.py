"""A number, [low, high], or a bell curve with its limits, as in a scene."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Union

from numpy.typing import ArrayLike

from ._arrays import as_numbers
from ._checks import unknown
from ._errors import BadInput
from ._structs import Distribution

Spread = Union[ArrayLike, Mapping[str, Any]]
KINDS = ["uniform", "normal", "lognormal"]


def as_range(name: str, value: ArrayLike) -> tuple[float, float]:
    ends = as_numbers(name, value).ravel()
    if len(ends) not in (1, 2):
        raise BadInput(f"{name} must be one number, or [from, to]")
    return float(ends[0]), float(ends[-1])


def as_distribution(name: str, value: Spread, floor: float, most: float) -> Distribution:
    """`floor` and `most` are the limits of a normal curve that is given none."""
    if not isinstance(value, Mapping):
        low, high = as_range(name, value)
        return Distribution(min=low, max=high)
    keys = [*KINDS[1:], "min", "max"]
    for key in set(value) - set(keys):
        raise unknown(f"key of {name}", key, keys)
    kinds = [kind for kind in KINDS if kind in value]
    if len(kinds) != 1 or as_numbers(name, value[kinds[0]]).shape != (2,):
        raise BadInput(f"{name} needs either 'normal': [mean, deviation] or 'lognormal': [mu, s]")
    mean, deviation = map(float, value[kinds[0]])
    high = float(value.get("max", most))
    low = float(value.get("min", min(floor, mean, high) if kinds == ["normal"] else 0))
    kind = KINDS.index(kinds[0])
    return Distribution(kind=kind, mean=mean, deviation=deviation, min=low, max=high)


def as_speed(name: str, value: Spread) -> Distribution:
    return as_distribution(name, value, 0.1, 20)


def as_seconds(name: str, value: Spread) -> Distribution:
    return as_distribution(name, value, 0, 1e9)


def described(it: Distribution) -> Spread:
    if not it.kind:
        return [it.min, it.max]
    return {KINDS[it.kind]: [it.mean, it.deviation], "min": it.min, "max": it.max}
