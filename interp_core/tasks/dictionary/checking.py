"""Check a dictionary against a corpus, and rank its entries by what needs attention."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.wording import counted, shortened
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.listing import Listing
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


def _listing(
    word: str, checked: CheckedDictionary, mending: Mending, request: SurveyRequest
) -> Listing:
    # Uses like those that were dismissed count as covered, so they are not brought up again.
    senses = [*checked.dictionary.entries[word], *mending.added, *checked.dismissed_senses(word)]
    matcher = request.query(word).matcher_of_all_forms()
    return Listing.of(word, senses, matcher, checked.dictionary.name)


def _note_on(listing: Listing) -> str | None:
    if not listing.unusable:
        return None
    examples = counted(len(listing.unusable), "example")
    return (
        f"Not used, for want of the headword: {examples} (“{shortened(listing.unusable[0], 60)}”)."
    )


def check_dictionary(
    request: SurveyRequest, checked: CheckedDictionary, report: Report = silent
) -> Iterator[CheckedEntry]:
    """Check every entry, as the decisions so far leave it. Decided findings are left out."""
    entries = checked.dictionary.entries
    limits.check_limit("entries", len(entries), limits.MAX_SURVEYED_WORDS, "Check a part of it.")
    request = replace(request, variants=checked.dictionary.contents.variants)
    mendings = defaultdict(Mending, checked.mendings())
    listings = {}
    for word in entries:
        try:
            listings[word] = _listing(word, checked, mendings[word], request)
        except SenseAtlasError as error:  # one odd entry does not stop the check of the others
            yield CheckedEntry(word, note=str(error))
    for found in survey(request, list(listings), listings, report):
        mending = mendings[found.word]
        listed = dict(mending.arranged(list(enumerate([*entries[found.word], *mending.added]))))
        every = findings_of(found, listed, entries.keys(), request.drawing.pos)
        findings = tuple(filter(checked.is_open, every))
        note = found.note or _note_on(listings[found.word])
        yield CheckedEntry(found.word, found.tally.total, round(found.uncovered, 4), findings, note)


def most_in_need_first(entries: Iterable[CheckedEntry]) -> list[CheckedEntry]:
    """Rank the entries by the share of their uses that they do not cover."""
    return sorted(entries, key=lambda entry: (-entry.uncovered, -len(entry.findings), entry.word))
