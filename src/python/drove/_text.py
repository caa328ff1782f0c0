"""Text from the library."""


def text_of(raw: bytes) -> str:
    """A byte that is not UTF-8 shows as an escape, so ids that differ in one stay apart."""
    return raw.decode(errors="backslashreplace")
