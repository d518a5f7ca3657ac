"""Check a dictionary against a corpus, and rank its entries by what needs attention."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.wording import counted, shortened
from interp_core.senses.dictionaries.records import ListedSense, Mending
from interp_core.senses.saved.from_dictionary import senses_of_entry, unusable_examples
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.dictionary.decisions import CheckedDictionary
from interp_core.tasks.dictionary.findings import Finding, findings_of
from interp_core.tasks.dictionary.survey import SurveyRequest, survey


@dataclass(frozen=True)
class CheckedEntry:
    """What a corpus says of one entry."""

    word: str
    total: int = 0
    uncovered: float = 0.0
    """The estimated share of the word's uses that none of the entry's senses covers."""
    findings: tuple[Finding, ...] = ()
    note: str | None = None

    def to_dict(self) -> dict[str, object]:
        """The entry as the command writes it."""
        return vars(self) | {"findings": [finding.to_dict() for finding in self.findings]}

    def to_row(self) -> dict[str, object]:
        """Its row in a table."""
        told = filter(None, [*(finding.message for finding in self.findings), self.note])
        counts = {"total": self.total, "uncovered": self.uncovered}
        return {"word": self.word, **counts, "findings": " ".join(told)}


@dataclass(frozen=True)
class _Prepared:
    """An entry as the decisions so far leave it."""

    listed: dict[int, ListedSense]
    saved: SavedSenses
    note: str | None


def _prepare(
    word: str, checked: CheckedDictionary, mending: Mending, request: SurveyRequest
) -> _Prepared:
    senses = [*checked.dictionary.entries[word], *mending.added]
    listed = dict(mending.arranged(list(enumerate(senses))))
    # Uses like those that were dismissed count as covered, so they are not brought up again.
    known = [*senses, *checked.dismissed_senses(word)]
    matcher = request.query(word).matcher_of_all_forms()
    saved = senses_of_entry(word, known, matcher, checked.dictionary.name)
    note = None
    if unusable := unusable_examples(word, senses, matcher):
        first = shortened(unusable[0], 60)
        note = (
            f"Not used, for want of the headword: {counted(len(unusable), 'example')} (“{first}”)."
        )
    return _Prepared(listed, saved, note)


def check_dictionary(
    request: SurveyRequest,
    checked: CheckedDictionary,
    words: Sequence[str],
    *,
    scheduler: str | None = None,
    report: Report = silent,
) -> Iterator[CheckedEntry]:
    """Check the entries of some headwords. Findings that were decided are left out."""
    mendings = checked.mendings()
    headwords = checked.dictionary.entries.keys()
    prepared = {}
    for word in words:
        try:
            prepared[word] = _prepare(word, checked, mendings.get(word, Mending()), request)
        except SenseAtlasError as error:  # one odd entry does not stop the check of the others
            yield CheckedEntry(word, note=str(error))
    saved = {word: each.saved for word, each in prepared.items()}
    for found in survey(request, list(prepared), saved=saved, scheduler=scheduler, report=report):
        own = prepared[found.word]
        findings = tuple(filter(checked.is_open, findings_of(found, own.listed, headwords)))
        uncovered = round(found.uncovered, 4)
        yield CheckedEntry(
            found.word, found.tally.total, uncovered, findings, found.note or own.note
        )


def most_in_need_first(entries: Iterable[CheckedEntry]) -> list[CheckedEntry]:
    """Rank the entries by the share of their uses that they do not cover."""
    return sorted(entries, key=lambda entry: (-entry.uncovered, -len(entry.findings), entry.word))
