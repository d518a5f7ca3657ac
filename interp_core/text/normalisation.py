"""Tidy a text for a tokenizer while remembering where each character came from.

Tokenizers report drifting offsets for decomposed accents and control characters, and
they split a composed and a decomposed spelling differently.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from interp_core.foundations.passages import Span
from interp_core.text.escapes import ESCAPE, meaning_of

# \X alone counts back through a whole run of flags for each of them.
GRAPHEME = regex.compile(r"\p{Regional_Indicator}{1,2}|\X")
_BLANK = regex.compile(r"[\p{Cc}\p{Cs}\p{Z}\u200b]")
# The two joiners are spelling in Persian and Indic scripts, so they stay.
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])[\p{Cf}\ufe0e\ufe0f]")


@dataclass(frozen=True)
class TidyText:
    """A text as `plain` leaves it, with the way back to the original."""

    text: str
    origins: list[Span] | None
    """For each character, the grapheme of the original that it came from. None: unchanged."""

    def span(self, start: int, end: int) -> Span:
        """Carry a span of the original text over to the tidy one."""
        if self.origins is None:
            return start, end
        return (
            bisect_right(self.origins, start, key=lambda origin: origin[1]),
            bisect_left(self.origins, end, key=lambda origin: origin[0]),
        )

    def original_span(self, start: int, end: int) -> Span:
        """Carry a span of the tidy text back to the original."""
        if self.origins is None:
            return start, end
        return self.origins[start][0], self.origins[end - 1][1]


def plain(text: str) -> str:
    """Bring text to NFKC, with controls as spaces and invisible characters gone."""
    if text.isascii() and text.isprintable():
        return text
    if not text.isprintable() or "\ufe0e" in text or "\ufe0f" in text:
        text = _INVISIBLE.sub("", _BLANK.sub(" ", text))
    return unicodedata.normalize("NFKC", text).replace("\u2019", "'").replace("\u2018", "'")


def _units(text: str) -> Iterator[tuple[str, Span]]:
    """Give each grapheme, and what each escape stands for, with its place."""
    done = 0
    for escape in (*ESCAPE.finditer(text), None):
        stretch_end = escape.start() if escape else len(text)
        for grapheme in GRAPHEME.finditer(text, done, stretch_end):
            yield grapheme[0], grapheme.span()
        if escape:
            yield meaning_of(escape), escape.span()
            done = escape.end()


def tidy(text: str) -> TidyText:
    """Make a text plain and undo its escapes, and remember where each character came from."""
    if plain(text) == text and not ESCAPE.search(text):
        return TidyText(text, None)
    parts: list[str] = []
    origins: list[Span] = []
    for unit, span in _units(text):
        parts.append(plain(unit))
        origins += [span] * len(parts[-1])
    return TidyText("".join(parts), origins)


def as_prose(text: str) -> str:
    """Put a sentence in the form that a model knows best, with the same offsets.

    A model takes a last word with no full stop for punctuation, and misreads a line of capitals.
    """
    calm = text.capitalize()
    text = calm if text.isupper() and " " in text and len(calm) == len(text) else text
    return text if unicodedata.category(text.rstrip()[-1:] or ".").startswith("P") else f"{text}."
