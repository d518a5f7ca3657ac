"""A drafted entry, which says who decided what. Each format can write one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from interp_core.corpora.provenance import Provenance
from interp_core.corpora.uses import describe_forms
from interp_core.foundations.use import Use
from interp_core.foundations.wording import percent
from interp_core.senses.inventory import MODEL, USER, ListedExample
from interp_core.senses.shares import Share

PHRASES = "phrases"
COMPOUNDS = "in compounds"
OTHER_WORDS = "other words"
NAMES = "names"
UNSORTED = "Unsorted"
_LAST_SECTIONS = (PHRASES, COMPOUNDS, OTHER_WORDS, NAMES, UNSORTED)
SKETCHED_USES = 2000
"""The most uses of a word that its collocates are counted in."""


def in_words(author: str) -> str:
    """Name whoever wrote or chose something, in a sentence."""
    return f"the {author}" if author in (USER, MODEL) else author


@dataclass(frozen=True)
class Collocate:
    """One word that keeps company with a sense, in one relation."""

    relation: str
    word: str
    count: int
    """Among the word's uses in the corpus, up to `SKETCHED_USES` of them."""
    log_dice: float
    """At most 14. One more means twice as strong."""
    uses: tuple[Use, ...]
    """The first few."""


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
        """Say where it is from, and who chose it if that was not the model."""
        chooser = "" if self.chosen_by == MODEL else f"chosen by {in_words(self.chosen_by)}"
        told = "; ".join(filter(None, [self.source, chooser]))
        return f"({told})" if told else ""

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
    """One sense of an entry, or a group of uses that stands apart from its senses."""

    name: str
    named_by: str
    definition: str | None
    defined_by: str | None
    licence: str | None = None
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
    section: str | None = None
    """Where it stands, if it is none of the headword's numbered senses."""

    @property
    def is_only_a_note(self) -> bool:
        """Whether a dictionary's file should hold it as a note, and not as a sense."""
        return bool(self.section) and not self.phrase

    @property
    def name_repeats_definition(self) -> bool:
        """Whether the name is just the definition, whole or cut short."""
        if self.name.endswith("…"):
            return self.name.removesuffix("…") in (self.definition or "")
        return self.name == self.definition

    def heading(self, number: str) -> str:
        """Give what stands above the definition. Only the headword's own senses have a number."""
        if number and self.name_repeats_definition:
            return number
        return f"{number} {self.name}".lstrip()

    @property
    def as_note(self) -> str:
        """Say in one paragraph what these uses are."""
        quoted = " ".join(f"“{example.text}”" for example in self.examples)
        return f"{(self.section or '').capitalize()}: {self.name}. {self.frequency} {quoted}"

    @property
    def frequency(self) -> str:
        """Say how common the sense is, and who placed its uses."""
        if not self.decided + self.predicted:
            return "Not found in this corpus."
        placed = f"The model predicted {self.predicted:,}."
        if self.decided:
            placed = f"The user decided {self.decided:,}. {placed}"
        if self.share is None:
            return placed
        ends = self.share.interval()
        interval = f" (95% interval: {ends[0]} to {ends[1]})" if ends else ""
        return f"{percent(self.share.share)} of uses{interval}. {placed}"

    @property
    def credits(self) -> str:
        """Say who named and who defined the sense."""
        named = f"Named by {in_words(self.named_by)}."
        terms = f" ({self.licence})" if self.licence else ""
        if self.is_gloss:
            return f"{named} The model chose the definition from {self.defined_by}{terms}."
        defined = f" Defined by {in_words(self.defined_by)}{terms}." if self.defined_by else ""
        return named + defined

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

    def sections(self) -> dict[str, list[tuple[str, EntrySense]]]:
        """Divide the senses by part of speech, and put the rest last. Each has its number."""

        def rank(sense: EntrySense) -> int:
            return _LAST_SECTIONS.index(sense.section) if sense.section else -1

        by_title = defaultdict(list)
        for sense in sorted(self.senses, key=rank):
            by_title[sense.section or sense.pos or ""].append(sense)
        numbers = count(1)

        def number(sense: EntrySense) -> str:
            return "" if sense.section else f"{next(numbers)}."

        return {title: [(number(each), each) for each in own] for title, own in by_title.items()}

    @property
    def in_order(self) -> list[EntrySense]:
        """The senses, as the sections have them."""
        return [sense for section in self.sections().values() for _, sense in section]

    def to_rows(self) -> list[dict[str, object]]:
        """A row for each sense."""
        return [
            {
                "word": self.word,
                "section": title,
                "sense": sense.name,
                "definition": sense.definition,
                "share": sense.share and sense.share.share,
                "example": sense.examples[0].text if sense.examples else None,
            }
            for title, senses in self.sections().items()
            for _, sense in senses
        ]

    @property
    def method(self) -> str:
        """Say in a few sentences how the entry was made."""
        return (
            f"From {self.mapped:,} of {self.total or self.mapped:,} uses in "
            f"{' and '.join(self.corpora)}. {describe_forms(self.forms, self.forms_left_out)} "
            f"The senses are {self.whose_senses}. "
            f"The user set {self.set_aside:,} aside. Shares and collocates rest on the user's "
            f"decisions and the model's predictions together. The model chose the examples, "
            f"unless one says otherwise. After a collocate stand its count, in up to "
            f"{SKETCHED_USES:,} uses, and its logDice. {self.provenance.paragraph()}"
        )
