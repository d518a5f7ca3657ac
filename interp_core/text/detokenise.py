"""Join the tokens of a tokenised corpus into ordinary text."""

import re
from collections.abc import Iterable

from interp_core.foundations.passages import Span

_SPELLINGS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}
_CLOSERS = re.compile(r"[,.;:!?)\]}%”’]+|''|'|-RRB-|['’](s|re|ve|ll|d|m)|n['’]t", re.IGNORECASE)
_OPENERS = frozenset({"(", "[", "{", "$", "``", "`", "“", "‘", "-LRB-"})
_CLITICS = frozenset({"s", "t", "re", "ve", "ll", "d", "m"})


def detokenise(tokens: Iterable[str]) -> tuple[str, list[Span]]:
    """The text, and where each token went."""
    parts = []
    size = 0
    previous = ""
    spans = []
    glue_next = True
    in_quote = False
    for token in tokens:
        opens = token in _OPENERS
        closes = bool(_CLOSERS.fullmatch(token)) or (previous == "’" and token in _CLITICS)
        if token == '"':
            opens = not in_quote
            closes = in_quote
            in_quote = not in_quote
        gap = "" if glue_next or closes else " "
        spelling = _SPELLINGS.get(token, token)
        parts += [gap, spelling]
        size += len(gap) + len(spelling)
        spans.append((size - len(spelling), size))
        glue_next = opens
        previous = token
    return "".join(parts), spans
