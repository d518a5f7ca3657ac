"""A dictionary entry from a word's senses, which says who decided what."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Query
from interp_core.foundations.supersenses import pos_of
from interp_core.foundations.use import Use
from interp_core.foundations.wording import percent
from interp_core.senses.dictionaries.records import ListedExample
from interp_core.senses.division import ASIDE, MODEL, USER, Sense
from interp_core.senses.saved.records import SavedSense, SavedSenses, SavedUse
from interp_core.senses.shares import Share
from interp_core.tasks.dictionary.sketch import Collocate, sketch_of
from interp_core.tasks.dictionary.survey import Surveyed
from interp_core.wordnet import examples as wordnet_examples

WORDNET = "WordNet 3.0"
PHRASES = "phrases"
_POS_TITLES = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
_EXAMPLES = 3  # of each sense, unless the user starred more


@dataclass(frozen=True)
class Example:
    """A sentence that an entry quotes."""

    text: str
    start: int
    end: int
    source: str
    chosen_by: str

    @classmethod
    def of(cls, use: Use, chosen_by: str) -> "Example":
        """Quote a use."""
        return cls(use.text, use.start, use.end, use.full_citation, chosen_by)

    @property
    def credit(self) -> str:
        """Say where it is from, and who chose it."""
        return f"({'; '.join(filter(None, [self.source, f'chosen by the {self.chosen_by}']))})"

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

    def language_of_definition(self, own_language: str) -> str:
        """WordNet's glosses are in English, whatever the language of the entry."""
        return "en" if self.defined_by == WORDNET else own_language

    @property
    def credits(self) -> str:
        """Say who named and who defined the sense."""
        named = f"The {self.named_by} named this sense."
        if self.defined_by == USER:
            return f"{named} The user wrote the definition."
        if self.defined_by:
            return f"{named} The model chose the definition from {WORDNET}."
        return named


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One headword's senses, and what they were found in."""

    word: str
    lang: str
    corpora: list[str]
    model: str
    total: int | None
    mapped: int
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
            f"{' and '.join(self.corpora)}. The senses are {self.whose_senses}. "
            f"The user set {self.set_aside:,} aside. Shares and collocates rest on the user's "
            f"decisions and the model's predictions together. After a collocate stand its count "
            f"and its logDice. {self.provenance.paragraph()}"
        )


def _examples(starred: Sequence[Use], typical: Sequence[Use]) -> list[Example]:
    taken = {use.id for use in starred}
    quotable = (use for use in typical if wordnet_examples.SOURCE not in use.source)
    more = [use for use in quotable if use.id not in taken][: max(0, _EXAMPLES - len(starred))]
    return [Example.of(use, USER) for use in starred] + [Example.of(use, MODEL) for use in more]


def _absent_sense(own: SavedSense, kept: Sequence[SavedUse]) -> EntrySense:
    """Describe a saved sense that this corpus lacks, by the uses that were saved with it."""
    starred = [each.use for each in kept if each.starred]
    examples = _examples(starred, [each.use for each in kept])
    return EntrySense(
        name=own.name,
        named_by=USER if own.is_named else MODEL,
        definition=own.definition or None,
        defined_by=USER if own.definition else None,
        examples=examples,
    )


def _found_sense(
    sense: Sense, found: Surveyed, query: Query, share: Share, kept: Sequence[SavedUse]
) -> EntrySense:
    division = found.division
    defined_by = WORDNET if sense.gloss else None
    starred = [each.use for each in kept if each.starred]
    decided = sum(division.assignment[row] == sense.id for row in division.decided)
    typical = [found.uses[row] for row in sense.typical]
    pos = _POS_TITLES[pos_of(sense.supersense)] if sense.supersense else None
    return EntrySense(
        name=sense.label,
        named_by=sense.named_by,
        definition=sense.definition or sense.gloss,
        defined_by=USER if sense.definition else defined_by,
        examples=_examples(starred, typical),
        decided=decided,
        predicted=sense.size - decided,
        share=share,
        collocates=sense.collocates,
        sketch=tuple(sketch_of(found, sense, query)),
        pos=pos,
        phrase=sense.phrase,
    )


def make_entry(
    found: Surveyed, query: Query, *, saved: SavedSenses | None, provenance: Provenance
) -> Entry:
    """Write up a division of a word's uses. Saved senses come first, in the user's order."""
    division = found.division
    kept: dict[int | None, list[SavedUse]] = defaultdict(list)
    for each in saved.uses if saved else ():
        kept[each.sense].append(each)
    own = {}
    for sense in saved.senses if saved else ():
        own[sense.id] = _absent_sense(sense, kept[sense.id])
    others = []
    for card, share in zip(division.senses, found.shares(), strict=True):
        written = _found_sense(card, found, query, share, kept[card.saved_id])
        if card.saved_id is None:
            others.append(written)
        else:
            own[card.saved_id] = written
    return Entry(
        word=query.text,
        lang=query.lang,
        corpora=[corpus.name for corpus in query.corpora],
        model=provenance.model,
        total=found.tally.total,
        mapped=len(found.uses),
        set_aside=division.assignment.count(ASIDE),
        senses=[*own.values(), *others],
        whose_senses=division.whose,
        provenance=provenance,
    )
