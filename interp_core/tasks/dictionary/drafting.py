"""Draft a dictionary's entries from the senses of a corpus's words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Query
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.supersenses import POS_NAMES, pos_of
from interp_core.senses.dictionaries.entry import (
    COMPOUNDS,
    NAMES,
    OTHER_WORDS,
    PHRASES,
    UNSORTED,
    Entry,
    EntrySense,
    Example,
)
from interp_core.senses.division import Sense
from interp_core.senses.inventory import ASIDE, MODEL, USER, ListedExample, ListedSense
from interp_core.senses.listing import Listing
from interp_core.senses.shares import Share
from interp_core.senses.titles import by_collocates, is_untitled
from interp_core.tasks.dictionary.survey import Surveyed, SurveyRequest, survey
from interp_core.text.matching import Matcher
from interp_core.text.spelling import index_form

_EXAMPLES = 3  # of each sense, unless the user starred more


def _examples(card: Sense, found: Surveyed, listed: Sequence[ListedExample]) -> list[Example]:
    """Quote the starred ones, then typical uses; for a sense that has none here, its own."""
    starred = {each.use.id: (each.use, USER) for each in listed if each.is_starred}
    typical = [(found.uses[row], MODEL) for row in card.typical]
    others = typical or [(each.use, each.chosen_by) for each in listed]
    quoted = [*starred.values(), *(pair for pair in others if pair[0].id not in starred)]
    return [
        Example(use.text, use.start, use.end, use.full_citation, chosen_by)
        for use, chosen_by in quoted[: max(_EXAMPLES, len(starred))]
    ]


def _section_of(card: Sense, query: Query) -> str | None:
    """Say why a card is none of the headword's own senses. What a person listed always is one."""
    if card.phrase:
        return PHRASES
    if card.listed:
        return None
    headwords = [form for word in query.words for form in (word, query.lemma_of(word))]
    is_another = card.lemma and not Matcher(headwords, query.lang).is_form(card.lemma)
    reasons = {
        NAMES: card.is_name,
        COMPOUNDS: card.is_compound,
        UNSORTED: card.is_doubtful,
        OTHER_WORDS: is_another,
    }
    return next((section for section, holds in reasons.items() if holds), None)


def _written(
    card: Sense, share: Share | None, listed: Sequence[ListedExample], found: Surveyed, query: Query
) -> EntrySense:
    division = found.division
    rows = division.rows_of(card.id) if card.size else []
    decided = len(set(rows).intersection(division.decided))
    section = _section_of(card, query)
    defined = (section != UNSORTED and card.defined) or ListedSense("")
    name = card.label
    if not card.listed and (section == UNSORTED or is_untitled(name)):
        name = by_collocates(card) or ("other uses" if section else "untitled")
    elif section == OTHER_WORDS and card.lemma:
        name = card.lemma
    return EntrySense(
        name=name,
        named_by=card.named_by,
        definition=defined.definition or None,
        defined_by=defined.defined_by or None,
        licence=defined.licence or None,
        defined_in=defined.defined_in or None,
        is_gloss=defined is card.gloss,
        examples=_examples(card, found, listed),
        decided=decided,
        predicted=card.size - decided,
        share=share,
        collocates=card.collocates,
        sketch=found.sketches[card.id] if card.size else (),
        pos=POS_NAMES[pos_of(card.supersense)] if card.supersense else None,
        phrase=card.phrase,
        section=section,
    )


def make_entry(found: Surveyed, query: Query, provenance: Provenance) -> Entry:
    """Write up a division of a word's uses. Given senses come first, found here or not."""
    division = found.division
    cards = list(zip(division.senses, found.shares(), strict=True))
    of_given = {card.listed.id: (card, share) for card, share in cards if card.listed}
    senses = []
    for id, listed in (division.listing.by_id if division.listing else {}).items():
        absent = Sense(label=listed.name, listed=listed, supersense=listed.supersense)
        card, share = of_given.get(id, (absent, None))
        senses.append(_written(card, share, listed.examples, found, query))
    senses += [_written(card, share, (), found, query) for card, share in cards if not card.listed]
    return Entry(
        word=query.text,
        lang=query.lang,
        corpora=[corpus.name for corpus in query.corpora],
        model=provenance.model,
        total=found.tally.total,
        mapped=len(found.uses),
        forms=found.tally.forms,
        forms_left_out=found.tally.left_out,
        set_aside=division.assignment.count(ASIDE),
        senses=senses,
        whose_senses=division.whose,
        provenance=provenance,
    )


def draft_entries(
    request: SurveyRequest,
    words: Sequence[str],
    given: Mapping[str, Listing],
    report: Report = silent,
) -> tuple[list[Entry], list[str]]:
    """Give the entries in alphabetical order, and a note for each word that could have none."""
    provenance = request.provenance()
    entries = []
    notes = []
    for found in survey(replace(request, with_sketches=True), words, given, report):
        if found.note:
            notes.append(found.note)
        else:
            entries.append(make_entry(found, request.query(found.word), provenance))
    if not entries:
        raise SenseAtlasError(" ".join([*notes[:1], "Choose other words, or a larger corpus."]))
    return sorted(entries, key=lambda entry: index_form(entry.word).casefold()), notes
