"""Draft the entries of many words."""

from collections.abc import Mapping, Sequence

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.dictionary.entry import Entry, make_entry
from interp_core.tasks.dictionary.survey import SurveyRequest, survey
from interp_core.text.spelling import index_form


def draft_entries(
    request: SurveyRequest,
    words: Sequence[str],
    *,
    saved: Mapping[str, SavedSenses],
    scheduler: str | None = None,
    report: Report = silent,
) -> tuple[list[Entry], list[str]]:
    """Give the entries in alphabetical order, and a note for each word that could have none."""
    provenance = request.provenance()
    entries = []
    notes = []
    for found in survey(request, words, saved=saved, scheduler=scheduler, report=report):
        if found.note:
            notes.append(found.note)
            continue
        query = request.query(found.word)
        entries.append(make_entry(found, query, saved=saved.get(found.word), provenance=provenance))
    if not entries:
        raise SenseAtlasError(" ".join([*notes[:1], "Choose other words, or a larger corpus."]))
    return sorted(entries, key=lambda entry: index_form(entry.word).casefold()), notes
