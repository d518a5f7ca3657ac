"""Web and e-mail addresses, whose parts are no words and whose stops end no sentence."""

import regex

from interp_core.foundations.passages import Span

_INSIDE = r"[^\s<>\"\p{Han}\p{Hiragana}\p{Katakana}、。，]"
_WEB = rf"\b(?:[a-zA-Z]{{2,6}}://|www\.){_INSIDE}*[\w/=#]"
_EMAIL = r"(?<![\w.+-])[a-zA-Z0-9][\w.+-]{0,63}@[\w-]{1,63}(?:\.[a-zA-Z0-9-]{1,63})+"
_ADDRESS = regex.compile(f"{_WEB}|{_EMAIL}")


def address_spans(text: str) -> list[Span]:
    """Find the addresses in a text."""
    if "://" not in text and "@" not in text and "www." not in text:
        return []
    return [match.span() for match in _ADDRESS.finditer(text)]


def masked(text: str) -> str:
    """Write each address as one long word, with the same offsets."""
    parts = []
    done = 0
    for start, end in address_spans(text):
        parts += [text[done:start], "X" * (end - start)]
        done = end
    return "".join([*parts, text[done:]])
