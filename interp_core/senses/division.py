"""A word's uses, divided into senses that have their cards."""

from dataclasses import dataclass

import numpy as np

OTHER_USES = "other uses"
SET_ASIDE = "set aside"
ASIDE = -1
"""Stands for the sense of a use that has none."""
USER = "user"
MODEL = "model"
FIRM_FROM = 0.8
WEAK_BELOW = 0.6


def firmness_in_words(firmness: float | None) -> str | None:
    """Say how well a sense comes back when the uses are resampled."""
    if firmness is None:
        return None
    if firmness < WEAK_BELOW:
        return "weak"
    return "firm" if firmness >= FIRM_FROM else "fairly firm"


@dataclass(frozen=True)
class Pattern:
    """A way of using the word within one sense, such as "central bank"."""

    id: int
    label: str
    size: int


@dataclass(frozen=True, kw_only=True)
class Sense:
    """A group of uses with one meaning, and all that its card says."""

    id: int
    label: str
    size: int
    typical: tuple[int, ...]
    """The rows of short, whole, typical uses."""
    collocates: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    supersense: str | None = None
    wordnet_key: str | None = None
    """The WordNet sense that is true of most of its uses, if one is."""
    gloss: str | None = None
    is_name: bool = False
    phrase: str | None = None
    """The fixed phrase that all its uses belong to, if that has a meaning of its own."""
    firmness: float | None = None
    """From 0 to 1: how nearly it comes back when the uses are resampled. None for the user's."""
    definition: str | None = None
    """The user's own."""
    saved_id: int | None = None
    named_by: str = MODEL
    is_new: bool = False
    """It fits none of the saved senses."""

    @property
    def is_phrase(self) -> bool:
        """Whether it is a fixed phrase's sense, and not the bare word's."""
        return self.phrase is not None


@dataclass(frozen=True)
class Division:
    """The senses, and for each use its place among them."""

    senses: tuple[Sense, ...]
    assignment: tuple[int, ...]
    """Each use's sense, or `ASIDE`."""
    patterns: tuple[int, ...]
    """Each use's pattern within its sense."""
    between: tuple[int, ...]
    """For a use that lies between its sense and another, that other; else -1."""
    decided: tuple[int, ...] = ()
    """The rows that the user has placed."""
    starred: tuple[int, ...] = ()
    uncovered: tuple[float, ...] = ()
    """Each use's chance of having none of the saved senses."""
    saved_as: str | None = None
    """The name of the saved senses that these are; None for the model's own."""

    @property
    def whose(self) -> str:
        """Say whose senses these are, for an output's record."""
        return f"the user's, saved as '{self.saved_as}'" if self.saved_as else "the model's"

    def label_of(self, sense: int) -> str:
        """The title of a sense, or of `ASIDE`."""
        return SET_ASIDE if sense == ASIDE else self.senses[sense].label

    def rows_of(self, sense: int) -> list[int]:
        """The uses that a sense holds."""
        return list(np.flatnonzero(np.equal(self.assignment, sense)).tolist())

    def cells(self, sense: int, *, is_decided: bool, is_starred: bool = False) -> dict[str, object]:
        """What a table says of a use with this sense: enough to read it back as it went out."""
        card = None if sense == ASIDE else self.senses[sense]
        named_by = card.named_by if card else None
        definition = card.definition if card else None
        return {
            "sense": self.label_of(sense),
            "decided by": USER if is_decided else MODEL,
            "named by": named_by,
            "definition": definition,
            "starred": "yes" if is_starred else "no",
        }

    def cells_by_row(self) -> list[dict[str, object]]:
        """The `cells` of each use."""
        decided = set(self.decided)
        return [
            self.cells(sense, is_decided=row in decided, is_starred=row in self.starred)
            for row, sense in enumerate(self.assignment)
        ]
