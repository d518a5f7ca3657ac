"""Rank words by how divided their uses are."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from interp_core.foundations.wording import percent
from interp_core.tasks.dictionary.survey import Surveyed


@dataclass(frozen=True)
class SenseShare:
    """One of a word's senses, with its share of the uses and that share's 95% interval."""

    label: str
    gloss: str | None
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class VocabularyWord:
    """How a word's uses divide."""

    word: str
    total: int
    effective_senses: float | None
    """So many senses of equal size would be as divided: e to the entropy of the shares."""
    senses: tuple[SenseShare, ...]
    whose_senses: str
    note: str | None

    @classmethod
    def of(cls, found: Surveyed) -> "VocabularyWord":
        """Sum up a word's senses."""
        pairs = zip(found.division.senses, found.shares(), strict=True)
        senses = [SenseShare(s.label, s.definition, **vars(share)) for s, share in pairs]
        senses.sort(key=lambda sense: -sense.share)
        entropy = -sum(sense.share * math.log(sense.share) for sense in senses if sense.share)
        effective = round(math.exp(entropy), 2) if senses else None
        whose = found.division.whose
        return cls(found.word, found.tally.total, effective, tuple(senses), whose, found.note)

    def to_row(self) -> dict[str, object]:
        """Its row in a table."""
        senses = "; ".join(f"{sense.label} {percent(sense.share)}" for sense in self.senses)
        return {
            "word": self.word,
            "total": self.total,
            "effective senses": self.effective_senses,
            "senses": senses or self.note,
        }


def most_divided_first(words: Iterable[VocabularyWord]) -> list[VocabularyWord]:
    """Rank the words. Of equals, the commoner comes first."""
    return sorted(words, key=lambda each: (-(each.effective_senses or 0), -each.total, each.word))
