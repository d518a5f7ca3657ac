"""A drafted entry, which says who decided what. Each format can write one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from interp_core.corpora.provenance import Provenance
from interp_core.corpora.uses import describe_forms
from interp_core.foundations.wording import percent
from interp_core.senses.inventory import MODEL, USER, ListedExample
from interp_core.senses.shares import Share

PHRASES = "phrases"


def in_words(author: str) -> str:
    """Name whoever wrote or chose something, in a sentence."""
    return f"the {author}" if author in (USER, MODEL) else author


@dataclass(frozen=True)
class Collocate:
    """One word that keeps company with a sense, in one relation."""

    relation: str
    word: str
    count: int
    """Among the uses that were drawn."""
    log_dice: float
    """At most 14. One more means twice as strong."""
    uses: tuple[str, ...]
    """Their ids."""


@dataclass(frozen=True)
class Example:
    """A sentence that an entry quotes."""

    text: str
    start: int
    end: int
    source: str
    chosen_by: str

    @property
    def credit(self) -> str:
        """Say where it is from, and who chose it."""
        return (
            f"({'; '.join(filter(None, [self.source, f'chosen by {in_words(self.chosen_by)}']))})"
        )

    @property
    def listed(self) -> ListedExample:
        """The example as a dictionary's file holds it."""
        return ListedExample(self.text, (self.start, self.end))

    @property
    def parts(self) -> tuple[str, str, str]:
        """What stands before the word, the word, and what follows it."""
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]


@dataclass(frozen=True, kw_only=True)
class EntrySense:
    """One numbered sense of an entry."""

    name: str
    named_by: str
    definition: str | None
    defined_by: str | None
    defined_in: str | None = None
    """The definition's language, if that is not the entry's."""
    is_gloss: bool = False
    """Whether the model chose the definition, from a dictionary."""
    examples: list[Example]
    decided: int = 0
    predicted: int = 0
    share: Share | None = None
    collocates: tuple[str, ...] = ()
    sketch: tuple[Collocate, ...] = ()
    pos: str | None = None
    phrase: str | None = None
    """The fixed phrase or phrasal verb that it is a sense of, if it is a subentry."""

    @property
    def frequency(self) -> str:
        """Say how common the sense is, and who placed its uses."""
        if not self.decided + self.predicted:
            return "Not found in this corpus."
        placed = f"The user decided {self.decided:,}, and the model predicted {self.predicted:,}."
        if self.share is None:
            return placed
        ends = self.share.interval()
        interval = f" (95% interval: {ends[0]} to {ends[1]})" if ends else ""
        return f"{percent(self.share.share)} of uses{interval}. {placed}"

    @property
    def credits(self) -> str:
        """Say who named and who defined the sense."""
        named = f"Named by {in_words(self.named_by)}."
        if self.is_gloss:
            return f"{named} The model chose the definition from {self.defined_by}."
        return f"{named} Defined by {in_words(self.defined_by)}." if self.defined_by else named

    @property
    def sketch_lines(self) -> list[str]:
        """A line for each relation, with each collocate's count and logDice."""
        by_relation = defaultdict(list)
        for each in self.sketch:
            by_relation[each.relation].append(f"{each.word} ({each.count}; {each.log_dice})")
        return [f"{relation}: {', '.join(words)}" for relation, words in by_relation.items()]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One headword's senses, and what they were found in."""

    word: str
    lang: str
    corpora: list[str]
    model: str
    total: int | None
    mapped: int
    forms: Mapping[str, int]
    forms_left_out: Mapping[str, int]
    set_aside: int
    senses: list[EntrySense]
    whose_senses: str
    provenance: Provenance

    def sections(self) -> dict[str, list[EntrySense]]:
        """Divide the senses by part of speech, with the phrases last. Unknown ones are under ""."""
        sections = defaultdict(list)
        for sense in sorted(self.senses, key=lambda sense: sense.phrase is not None):
            sections[PHRASES if sense.phrase else sense.pos or ""].append(sense)
        return dict(sections)

    @property
    def method(self) -> str:
        """Say in a few sentences how the entry was made."""
        return (
            f"From {self.mapped:,} of {self.total or self.mapped:,} uses in "
            f"{' and '.join(self.corpora)}. {describe_forms(self.forms, self.forms_left_out)} "
            f"The senses are {self.whose_senses}. "
            f"The user set {self.set_aside:,} aside. Shares and collocates rest on the user's "
            f"decisions and the model's predictions together. After a collocate stand its count "
            f"and its logDice. {self.provenance.paragraph()}"
        )
