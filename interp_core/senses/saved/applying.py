"""Lay saved senses over analysed uses, and over the uses that were not drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from interp_core.corpora.query import Query, split_query
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.use import Use
from interp_core.mathematics.few_shot import spread_labels
from interp_core.senses.analysis import Analysis, analyse
from interp_core.senses.cards import describe
from interp_core.senses.division import ASIDE, MODEL, USER, Division, Sense
from interp_core.senses.encoding import encode_uses
from interp_core.senses.finding import assign, smallest_sense
from interp_core.senses.saved.coverage import nearest_uses, uncovered_chances
from interp_core.senses.saved.matching import matched_to
from interp_core.senses.saved.records import SavedSense, SavedSenses, SavedUse
from interp_core.senses.sifting import sifted

NEW_SENSE = "possible new sense"
_MOST_EXAMPLES = 100  # of each sense; more would cost encoding and teach little
_BATCH = 500  # uses that are encoded at once


def _first_of_each(labels: Array) -> Array:
    kept = (np.flatnonzero(labels == label)[:_MOST_EXAMPLES] for label in set(labels) - {ASIDE})
    return np.sort(np.concatenate([np.zeros(0, int), *kept]))


@lru_cache(maxsize=2)
def _with_examples(analysis: Analysis, places: tuple[tuple[str, int, int], ...]) -> Analysis:
    if not places:
        return analysis
    more = encode_uses(analysis.request, [Use(*place) for place in places])
    return analyse(analysis.request, analysis.encoded + more, analysis.evidence.lang)


def _examples_elsewhere(analysis: Analysis, saved: SavedSenses) -> list[SavedUse]:
    """The saved uses that were not drawn. A definition stands in for a sense that has none."""
    here = set(analysis.ids)
    uses = [each for each in saved.uses if each.use.id not in here]
    uses.sort(key=lambda each: not each.decided)
    shown = {each.sense for each in saved.uses}
    word = split_query(saved.word)[0]
    for sense in saved.senses:
        if sense.definition and sense.id not in shown:
            uses.append(SavedUse(f"{word}: {sense.definition}", 0, len(word), sense.id))
    return [uses[row] for row in _first_of_each(np.array([each.sense for each in uses], int))]


def _uncovered_groups(analysis: Analysis, chances: Array) -> list[Array]:
    """Divide the uses that most likely have no saved sense. A few strays are no new sense."""
    rows = np.flatnonzero(chances > 0.5)
    if len(rows) < smallest_sense(len(chances)):
        return []
    (assignment,) = assign(analysis, [0], rows)
    groups = (rows[assignment == number] for number in range(assignment.max() + 1))
    return [group for group in groups if len(group) >= smallest_sense(len(chances))]


def senses_of(analysis: Analysis, saved: SavedSenses) -> tuple[Array, Array]:
    """Give each use a saved sense's id, and its chance of having none of them.

    An id that is not saved stands for a possible new sense.
    """
    placed = saved.placed()
    labels = np.array([placed.get(id, ASIDE) for id in analysis.ids])
    chances = np.zeros(len(labels))
    open_rows = np.flatnonzero([id not in placed for id in analysis.ids])
    if not len(open_rows):
        return labels, chances
    others = _examples_elsewhere(analysis, saved)
    together = _with_examples(analysis, tuple((use.text, use.start, use.end) for use in others))
    known = np.concatenate([labels, np.array([use.sense for use in others], int)])
    examples = _first_of_each(known)
    if not len(examples):
        raise SenseAtlasError(f"'{saved.name}' has no example of any sense. Add some.")
    rows = together.rows_for_examples
    labels[open_rows] = spread_labels(rows[examples], known[examples], rows[open_rows])

    has_uses = {*known[: len(labels)], *(use.sense for use in saved.uses)}
    shown = []
    for label in np.unique(known[examples]):
        own = together.rows[examples[known[examples] == label]]
        taken = together.rows[np.flatnonzero(labels == label)]
        shown.append(own if label in has_uses else nearest_uses(own, taken))
    chances[open_rows] = uncovered_chances(together.rule, together.rows[open_rows], shown)
    first_free = max(sense.id for sense in saved.senses) + 1
    for number, group in enumerate(_uncovered_groups(analysis, chances)):
        labels[group] = first_free + number
    return labels, chances


def _as_saved(card: Sense, own: SavedSense | None) -> Sense:
    if own is None:
        return replace(card, label=f"{NEW_SENSE}: {card.label}", is_new=True)
    named_by = USER if own.is_named else MODEL
    definition = own.definition or None
    return replace(card, label=own.name, definition=definition, saved_id=own.id, named_by=named_by)


def apply_senses(analysis: Analysis, saved: SavedSenses, report: Report = silent) -> Division:
    """Divide the uses into the saved senses. What the user decided stays as it was decided."""
    report(Progress(f"Applying {saved.name}"))
    saved = matched_to(saved, analysis.uses, analysis.evidence.lang)
    labels, uncovered = senses_of(analysis, saved)
    own = {sense.id: sense for sense in saved.senses}
    new = sorted(set(labels.tolist()) - {ASIDE, *own})
    order = [id for id in (*own, *new) if id in labels]
    numbers = {id: number for number, id in enumerate(order)}
    division = describe(analysis, np.array([numbers.get(id, ASIDE) for id in labels]))
    cards = zip(division.senses, order, strict=True)

    kept = {each.use.id: each for each in saved.uses}
    mine = {row: kept[id] for row, id in enumerate(analysis.ids) if id in kept}
    decided = tuple(row for row, use in mine.items() if use.decided)
    between = np.array(division.between)
    between[list(decided)] = -1
    return replace(
        division,
        senses=tuple(_as_saved(card, own.get(id)) for card, id in cards),
        between=tuple(between.tolist()),
        decided=decided,
        starred=tuple(row for row, use in mine.items() if use.starred),
        uncovered=tuple(uncovered.round(3).tolist()),
        saved_as=saved.name,
    )


def label_every_use(
    analysis: Analysis,
    division: Division,
    saved: SavedSenses | None,
    query: Query,
    report: Report = silent,
) -> Iterator[dict[str, object]]:
    """Give a row for each use. Those that were drawn keep their sense, and teach the rest."""
    cells = dict(zip(analysis.ids, division.cells_by_row(), strict=True))
    uses = query.every_use()
    done = 0
    while batch := list(islice(uses, _BATCH)):
        report(Progress("Labelling every use", done, 0, "uses"))
        if saved:
            cells = _saved_cells(matched_to(saved, batch, analysis.evidence.lang)) | cells
        fresh = list({use.id: use for use in batch if use.id not in cells}.values())
        for use, sense in _taught(analysis, division, fresh, query):
            cells[use.id] = division.cells(sense, is_decided=False)
        yield from (_row(use, cells[use.id]) for use in batch if use.id in cells)
        done += len(batch)


def _row(use: Use, cells: dict[str, object]) -> dict[str, object]:
    """What is said of the whole sense comes last."""
    return use.to_row({name: cells[name] for name in ("sense", "decided by")}) | cells


def _saved_cells(saved: SavedSenses) -> dict[str, dict[str, object]]:
    """By id, what a table says of each use that the saved senses know."""
    blank = Sense(id=0, label="", size=0, typical=())
    listing = Division(tuple(_as_saved(blank, own) for own in saved.senses), (), (), ())
    numbers = {own.id: number for number, own in enumerate(saved.senses)} | {ASIDE: ASIDE}
    cells = {id: listing.cells(numbers[n], is_decided=False) for id, n in saved.predicted.items()}
    for each in saved.uses:
        sense = numbers[each.sense]
        cells[each.use.id] = listing.cells(sense, is_decided=each.decided, is_starred=each.starred)
    return cells


def _taught(
    analysis: Analysis, division: Division, uses: Sequence[Use], query: Query
) -> list[tuple[Use, int]]:
    """Give each of the uses that is the query's word its sense."""
    if not uses:
        return []
    assignment = np.array(division.assignment)
    examples = _first_of_each(assignment)
    if not len(examples):
        raise SenseAtlasError("Every use on the map is set aside. Give some of them a sense.")
    request = analysis.request
    encoded = sifted(request, analysis.encoded.take(examples) + encode_uses(request, uses), query)
    rows = analyse(request, encoded, analysis.evidence.lang).rows_for_examples
    taught, rest = np.split(rows, [len(examples)])
    senses = spread_labels(taught, assignment[examples], rest).tolist() if len(rest) else []
    return list(zip(encoded.uses[len(examples) :], senses, strict=True))
