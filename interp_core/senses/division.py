"""A word's uses, divided into senses that have their cards."""

from dataclasses import dataclass

import numpy as np

from interp_core.senses.inventory import ASIDE, MODEL, SET_ASIDE, USER, ListedSense
from interp_core.senses.listing import Listing

OTHER_USES = "other uses"
NEW_SENSE = "possible new sense"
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

    id: int = 0
    label: str
    size: int = 0
    typical: tuple[int, ...] = ()
    """The rows of short, whole, typical uses."""
    collocates: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    supersense: str | None = None
    gloss: ListedSense | None = None
    """The reference dictionary's sense that is true of most of its uses, if one is."""
    listed: ListedSense | None = None
    """The given sense that its uses were sorted into."""
    draft: ListedSense | None = None
    """What a language model wrote of it, if that fits its uses."""
    lemma: str | None = None
    """That its gloss is listed under."""
    is_name: bool = False
    is_compound: bool = False
    """Most of its uses are only a part of a longer word."""
    is_mixed: bool = False
    """Two of its uses are twice as likely two senses as one."""
    phrase: str | None = None
    """The fixed phrase that all its uses belong to, if that has a meaning of its own."""
    firmness: float | None = None
    """From 0 to 1: how nearly it comes back when the uses are resampled. None if it was given."""
    is_new: bool = False
    """It fits none of the given senses."""

    @property
    def defined(self) -> ListedSense | None:
        """The sense whose definition it shows: the given one, or else a draft or the gloss."""
        return self.listed if self.listed and self.listed.definition else self.draft or self.gloss

    @property
    def is_doubtful(self) -> bool:
        """Whether it is too weak or too mixed to stand as a sense in an entry."""
        is_weak = firmness_in_words(self.firmness) == "weak"
        return (is_weak or self.is_mixed) and not (self.listed or self.phrase)

    @property
    def definition(self) -> str | None:
        """The definition that it shows."""
        return self.defined.definition if self.defined else None

    @property
    def own_definition(self) -> str:
        """The definition that was given with it, which may be empty."""
        return self.listed.definition if self.listed else ""

    @property
    def named_by(self) -> str:
        """Who gave it its label."""
        named = self.listed or self.draft
        return named.named_by if named else MODEL


def cells_of(card: Sense | None, decided_by: str, *, is_starred: bool) -> dict[str, object]:
    """Give what a table says of a use with this sense: enough to read it back as it went out."""
    listed = card.listed if card and card.listed and card.listed.definition else None
    return {
        "sense": card.label if card else SET_ASIDE,
        "decided by": decided_by,
        "named by": card and card.named_by,
        "definition": listed and listed.definition,
        "starred": "yes" if is_starred else "no",
        "defined by": listed and listed.defined_by,
    }


@dataclass(frozen=True)
class Division:
    """The senses, and for each use its place among them."""

    senses: tuple[Sense, ...] = ()
    assignment: tuple[int, ...] = ()
    """Each use's sense, or `ASIDE`."""
    patterns: tuple[int, ...] = ()
    """Each use's pattern within its sense."""
    between: tuple[int, ...] = ()
    """For a use that lies between its sense and another, that other; else -1."""
    decided_by: tuple[str, ...] = ()
    """Who gave each use its sense."""
    starred: tuple[int, ...] = ()
    uncovered: tuple[float, ...] = ()
    """Each use's chance of having none of the given senses."""
    listing: Listing | None = None
    """The senses that were given; None for the model's own."""
    chances: tuple[float, ...] = ()
    """Each use's chance of having the given sense that it was sorted into."""
    note: str | None = None
    """Why a language model's drafts are missing, if they are."""

    @property
    def whose(self) -> str:
        """Say whose senses these are, for an output's record."""
        return self.listing.whose if self.listing else "the model's"

    @property
    def decided(self) -> list[int]:
        """The rows that the user has placed."""
        return [row for row, author in enumerate(self.decided_by) if author == USER]

    @property
    def every_sense(self) -> list[Sense]:
        """The cards, and after them one for each given sense that no use here has."""
        found = {card.listed.id for card in self.senses if card.listed}
        given = self.listing.by_id if self.listing else {}
        absent = (sense for id, sense in given.items() if id not in found)
        numbered = enumerate(absent, len(self.senses))
        return [*self.senses, *(Sense(id=n, label=each.name, listed=each) for n, each in numbered)]

    def card_of(self, sense: int) -> Sense | None:
        """The card of a sense; None for `ASIDE`."""
        return None if sense == ASIDE else self.senses[sense]

    def label_of(self, sense: int) -> str:
        """The title of a sense, or of `ASIDE`."""
        return SET_ASIDE if sense == ASIDE else self.senses[sense].label

    def rows_of(self, sense: int) -> list[int]:
        """The uses that a sense holds."""
        return list(np.flatnonzero(np.equal(self.assignment, sense)).tolist())

    def cells_by_row(self) -> list[dict[str, object]]:
        """What a table says of each use."""
        return [
            cells_of(self.card_of(sense), self.decided_by[row], is_starred=row in self.starred)
            for row, sense in enumerate(self.assignment)
        ]
