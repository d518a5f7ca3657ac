"""Lists of words: one a line, or with their counts, as concordancers export them."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from interp_core.corpora.readers.documents import read_lines
from interp_core.corpora.readers.headers import TITLE_ROWS
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import SenseAtlasError

_NUMBER = re.compile(r"[-+]?\d[\d.,]*(e[-+]?\d+)?%?")
_HEADING = re.compile(r"(?i)words?|lemmas?|headwords?|items?|types?|features?|terms?")
_TITLE = re.compile(r"(?i)words|lemmas?|.*:")
_PART_OF_SPEECH = re.compile(r"(?<=\w)(_(nn?|vb?|jj|adj|adv|noun|verb)|[-.][nvjar])$", re.I)


def _cells(lines: Sequence[str]) -> list[list[str]]:
    """Cut the lines at the separator that most of them have."""
    for separator in "\t;,|":
        if 2 * sum(separator in line for line in lines) > len(lines):
            rows = (next(csv.reader([line], delimiter=separator)) for line in lines)
            return [[cell.strip() for cell in row] for row in rows]
    counted = [re.fullmatch(r"(\d+) +(.+)|(.+?) +(\d+)", line.strip()) for line in lines]
    if len(lines) > 1 and all(counted):
        return [list(filter(None, match.groups())) for match in counted if match]
    return [[line] for line in lines]


def _column_of_words(rows: Sequence[Sequence[str]]) -> list[str] | None:
    """The words of a table that names their column or counts them; None for any other list."""
    for number, row in enumerate(rows[:TITLE_ROWS]):
        named = [place for place, cell in enumerate(row) if _HEADING.fullmatch(cell)]
        if named and len(list(filter(None, row))) > 1 and not any(map(_NUMBER.fullmatch, row)):
            return ["".join(below[named[0] : named[0] + 1]) for below in rows[number + 1 :]]
    counted = [row for row in rows if len(row) > 1 and any(map(_NUMBER.fullmatch, row))]
    if 2 * len(counted) <= len(rows):
        return None
    return [
        next((cell for cell in row if cell and not _NUMBER.fullmatch(cell)), "") for row in counted
    ]


def read_word_list(path: Path, encoding: str | None = None) -> list[str]:
    """Read words. Counts, comments, headings and a suffix such as _nn are no part of them."""
    lines = [
        line for line in read_lines(path, ReadOptions(encoding=encoding)) if line.strip(',;\t" `')
    ]
    lines = [line for line in lines if not re.match(r"#( |.*[:=])|sep=.$", line)]
    words = _column_of_words(_cells(lines))
    if words is None:
        words = [line.strip(',;\t" ') for line in lines]
        words = words[1:] if words[1:] and _TITLE.fullmatch(words[0]) else words
    words = list(filter(None, words))
    if not words:
        raise SenseAtlasError(f"{path.name} is empty. Write one word or phrase a line.")
    if all(map(_PART_OF_SPEECH.search, words)):
        return list(dict.fromkeys(_PART_OF_SPEECH.sub("", word) for word in words))
    return words
