"""Turn a dictionary's entry into senses that uses can be sorted into."""

import difflib
from collections.abc import Iterator, Sequence

from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Span
from interp_core.foundations.wording import shortened
from interp_core.foundations.workspace import free_name, suggest_name
from interp_core.senses.dictionaries.records import ListedExample, ListedSense
from interp_core.senses.division import SET_ASIDE
from interp_core.senses.saved.records import SavedSense, SavedSenses, SavedUse
from interp_core.text.matching import Matcher
from interp_core.text.segmentation import word_spans

_LONGEST_NAME = 50  # characters
_LEAST_LIKENESS = 0.7  # in spelling, for a form that no list of forms has


def _span_in(example: ListedExample, headword: str, matcher: Matcher) -> Span | None:
    if example.span:
        return example.span
    if found := matcher.find(example.text):
        return found[0]
    spans = {example.text[slice(*span)].lower(): span for span in word_spans(example.text, "en")}
    close = difflib.get_close_matches(headword.lower(), spans, 1, _LEAST_LIKENESS)
    return spans[close[0]] if close else None


def unusable_examples(headword: str, senses: Sequence[ListedSense], matcher: Matcher) -> list[str]:
    """List the examples in which the headword cannot be found."""
    examples = (example for sense in senses for example in sense.examples)
    return [each.text for each in examples if not _span_in(each, headword, matcher)]


def _names(senses: Sequence[ListedSense]) -> Iterator[str]:
    taken = [SET_ASIDE]
    for number, sense in enumerate(senses, 1):
        taken.append(free_name(shortened(sense.name, _LONGEST_NAME) or str(number), taken))
        yield taken[-1]


def senses_of_entry(
    headword: str, listed: Sequence[ListedSense], matcher: Matcher, source: str
) -> SavedSenses:
    """Make senses whose ids are their places in the entry. Its examples count as decisions."""
    remedy = f"Merge some in the entry '{headword}'."
    limits.check_limit("senses", len(listed), limits.MAX_SENSES, remedy)
    senses = []
    uses: dict[str, SavedUse] = {}
    for number, (name, sense) in enumerate(zip(_names(listed), listed, strict=True)):
        definition = sense.definition[: limits.MAX_DEFINITION]
        senses.append(SavedSense(number, name, definition, is_named=True))
        spans = ((each.text, _span_in(each, headword, matcher)) for each in sense.examples)
        own = [SavedUse(text, *span, number, source, decided=True) for text, span in spans if span]
        if not (own or definition):
            raise SenseAtlasError(
                f"In the entry '{headword}' of {source}, no example of the sense '{name}' has the "
                "headword. Mark it there, or give the sense a definition."
            )
        uses = {each.use.id: each for each in own} | uses
    title = suggest_name(f"{headword} in {source.rpartition('.')[0] or source}", "senses")
    return SavedSenses(title, headword, tuple(senses), tuple(uses.values()))
