"""The phrases and words that set some uses of a word apart from its others."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass

import regex

from interp_core.foundations.use import Use
from interp_core.text.resources import capitalises_nouns, has_wordnet
from interp_core.text.segmentation import UNSPACED, word_spans
from interp_core.text.spelling import lower

_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+(?:['’-]\p{{L}}+)*|\S", regex.VERSION1)
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_KANA_PARTICLE = regex.compile(r"\p{Hiragana}{1,3}")
_GOVERNED = frozenset("on in at for with up down out off over into against about".split())
# The usual list of English function words lacks these.
_EMPTY_WORDS = frozenset(
    "would could said says one also may shall upon unto thou thy thee ye hath like even much "
    "many us mr mrs yet must might every get got two it's i'm that's he's there's".split()
)
_LINKS = frozenset({"of", "in", "to", "and"})  # "bank of england"
_REACH = 10  # words on either side
_REACH_IN_LETTERS = 200
# How well each kind of collocate reads on a card.
_PHRASE = 3.0  # "central bank"
_WEAK_PHRASE = 0.8  # "bank on"
_WORD_NEARBY = 0.6  # "loan"
_SHOWN = 6
_PATTERN_SHARE = 0.2  # of a pattern's uses must have its name
_MOST_PHRASES = 40
_FEWEST_USES = 3  # of a collocate. Two are chance, unless there are only a few uses
_FEW_USES = 10


@dataclass(frozen=True)
class Collocates:
    """The company that each use keeps."""

    of_use: list[dict[str, float]]
    """For each use, its collocates, with a weight for how well each would read."""
    totals: Counter[str]

    @classmethod
    def of(cls, uses: Sequence[Use], lang: str, little_words: Set[str]) -> "Collocates":
        """Read the words around each use. `little_words` are no collocates on their own."""
        empty = little_words | (_EMPTY_WORDS if has_wordnet(lang) else frozenset())
        found = [_collocates(use, lang, empty) for use in uses]
        return cls(found, Counter(name for each in found for name in each))

    def distinctive(self, rows: Sequence[int]) -> list[str]:
        """List those that are common in these uses and rare in the others, the best first."""
        weights = {name: weight for row in rows for name, weight in self.of_use[row].items()}
        counts = self._counts(rows)
        others = len(self.of_use) - len(rows)

        def score(name: str) -> float:
            inside = counts[name] / len(rows)
            # The added counts keep a word that is met once or twice from looking special.
            outside = (self.totals[name] - counts[name] + 0.5) / (others + 50)
            trust = (counts[name] - 0.9) / counts[name]
            return weights[name] * trust * inside * math.log(inside / outside)

        fewest = 2 if len(rows) <= _FEW_USES else _FEWEST_USES
        recurring = (name for name, count in counts.items() if count >= fewest)
        chosen: list[str] = []
        for name in sorted(recurring, key=lambda name: (-score(name), name)):
            if len(chosen) == _SHOWN or score(name) <= 0:
                break
            if not any(_says_the_same(name, other) for other in chosen):
                chosen.append(name)
        return chosen

    def pattern_name(self, rows: Sequence[int]) -> str | None:
        """Find the best phrase, or else word, that enough of these uses have."""
        return next((name for name in self.distinctive(rows) if self.can_name(name, rows)), None)

    def can_name(self, name: str, rows: Sequence[int]) -> bool:
        """Whether enough of these uses have a collocate for a pattern to be named after it."""
        count = sum(name in self.of_use[row] for row in rows)
        return count >= max(2, _PATTERN_SHARE * len(rows))

    def phrases(self) -> dict[str, list[int]]:
        """List the commonest readable phrases, with the uses that have each."""
        rows_of = defaultdict(list)
        for row, collocates in enumerate(self.of_use):
            for name, weight in collocates.items():
                if weight == _PHRASE:
                    rows_of[name].append(row)
        ranked = sorted(rows_of, key=lambda name: -len(rows_of[name]))[:_MOST_PHRASES]
        return {name: rows_of[name] for name in ranked if len(rows_of[name]) >= _FEWEST_USES}

    def _counts(self, rows: Sequence[int]) -> Counter[str]:
        return Counter(name for row in rows for name in self.of_use[row])


def _says_the_same(first: str, second: str) -> bool:
    """A word and a phrase with it do, and so do "hot shot" and "hot shots"."""
    short, long = sorted((first, second), key=len)
    return short in long.split() or (long.startswith(short) and len(long) - len(short) <= 2)


def _tokens(text: str, lang: str) -> list[str]:
    if _UNSPACED.search(text):
        return [text[start:end] for start, end in word_spans(text, lang)]
    return [str(token) for token in _WORD.findall(text)]


def _is_full(token: str, empty: Set[str]) -> bool:
    """Whether a token is a word with a meaning of its own."""
    is_long = len(token) > 2 or bool(_UNSPACED.match(token))
    is_particle = token.lower() in empty or _KANA_PARTICLE.fullmatch(token)
    return token[0].isalpha() and is_long and not is_particle


def _phrases(
    word: str, near: list[str], order: int, empty: Set[str], lang: str
) -> dict[str, float]:
    """The phrases with the words on one side. `near` runs outwards; `order` is -1 on the left."""
    if near[:1] == ["-"]:
        near = near[1:]
    if not near or not near[0][0].isalpha():
        return {}
    joint = "" if _UNSPACED.search(word) else " "
    pair = joint.join([word, near[0]][::order])
    if _is_full(near[0], empty):
        return {pair: _PHRASE}
    found = {}
    if has_wordnet(lang) and near[0] in _GOVERNED:  # elsewhere it might be an article
        found[pair] = _WEAK_PHRASE
    is_english_link = order == 1 and near[0] in _LINKS
    # Where English has a compound, Spanish has "rueda de prensa".
    is_linked = is_english_link or not has_wordnet(lang)
    if is_linked and near[1:] and _is_full(near[1], empty):
        found[joint.join([word, *near[:2]][::order])] = _PHRASE
    return found


def _collocates(use: Use, lang: str, empty: Set[str]) -> dict[str, float]:
    def spelled(text: str) -> str:
        return text if capitalises_nouns(lang) else lower(text, lang)

    word = " ".join(spelled(use.word).split())
    left = use.text[max(0, use.start - _REACH_IN_LETTERS) : use.start]
    right = use.text[use.end : use.end + _REACH_IN_LETTERS]
    before = _tokens(spelled(left), lang)[-_REACH:]
    after = _tokens(spelled(right), lang)[:_REACH]
    nearby = (token for token in before + after if token != word and _is_full(token, empty))
    found = dict.fromkeys(nearby, _WORD_NEARBY)
    return (
        found
        | _phrases(word, after, 1, empty, lang)
        | _phrases(word, before[::-1], -1, empty, lang)
    )
