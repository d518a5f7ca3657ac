"""Changes to a dictionary's entries, whatever its format."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from interp_core.senses.inventory import ListedSense

Item = TypeVar("Item")
# How dictionaries in the commonest languages of lexicography begin each label.
_POS_LABELS = {
    "adv": r"adv|bijw|нареч",
    "adj": r"adj|adje[ct]|agg|a\b|прил",
    "verb": r"v(?:b|t|i|tr|erb\w*)?\b|ww\b|глаг|гл\b",
    "noun": r"n[mfn]?\b|noun|nom(?:e|en|bre)?\b|s[mf]?\b|su[b]?st|sost|zn\b|сущ",
}


@dataclass(frozen=True)
class Mending:
    """Changes to one entry. Senses are numbered from 0 as listed, and added ones come after."""

    added: tuple[ListedSense, ...] = ()
    removed: tuple[int, ...] = ()
    orders: tuple[tuple[int, ...], ...] = ()
    """The senses of each take one another's places, so that they stand in its order."""
    notes: Mapping[int, str] = field(default_factory=dict)

    def in_order(self, count: int) -> list[int]:
        """For each of so many places, give the sense that is to stand there."""
        numbers = list(range(count))
        for order in self.orders:
            following = iter([number for number in order if number in numbers])
            numbers = [next(following) if number in order else number for number in numbers]
        return numbers

    def arranged(self, senses: Sequence[Item]) -> list[Item]:
        """Apply the order and the removals to anything that stands for the senses."""
        return [
            senses[number] for number in self.in_order(len(senses)) if number not in self.removed
        ]


def pos_meant(label: str) -> str | None:
    """Say which part of speech a dictionary means by a label, such as "n." or "Verbo"."""
    return next((pos for pos, start in _POS_LABELS.items() if re.match(start, label.lower())), None)


def own_labels(senses: Iterable[ListedSense]) -> dict[str | None, str]:
    """Find the commonest label that some senses have for each part of speech."""
    labels = Counter(sense.pos for sense in senses if sense.pos).most_common()
    return {pos_meant(label): label for label, _ in reversed(labels) if pos_meant(label)}


def last_like(sense: ListedSense, listed: Sequence[ListedSense]) -> int:
    """Find the sense that a new one follows: the last with its part of speech, or else the last."""
    alike = [place for place, other in enumerate(listed) if other.pos == sense.pos]
    return alike[-1] if alike else len(listed) - 1
