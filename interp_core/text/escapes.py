"""Undo the escapes that exports leave in text: `&amp;` in tweets, `_x000D_` from Excel."""

import html
import re
from bisect import bisect_right
from dataclasses import replace

from interp_core.foundations.passages import Passage

ESCAPE = re.compile(r"&(?:amp;){0,3}(#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[a-zA-Z]{2,8});|_x00(0[9AD])_")


def meaning_of(match: re.Match[str]) -> str:
    """The text that an escape stands for."""
    if match[2]:
        return "" if match.string.startswith("\n", match.end()) else " "
    character = html.unescape(f"&{match[1]};")
    return character if len(character) == 1 else match[0].replace("&amp;", "&")


def unescaped(passage: Passage) -> Passage:
    """The passage without its escapes. The targets move with their words."""
    if "&" not in passage.text and "_x00" not in passage.text:
        return passage
    ends = [0]
    shifts = [0]
    for match in ESCAPE.finditer(passage.text):
        ends.append(match.end())
        shifts.append(shifts[-1] + len(match[0]) - len(meaning_of(match)))

    def moved(offset: int) -> int:
        return offset - shifts[bisect_right(ends, offset) - 1]

    text = ESCAPE.sub(meaning_of, passage.text)
    spans = ((t, moved(t.start), moved(t.end)) for t in passage.targets or ())
    targets = tuple(replace(t, start=a, end=b) for t, a, b in spans if a < b <= len(text))
    tokens = tuple(t._replace(start=moved(t.start), end=moved(t.end)) for t in passage.tokens)
    has_targets = passage.targets is not None
    return replace(passage, text=text, targets=targets if has_targets else None, tokens=tokens)
