"""Writes files so that neither a failure nor a redirection loses what they held."""

from __future__ import annotations

import fcntl
import os
import sys
from pathlib import Path


def writes_to(descriptor: int, path: Path) -> bool:
    try:
        mode = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE
        return mode != os.O_RDONLY and os.path.samestat(os.fstat(descriptor), path.stat())
    except OSError:
        return False


def redirection_to(path: Path) -> int | None:
    """The open descriptor behind a name such as /dev/stdout or /dev/fd/3."""
    descriptors = [sys.stdout.fileno(), sys.stderr.fileno()]
    if path.is_symlink() or str(path).startswith("/dev/"):
        descriptors += map(int, os.listdir("/dev/fd"))
    return next((each for each in descriptors if writes_to(each, path)), None)


def write_atomically(path: Path, content: bytes) -> None:
    """Through a temporary file, so that a failure leaves any earlier file as it was."""
    descriptor = redirection_to(path)
    if descriptor is not None:
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(content)
        return
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    path = path.resolve()
    temporary = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
