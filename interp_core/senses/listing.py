"""One lemma's part of an inventory, made ready for uses to be sorted into it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Span
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.foundations.wording import shortened
from interp_core.foundations.workspace import free_name
from interp_core.senses.inventory import ASIDE, MODEL, SET_ASIDE, ListedExample, ListedSense
from interp_core.text.escapes import unescaped
from interp_core.text.languages import lemmas_of_known
from interp_core.text.matching import Matcher
from interp_core.text.segmentation import sentence_spans, word_spans
from interp_core.text.spelling import index_key

_LONGEST_NAME = 50  # characters, of a name that is only a definition's start
_SHORTEST_STEM = 4  # letters
_LONGEST_ENDING = 2


@dataclass(frozen=True)
class Listing:
    """Each sense has an id, a name of its own and its authors, and each example has a span."""

    lemma: str
    senses: tuple[ListedSense, ...]
    """One with the id `ASIDE` holds the uses that were set aside."""
    whose: str
    """Whose senses these are, in words."""
    unusable: tuple[str, ...] = ()
    """The examples in which the lemma could not be found."""

    @classmethod
    def of(
        cls, lemma: str, listed: Sequence[ListedSense], matcher: Matcher, author: str
    ) -> "Listing":
        """Fill in what an inventory by `author` leaves open. `matcher` finds the lemma's forms."""
        remedy = f"Merge some in the entry '{lemma}'."
        limits.check_limit("senses", len(listed), limits.MAX_SENSES, remedy)
        senses: list[ListedSense] = []
        unusable = []
        has_ids = len({sense.id for sense in listed}) == len(listed)
        for place, sense in enumerate(listed):
            examples = [_filled_in(each, lemma, matcher, author) for each in sense.examples]
            unusable += [each.text for each in examples if not each.span]
            title = shortened(sense.name or sense.definition, _LONGEST_NAME) or str(place + 1)
            taken = [SET_ASIDE, *(earlier.name for earlier in senses)]
            sense = replace(
                sense,
                id=sense.id if has_ids else place,
                name=free_name(title, taken),
                definition=sense.definition[: limits.MAX_DEFINITION],
                examples=tuple(each for each in examples if each.span),
                named_by=sense.named_by or author,
                defined_by=sense.defined_by or author,
            )
            if not (sense.examples or sense.definition):
                raise SenseAtlasError(
                    f"In the entry '{lemma}' of {author}, no example of the sense '{sense.name}' "
                    "has the headword. Mark it there, or give the sense a definition."
                )
            senses.append(sense)
        return cls(lemma, tuple(senses), f"those of {author}", tuple(unusable))

    @property
    def by_id(self) -> dict[int, ListedSense]:
        """The senses proper, in their order."""
        return {sense.id: sense for sense in self.senses if sense.id != ASIDE}

    @property
    def examples(self) -> list[tuple[int, ListedExample]]:
        """Every example, after the id of its sense."""
        return [(sense.id, each) for sense in self.senses for each in sense.examples]

    @property
    def teaching(self) -> str:
        """A key for all that decides which use gets which sense. Names do not."""
        definitions = {id: sense.definition for id, sense in self.by_id.items()}
        examples = sorted((id, each.use.id, each.chosen_by) for id, each in self.examples)
        return digest(definitions, examples)

    def decisions_on(self, uses: Sequence[Use], lang: str) -> dict[str, tuple[int, ListedExample]]:
        """Find, by their ids, those of some uses that a person gave as examples."""
        decided = {each.use.id: (id, each) for id, each in self.examples if each.chosen_by != MODEL}
        found = counterparts((each.use for _, each in decided.values()), uses, lang)
        return {use.id: decided[id] for id, use in found.items()}


def _filled_in(example: ListedExample, lemma: str, matcher: Matcher, author: str) -> ListedExample:
    span = example.span or _span_in(example.text, lemma, matcher)
    if span and " " in lemma:  # an example may mark one word of a phrase, and a use has them all
        whole = (each for each in matcher.find(example.text) if each[0] <= span[0] < each[1])
        span = next(whole, span)
    chosen_by = example.chosen_by or author
    return replace(example, span=span, source=example.source or author, chosen_by=chosen_by)


def _span_in(text: str, lemma: str, matcher: Matcher) -> Span | None:
    if found := matcher.find(text):
        return found[0]
    # A form that no list has still holds the lemma's stem, and is no other word that is known.
    spans = {text[slice(*span)]: span for span in word_spans(text, matcher.lang)}
    known = lemmas_of_known(spans, matcher.lang or "")
    key = index_key(lemma)
    stem = key[: max(_SHORTEST_STEM, len(key) - _LONGEST_ENDING)]
    for word, span in spans.items():
        is_another = word in known and index_key(known[word]) != key
        if stem in index_key(word) and not is_another:
            return span
    return None


def _sentence_id(use: Use, lang: str) -> str:
    """The id that a use has once its text is cleaned and cut as a corpus's is."""
    passage = unescaped(use.passage)
    for start, end in passage.spans:
        for first, last in sentence_spans(passage.text, lang):
            if first <= start and end <= last:
                return Use(passage.text[first:last], start - first, end - first).id
    return use.id


def counterparts(examples: Iterable[Use], uses: Sequence[Use], lang: str) -> dict[str, Use]:
    """Know examples again among a corpus's uses, though it has cut their text into sentences."""
    here = {use.id: use for use in uses}
    wanted = {example.id: example for example in examples}
    found = {id: here.pop(id) for id in wanted if id in here}
    elsewhere = {_sentence_id(each, lang): id for id, each in wanted.items() if id not in found}
    for use in here.values() if elsewhere else ():
        if id := elsewhere.pop(_sentence_id(use, lang), None):
            found[id] = use
    return found
