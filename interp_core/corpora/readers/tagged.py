"""Place tagged words in their text, for the formats that give a word at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from interp_core.foundations.passages import Token

_LEMMA_NAMES = ("lemma", "baseform", "lempos", "hw")
_TAG_NAMES = ("upos", "pos", "tag", "xpos", "msd")
_SUFFIX = re.compile(r"(?<=.)-[a-z]$")  # of Sketch Engine's lempos, such as bank-n
_UNSTATED = ("_", "|", "<unknown>")
_MOST_BETWEEN = 200  # characters of text between two tagged words
_LEAST_SHARE = 0.4  # of the words begin as their lemmas do, in any language
Tagged = tuple[str, str, str]
"""A word, its lemma and its tag. The last two may be empty."""


def placed(words: Iterable[Tagged], text: str) -> tuple[Token, ...]:
    """Find each word in the text that was made of them."""
    tokens = []
    end = 0
    for form, lemma, tag in words:
        start = text.find(form, end, end + len(form) + _MOST_BETWEEN)
        if start < 0:  # a bracket or a quotation mark, which is spelled otherwise there
            continue
        end = start + len(form)
        if lemma or tag:
            tokens.append(Token(start, end, lemma, tag))
    return tuple(tokens)


def _guessed(rows: Sequence[Sequence[str]]) -> tuple[int | None, int | None]:
    """A lemma mostly begins as its word does. A tag does not, and has capitals."""
    words, *others = zip_longest(*rows, fillvalue="")
    lemmas = []
    tags = []
    for number, cells in enumerate(others, 1):
        pairs = [(word.lower(), cell.lower()) for word, cell in zip(words, cells, strict=True)]
        if sum(word[:2] == cell[:2] for word, cell in pairs) > _LEAST_SHARE * len(pairs):
            is_only_the_word = all(word == cell for word, cell in pairs)
            lemmas.append((is_only_the_word, number))
        elif sum(cell[:1].isupper() for cell in cells) > len(cells) / 2:
            tags.append(number)
    return min(lemmas)[1] if lemmas else None, min(tags, default=None)


def columns_of(rows: Sequence[Sequence[str]], names: Sequence[str]) -> list[int | None]:
    """Tell which columns hold the word, the lemma and the tag: by name, or else by content."""
    if "word" not in names:
        of_words = [row for row in rows if row[0][:1].isalpha()]
        return [0, *_guessed(of_words)] if of_words else [0, None, None]
    wanted = (("word",), _LEMMA_NAMES, _TAG_NAMES)
    return [next((names.index(each) for each in own if each in names), None) for own in wanted]


def tagged(cells: Sequence[str], columns: Sequence[int | None]) -> Tagged:
    """Read one line. Korp gives a set of lemmas, as |first|second|."""

    def stated() -> Iterator[str]:
        for column in columns[1:]:
            cell = cells[column] if column is not None and column < len(cells) else ""
            yield "" if cell in _UNSTATED else cell.strip("|").partition("|")[0]

    lemma, tag = stated()
    return cells[: (columns[0] or 0) + 1][-1], _SUFFIX.sub("", lemma), tag
