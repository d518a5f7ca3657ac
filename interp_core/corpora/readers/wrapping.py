"""Join the lines of hard-wrapped text, and the words that were broken at their ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

import regex

from interp_core.text.languages import detect_language, lemmas_of_known

ENDS_SENTENCE = re.compile(r"[.!?…。！？؟।][\"'”’»)\]]{0,4}$")
_WRAP_WIDTHS = range(25, 161)
_MOST_LINES = 5000
_BROKEN_WORD = regex.compile(r"(\p{L}{1,40})([-‐\xad\x02¬\ufffe])", regex.REVERSE)
_FIRST_WORD = regex.compile(r"\p{L}{1,40}")
_CONJUNCTIONS = ("and", "or", "und", "oder", "en", "och", "og")  # "pre- and post-war"


def _is_full(line: str, following: str, width: int) -> bool:
    """The next word would not have fitted, give or take a proportional font."""
    return len(line) + 1 + len(following.split(None, 1)[0]) > 0.85 * width


def wrap_width(lines: list[str]) -> int | None:
    """The width at which the lines were wrapped, if they were."""
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    broken = [pair for pair in pairs if not ENDS_SENTENCE.search(pair[0])]
    if not broken or not any(map(ENDS_SENTENCE.search, lines)):
        return None
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[int(len(lengths) * 0.97)]
    full = [pair for pair in broken if _is_full(*pair, width)]
    runs_on = sum(following.lstrip()[0].islower() for _, following in full)
    is_wrapped = len(full) >= 0.6 * len(broken) and runs_on > len(full) / 3
    return width if is_wrapped and width in _WRAP_WIDTHS else None


def _joint(line: str, following: str, lang: str) -> str:
    """`line` with whatever should stand before `following`."""
    broken = _BROKEN_WORD.match(line)
    rest = broken and _FIRST_WORD.match(following)
    if not (broken and rest) or rest[0] in _CONJUNCTIONS:
        return f"{line} " if following else line
    joined = broken[1] + rest[0]
    hyphenated = f"{broken[1]}-{rest[0]}"
    known = lemmas_of_known([broken[1], rest[0], joined, hyphenated], lang)
    has_two_words = len(known) == 2 or (rest[0].istitle() and not broken[1].isupper())
    is_compound = hyphenated in known or (joined not in known and has_two_words)
    keeps_hyphen = is_compound and broken[2] != "\xad"
    return f"{line[:-1]}-" if keeps_hyphen else line[:-1]


def paragraphs(
    lines: Iterable[str], width: int, sample: Sequence[str]
) -> Iterator[tuple[int, str]]:
    """Join wrapped lines, and give each paragraph with the number of its first line."""
    lang = detect_language(" ".join(sample))
    parts = list[str]()
    for number, (line, following) in enumerate(pairwise(chain(lines, [""]))):
        if not line:
            continue
        runs_on = following.lstrip()[:1].islower() and not ENDS_SENTENCE.search(line)
        goes_on = (
            following and (runs_on or _is_full(line, following, width)) and len(parts) < _MOST_LINES
        )
        parts.append(_joint(line.strip(), following.strip() if goes_on else "", lang))
        if not goes_on:
            yield number + 1 - len(parts), "".join(parts)
            parts = []
