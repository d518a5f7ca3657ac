"""An inventory says which senses a language's lemma has. All sources of senses are inventories."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from interp_core.foundations.use import Use
from interp_core.foundations.wording import shortened
from interp_core.text.matching import Matcher
from interp_core.text.spelling import usual_form

USER = "user"
MODEL = "model"
"""These two, or a dictionary's name, say who wrote or chose something."""
ASIDE = -1
"""Stands for the sense of a use that has none."""
SET_ASIDE = "set aside"
_NUMBER = re.compile(r"\W*(?:[\d.]*[a-z]?|[IVX]+)\W*")  # such as 2, 1b, a) or II.
_LONGEST_TITLE = 80  # characters


def is_number(name: str) -> bool:
    """Whether a sense's name only gives its place."""
    return bool(_NUMBER.fullmatch(name))


@dataclass(frozen=True)
class ListedExample:
    """A sentence that an inventory gives for a sense."""

    text: str
    span: tuple[int, int] | None = None
    """Where the lemma stands, if that is known."""
    source: str = ""
    chosen_by: str = ""
    """The model's choices only show what the sense is like. Any other decides its use."""
    is_starred: bool = False

    @property
    def use(self) -> Use:
        """The example as a use. Without a span, no word of it is marked."""
        return Use(self.text, *(self.span or (0, 0)), source=self.source)


@dataclass(frozen=True)
class ListedSense:
    """A sense as an inventory has it. Any part may be empty."""

    name: str
    definition: str = ""
    examples: tuple[ListedExample, ...] = ()
    pos: str = ""
    """In the inventory's own words."""
    id: int = 0
    """Within its entry. Where an inventory gives none, a listing takes the sense's place."""
    named_by: str = ""
    defined_by: str = ""
    """Each is the inventory itself, if it is empty."""
    licence: str = ""
    """Of the definition, if it is a dictionary's."""
    defined_in: str = ""
    """The definition's language, if that is not the lemma's."""
    synonyms: tuple[str, ...] = ()
    supersense: str | None = None
    wordnet_key: str | None = None
    count: int = 0
    """How often the inventory's makers met it."""

    @property
    def credit(self) -> str:
        """Who wrote the definition, and under which terms."""
        return f"{self.defined_by} ({self.licence})" if self.licence else self.defined_by

    @property
    def title(self) -> str:
        """What a reader knows it by. A number tells nothing."""
        if not is_number(self.name):
            return self.name
        told = (self.definition, *(each.text for each in self.examples), self.name)
        return shortened(next(filter(None, told), ""), _LONGEST_TITLE)


class Inventory(Protocol):
    """The senses of a language's lemmas. It is frozen, so that it can travel to a worker."""

    @property
    def name(self) -> str:
        """Who is credited with it."""

    @property
    def key(self) -> str:
        """What changes whenever its senses do."""

    def senses_of(self, lemma: str, lang: str) -> Sequence[ListedSense]:
        """List a lemma's senses in their order; none if it has no entry."""


class Reference(Inventory, Protocol):
    """A dictionary that glosses a language's cards."""

    def variants_of(self, lemma: str, lang: str) -> Sequence[str]:
        """List the forms and spellings that it gives for a lemma."""


def lemma_key(lemma: str, lang: str) -> str:
    """Spell a lemma as it is compared: "Gift" as "gift", but "Maße" not as "Masse"."""
    return usual_form(lemma, lang)


def best_headword(word: str, filed: Sequence[tuple[str, str]], lang: str) -> str | None:
    """Choose among pairs of a spelling and its lemma. One with just these capitals comes first."""
    alike = [pair for pair in filed if pair[0] == word or Matcher([pair[0]], lang).is_form(word)]
    best = min(alike, key=lambda pair: (pair[0] != pair[1], pair[0] != word), default=None)
    return best and best[1]
