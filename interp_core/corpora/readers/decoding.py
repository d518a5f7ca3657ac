"""A file's lines as text."""

import contextlib
import io
from collections.abc import Iterator

from ftfy import fix_encoding

from interp_core.corpora.readers.archives import Member
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError

_LEAST_CONFIDENCE = 0.015  # below it, the text reads as no language in that encoding


def _detect(member: Member) -> str:
    import chardet

    guess = chardet.detect(member.head, max_bytes=len(member.head) or 1)
    if not guess["encoding"]:
        raise SenseAtlasError(
            f"{member.name} is not a text file. Save it as UTF-8 text, CSV or .xlsx; or, if it is "
            "text, name its encoding (--encoding)."
        )
    if guess["confidence"] < _LEAST_CONFIDENCE:
        raise SenseAtlasError(
            f"The encoding of {member.name} cannot be told; it may be UTF-8 with a stray byte. "
            "Save it again as UTF-8, or name its encoding (--encoding)."
        )
    return guess["encoding"].replace("ascii", "utf-8")  # the first accent may lie far down


def lines_of(member: Member, longest: int = limits.MAX_RECORD_CHARACTERS) -> Iterator[str]:
    """Give a file's lines, each ending in a line feed whatever it ended in."""
    encoding = member.options.encoding or _detect(member)
    try:
        reader = io.TextIOWrapper(member.stream, encoding)
    except LookupError as error:
        raise SenseAtlasError(f"'{encoding}' is not an encoding. Try utf-8 or cp1252.") from error
    # One stray byte makes UTF-8 pass for an older encoding. ftfy undoes what that does to the rest.
    mend = str if member.options.encoding or encoding.lower().startswith("utf") else fix_encoding
    number = 0
    try:
        while line := reader.readline(longest + 1):
            number += 1
            if len(line) > longest:
                remedy = f"Break line {number} of {member.name} into paragraphs."
                limits.check_limit("characters or more", len(line), longest, remedy)
            yield mend(line).removeprefix("\ufeff").removesuffix("\x1a")
    except UnicodeError as error:
        raise SenseAtlasError(
            f"{member.name} is not valid {encoding} somewhere after line {number}. Save it as "
            "UTF-8, or name its encoding (--encoding)."
        ) from error
    finally:
        with contextlib.suppress(ValueError):  # the stream is its opener's to close
            reader.detach()


def text_of(member: Member) -> str:
    """Give a file's whole text, for formats that are parsed at once."""
    lines = []
    size = 0
    most = limits.MAX_IN_MEMORY_BYTES
    for line in lines_of(member, most):
        lines.append(line)
        if (size := size + len(line)) > most:
            limits.check_limit("characters or more", size, most, f"Split {member.name}.")
    return "".join(lines)
