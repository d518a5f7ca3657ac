"""JSON Lines; or, as people also save them, an array, indented objects or a wrapping object."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import lines_of
from interp_core.corpora.readers.tables import TEXT_NAMES, Row, fold
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError

_NEXT_VALUE = re.compile(r"\S")
_DEEPEST_WRAPPING = 3


def _invalid(name: str, line: int, error: Exception) -> SenseAtlasError:
    return SenseAtlasError(
        f"Line {line} of {name} is not valid JSON ({getattr(error, 'msg', 'nested too deeply')}). "
        'Write one object a line, such as {"text": "…"}.'
    )


def _whole_document(lines: Iterable[str], name: str) -> list[Any]:
    parts = []
    size = 0
    for line in lines:
        parts.append(line)
        if (size := size + len(line)) > limits.MAX_IN_MEMORY_BYTES:
            remedy = f"Save {name} with one object a line."
            limits.check_limit("characters or more", size, limits.MAX_IN_MEMORY_BYTES, remedy)
    text = "".join(parts)
    values = []
    position = 0
    try:
        while found := _NEXT_VALUE.search(text, position):
            value, position = json.JSONDecoder().raw_decode(text, found.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        raise _invalid(name, getattr(error, "lineno", 1), error) from error
    return values


def _values(lines: Iterable[str], name: str) -> Iterator[tuple[int, Any]]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for count, (number, line) in enumerate(numbered):
        try:
            yield number, json.loads(line)
        except (ValueError, RecursionError) as error:
            if count or not (
                line.lstrip().startswith("[") or line.rstrip().endswith(("{", "[", ","))
            ):
                raise _invalid(name, number, error) from error
            rest = chain([line], (later for _, later in numbered))
            yield from ((number, value) for value in _whole_document(rest, name))


def _wrapped_lists(value: Any, column: str | None, depth: int = 0) -> Iterator[list[Any]]:
    """The lists of records in an object that has no text of its own."""
    names = {fold(column)} if column else TEXT_NAMES
    if isinstance(value, list) and value and all(isinstance(item, dict | str) for item in value):
        yield value
    elif isinstance(value, dict) and depth < _DEEPEST_WRAPPING:
        is_record = "targets" in value or any(
            fold(k) in names and isinstance(v, str) for k, v in value.items()
        )
        for inner in () if is_record else value.values():
            yield from _wrapped_lists(inner, column, depth + 1)


def rows_in(lines: Iterable[str], member: Member) -> Iterator[Row]:
    """Give the objects in some lines of JSON, as rows."""
    values = _values(lines, member.name)
    first = list(islice(values, 2))
    if len(first) == 1 and isinstance(only := first[0][1], dict):
        lists = list(_wrapped_lists(only, member.options.text_column))
        if largest := max(lists, key=lambda items: len(str(items)), default=None):
            # Lists of the same kind of record, such as train and test, all count.
            shape = set(largest[0]) if isinstance(largest[0], dict) else None
            alike = (
                s for s in lists if s is largest or (isinstance(s[0], dict) and set(s[0]) == shape)
            )
            first = [(first[0][0], list(chain.from_iterable(alike)))]
    for count, (number, value) in enumerate(chain(first, values)):
        for item in value if isinstance(value, list) and not count else [value]:
            if not isinstance(item, dict | str):
                raise SenseAtlasError(
                    f"Line {number} of {member.name} is not an object. Write each record as "
                    '{"text": "…"}.'
                )
            yield item if isinstance(item, dict) else {"text": item}


def read(member: Member) -> Iterator[Row]:
    """Give the file's objects, as rows."""
    return rows_in(lines_of(member, limits.MAX_IN_MEMORY_BYTES), member)
