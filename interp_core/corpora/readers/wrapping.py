"""Join the lines of hard-wrapped text, and the words that were broken at their ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

import regex

from interp_core.text.languages import detect_language, lemmas_of_known

ENDS_SENTENCE = re.compile(r"[.!?…。！？؟।][\"'”’»)\]]{0,4}$")
_WRAP_WIDTHS = range(25, 161)
_MOST_LINES = 5000
_BROKEN_WORD = regex.compile(r"(\p{L}{1,40})([-‐⸗\x02¬\ufffe]\xad?|\xad)", regex.REVERSE)
_FIRST_WORD = regex.compile(r"\p{L}{1,40}")
_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\u3001-\u303f\uff01-\uff5e]"
_IDEOGRAPHIC = regex.compile(_IDEOGRAPH)
_LETTER_SPACE = regex.compile(f"(?<={_IDEOGRAPH}) +(?={_IDEOGRAPH})")
_CONJUNCTIONS = ("and", "or", "und", "oder", "en", "och", "og")  # "pre- and post-war"


def without_letter_spaces(line: str) -> str:
    """Close up Chinese or Japanese that was set with its characters apart."""
    return str(_LETTER_SPACE.sub("", line))


def _is_full(line: str, following: str, width: int) -> bool:
    """The next word would not have fitted, give or take a proportional font."""
    word = following.split(None, 1)[0]
    room = 1 if _IDEOGRAPHIC.match(word) else 1 + len(word)
    return len(line) + room > 0.85 * width


def _runs_on(following: str) -> bool:
    """Whether a line could not start a sentence. A script without capitals never shows."""
    return following.lstrip()[0].islower() or bool(_IDEOGRAPHIC.match(following))


def wrap_width(lines: list[str]) -> int | None:
    """The width at which the lines were wrapped, if they were."""
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    broken = [pair for pair in pairs if not ENDS_SENTENCE.search(pair[0])]
    if not broken or not any(map(ENDS_SENTENCE.search, lines)):
        return None
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[int(len(lengths) * 0.97)]
    full = [pair for pair in broken if _is_full(*pair, width)]
    runs_on = sum(_runs_on(following) for _, following in full)
    is_wrapped = len(full) >= 0.6 * len(broken) and runs_on > len(full) / 3
    columns = 2 * width if _IDEOGRAPHIC.match(broken[0][1]) else width
    return width if is_wrapped and columns in _WRAP_WIDTHS else None


def _joint(line: str, following: str, lang: str) -> str:
    """`line` with whatever should stand before `following`."""
    if not following or (_IDEOGRAPHIC.match(line[-1]) and _IDEOGRAPHIC.match(following)):
        return line
    broken = _BROKEN_WORD.match(line)
    rest = broken and _FIRST_WORD.match(following)
    if not (broken and rest):
        return line.removesuffix("\xad") if line.endswith("\xad") else f"{line} "
    bare = line[: broken.start(2)]
    if broken[2][-1] in "\xad¬":  # these mark nothing but a break
        return bare
    if rest[0] in _CONJUNCTIONS:
        return f"{bare}- "
    joined = broken[1] + rest[0]
    hyphenated = f"{broken[1]}-{rest[0]}"
    known = lemmas_of_known([broken[1], rest[0], joined, hyphenated], lang)
    has_two_words = len(known) == 2 or (rest[0].istitle() and not broken[1].isupper())
    is_compound = hyphenated in known or (joined not in known and has_two_words)
    return f"{bare}-" if is_compound else bare


def join_lines(lines: Sequence[str]) -> str:
    """Make one paragraph of its printed lines."""
    has_broken_words = any(map(_BROKEN_WORD.match, lines[:-1]))
    lang = detect_language(" ".join(lines)) if has_broken_words else "en"
    return "".join(_joint(line, following, lang) for line, following in pairwise([*lines, ""]))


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
        has_room = len(parts) < _MOST_LINES
        goes_on = following and has_room and (runs_on or _is_full(line, following, width))
        parts.append(_joint(line.strip(), following.strip() if goes_on else "", lang))
        if not goes_on:
            yield number + 1 - len(parts), "".join(parts)
            parts = []
