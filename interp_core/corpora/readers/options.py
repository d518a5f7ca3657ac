"""How a file is to be read."""

from dataclasses import dataclass

from interp_core.foundations import limits


@dataclass(frozen=True)
class ReadOptions:
    """What a user said about a file. Whatever is None is detected."""

    text_column: str | None = None
    encoding: str | None = None
    lang: str | None = None
    """For records that do not state their own."""
    most_unpacked: int = limits.MAX_UNPACKED_BYTES
    name: str = "the input"
    """What to call a stream. Its ending, if any, gives the format."""
