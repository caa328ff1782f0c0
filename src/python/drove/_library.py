"""Loads the native library, and makes its functions callable. A call releases the GIL."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

# First, so that in a conda environment its C++ runtime is loaded, and not the system's older one.
import numpy  # noqa: F401

from ._checks import UNSIGNED, check_unsigned
from ._errors import BY_STATUS, DroveError
from ._structs import Error

FAULTS_IN_A_BATCH = (1, 2)  # DROVE_FAULT_AGENT and DROVE_FAULT_OWN_GOAL

try:
    LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("libdrove-python.so")))
except OSError as error:
    raise ImportError(
        f"drove cannot load a library: {error}. It needs a build from pip or CMake, and the "
        "system's libcsv, Draco, ICU, Jansson, meshoptimizer, libpng, Recast and LibYAML (Debian "
        "12: libcsv3 libdraco7 libicu72 libjansson4 libmeshoptimizer2d libpng16-16 librecast1 "
        "libyaml-0-2)."
    ) from None


def function(name: str, result: Any, *kinds: Any) -> Callable[..., Any]:
    native = getattr(LIBRARY, f"drove_{name}")
    native.restype = result
    native.argtypes = kinds
    unsigned = [(place, kind) for place, kind in enumerate(kinds) if kind in UNSIGNED]

    def call(*arguments: Any) -> Any:
        for place, kind in unsigned:
            check_unsigned("an id, index or count", arguments[place], kind)
        return native(*arguments)

    return call


def fallible(name: str, *kinds: Any) -> Callable[..., None]:
    """For one that returns a status, and whose last argument is the error."""
    native = function(name, ctypes.c_int, *kinds, ctypes.c_void_p)

    def call(*arguments: Any) -> None:
        error = Error()
        status = native(*arguments, ctypes.byref(error))
        if status:
            failure = BY_STATUS.get(status, DroveError)(error.message.decode(errors="replace"))
            if error.fault in FAULTS_IN_A_BATCH:
                failure.index = error.index
            raise failure

    return call
