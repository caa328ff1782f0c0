"""Text from the library."""


def text_of(raw: bytes) -> str:
    """A byte that is not UTF-8 shows as an escape, so ids that differ in one stay apart."""
    return raw.decode(errors="backslashreplace")


def texts_of(raw: bytes) -> list[str]:
    """Each of them ends in a NUL."""
    return text_of(raw).split("\0")[:-1]
