"""Changes to a dictionary's entries, whatever its format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from interp_core.senses.inventory import ListedSense

Item = TypeVar("Item")


@dataclass(frozen=True)
class Mending:
    """Changes to one entry. Senses are numbered from 0 as listed, and added ones come after."""

    added: tuple[ListedSense, ...] = ()
    removed: tuple[int, ...] = ()
    orders: tuple[tuple[int, ...], ...] = ()
    """The senses of each take one another's places, so that they stand in its order."""

    def arranged(self, senses: Sequence[Item]) -> list[Item]:
        """Apply the order and the removals to anything that stands for the senses."""
        numbers = list(range(len(senses)))
        for order in self.orders:
            following = iter([number for number in order if number in numbers])
            numbers = [next(following) if number in order else number for number in numbers]
        return [senses[number] for number in numbers if number not in self.removed]

    def adding(self, sense: ListedSense) -> "Mending":
        """The same changes, and one more sense."""
        return replace(self, added=(*self.added, sense))


Entries = Mapping[str, Sequence[ListedSense]]
"""The senses of each headword, in order. Homonyms are one headword, as they share their uses."""
