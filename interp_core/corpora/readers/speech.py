"""Make records of timed stretches of speech, from subtitles or a transcript."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum
from itertools import zip_longest
from statistics import mean

import regex

from interp_core.corpora.readers.tables import fold
from interp_core.corpora.readers.wrapping import ENDS_SENTENCE
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.text.segmentation import UNSPACED, is_wordlike

_LONGEST_PAUSE = 3.0  # seconds; a longer silence ends a sentence
# An utterance's number, a vowel such as AH0, or a tone such as H*.
_CODE = regex.compile(r"\p{L}.*\d{2}|^[A-Z]{1,2}\d$|^!?[HL][-+*%HL!]*$|^\d+$")
_PHONETIC = regex.compile("[ˈˌːʰɐɑɒɜɪʊʌɹɾʁ\u0325\u032f\u0329\u0361]")
_UNSPACED_RUN = regex.compile(f"[{UNSPACED}]{{5}}")
_SHORTEST_MEAN_WORD = 1.8  # letters; sounds are shorter
_USES_OF_A_LABEL = 4
_MOST_LABELS = 60
_MOST_WORDS = 50  # speech without punctuation must end somewhere


@dataclass(frozen=True)
class Stretch:
    """What was said from one time to another, in seconds."""

    start: float
    end: float
    text: str
    speaker: str = ""
    tier: str = ""

    def as_passage(self, text: str) -> Passage:
        """A record that begins with this stretch."""
        time = str(timedelta(seconds=int(self.start)))
        fields = {"time": time, "speaker": self.speaker, "tier": self.tier}
        filled = {column: value for column, value in fields.items() if value}
        return Passage(" ".join(text.split()), fields=filled)


def sentences_of(stretches: Iterable[Stretch]) -> Iterator[Passage]:
    """Join stretches until a sentence ends, the speaker changes, or there is a silence."""
    spoken = [stretch for stretch in stretches if stretch.text.strip()]
    held: list[Stretch] = []
    for stretch, following in zip_longest(spoken, spoken[1:]):
        held.append(stretch)
        text = " ".join(each.text for each in held).strip()
        goes_on = (
            following
            and following.speaker in ("", held[0].speaker)
            and following.start - stretch.end <= _LONGEST_PAUSE
        )
        if not goes_on or ENDS_SENTENCE.search(text) or len(text.split()) >= _MOST_WORDS:
            yield held[0].as_passage(text)
            held = []


class Content(IntEnum):
    """What a tier of a transcript holds. The highest is read."""

    OTHER = 0
    """Nothing, or numbers, labels or sounds."""
    WORDS = 1
    UTTERANCES = 2


def content_of(values: Iterable[str]) -> Content:
    """Tell speech from what else a tier may hold. Its name would say little."""
    filled = [value.strip() for value in values if is_wordlike(value)]
    tokens = [token for value in filled for token in value.split()]
    if not tokens or sum(bool(_CODE.search(token)) for token in tokens) > len(tokens) / 2:
        return Content.OTHER
    if sum(bool(_PHONETIC.search(token)) for token in tokens) > len(tokens) / 3:
        return Content.OTHER
    is_running = len(tokens) > len(filled) or any(map(_UNSPACED_RUN.search, filled))
    is_latin = all(token.isascii() for token in tokens)
    if is_latin and mean(map(len, tokens)) < _SHORTEST_MEAN_WORD:
        return Content.OTHER
    if is_running:
        return Content.UTTERANCES
    are_labels = (
        len(set(filled)) < len(filled) / _USES_OF_A_LABEL and len(set(filled)) < _MOST_LABELS
    )
    return Content.OTHER if are_labels else Content.WORDS


def tiers_to_read(contents: Mapping[str, Content], named: str | None, file: str) -> list[str]:
    """Choose the tiers with the most speech, or those that the user names."""
    if named:
        chosen = [
            tier for tier in contents if fold(named) in (fold(tier), fold(tier.split("@")[0]))
        ]
    else:
        best = max([Content.WORDS, *contents.values()])
        chosen = [tier for tier, content in contents.items() if content == best]
    if not chosen:
        lack = f"no tier '{named}'" if named else "no tier that looks like speech"
        others = ", ".join(contents) or "all are empty"
        raise SenseAtlasError(f"{file} has {lack}. Name one (--text-column): {others}.")
    return chosen
