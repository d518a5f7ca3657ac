"""Compare one word's uses: divide them into senses together, and see how the groups differ."""

from dataclasses import dataclass, replace

import numpy as np

from interp_core.corpora.groups import Grouping
from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Report
from interp_core.labelling.labeller import open_dictionary
from interp_core.mathematics.change import measure_change
from interp_core.senses.analysis import Analysis
from interp_core.senses.division import Division, Sense
from interp_core.senses.inventory import ASIDE
from interp_core.senses.listing import Listing
from interp_core.tasks.compare.dividing import counts_of, divide_groups
from interp_core.tasks.compare.request import FEWEST_USES, CompareRequest, Drawn, is_enough
from interp_core.tasks.compare.results import SIGNIFICANT, ComparedSense, ComparedUse, WordChange
from interp_core.text.levelling import in_one_spelling, in_one_style
from interp_core.wordnet.forms import forms_of

_SCORED_DETAIL = 1  # one level finer than the senses that are shown
_ABSENT_SHARE = 0.02  # a sense with less is as good as absent from a group


@dataclass(frozen=True)
class WordTask:
    """One word's drawn uses, so that a worker needs no copy of the corpus."""

    word: str
    drawn: Drawn
    listing: Listing | None = None


def read_groups(request: CompareRequest, task: WordTask, report: Report) -> tuple[Analysis, Drawn]:
    """Analyse the drawn uses that are the word, and say which those are.

    Groups that differ in spelling or style are read in one, so that neither counts as change.
    """
    query = request.query(task.word)
    uses = tuple(use for _, use in task.drawn)
    forms = forms_of(query.words[0], query.lang, open_dictionary(request.senses.labels))
    respelled = in_one_spelling(uses, query.words, forms, query.lang)
    written = in_one_style(respelled, groups_in(task.drawn).tolist(), query.lang)
    encoded = replace(request.senses.reader.encode(written, report), uses=uses)
    analysis = request.senses.read(encoded, query)
    return analysis, [(group, use) for group, use in task.drawn if use.id in analysis.row_of]


def _compared_sense(sense: Sense, counts: Array, sizes: Array, grouping: Grouping) -> ComparedSense:
    """Say where a sense is all but absent, and so whether it was gained or lost."""
    from scipy.stats import fisher_exact

    found = ComparedSense(sense.label, tuple(counts.tolist()), sense.definition)
    large = np.flatnonzero(sizes >= FEWEST_USES)
    shares = counts / np.maximum(sizes, 1)
    ends = large[[0, -1]] if grouping.is_ordered else large
    less, more = ends[shares[ends].argmin()], ends[shares[ends].argmax()]
    table = [counts[[less, more]], (sizes - counts)[[less, more]]]
    if shares[less] > _ABSENT_SHARE or fisher_exact(table).pvalue > SIGNIFICANT:
        return found
    found = replace(found, more_in=grouping.names[more], less_in=grouping.names[less])
    if not grouping.is_ordered:
        return found
    return replace(found, trend="gained" if more > less else "lost")


def _typical_first(analysis: Analysis, division: Division, drawn: Drawn) -> tuple[ComparedUse, ...]:
    rows = analysis.rows
    typicality = np.full(len(rows), -np.inf)
    for sense in division.senses:
        members = division.rows_of(sense.id)
        typicality[members] = rows[members] @ rows[members].mean(0)
    decided = set(division.decided)
    return tuple(
        ComparedUse(drawn[row][1], drawn[row][0], division.assignment[row], row in decided)
        for row in np.argsort(-typicality, kind="stable").tolist()
        if division.assignment[row] != ASIDE
    )


def groups_in(drawn: Drawn) -> Array:
    """The number of each drawn use's group."""
    return np.array([group for group, _ in drawn], int)


def _unmeasured(word: str, names: tuple[str, ...], sizes: Array) -> WordChange:
    scarce = [
        f"{size} in {name}" for name, size in zip(names, sizes, strict=True) if size < FEWEST_USES
    ]
    note = f"Too few uses: {', '.join(scarce)}. A group needs {FEWEST_USES}." if scarce else None
    return WordChange(word=word, groups=names, uses=tuple(sizes.tolist()), note=note)


def measure_word(request: CompareRequest, task: WordTask, report: Report) -> WordChange:
    """Measure a word. Its verdicts come later, since they depend on the other words."""
    names = request.grouping.names
    if not is_enough(task.drawn):
        return _unmeasured(task.word, names, np.bincount(groups_in(task.drawn), None, len(names)))
    analysis, drawn = read_groups(request, task, report)
    groups = groups_in(drawn)
    tested = divide_groups(request.senses, analysis, groups, task.listing)
    division = tested.division
    assignment = np.array(division.assignment)
    counts = counts_of(assignment, groups, len(names))
    sizes = counts.sum(1)
    result = _unmeasured(task.word, names, sizes)
    is_large = sizes >= FEWEST_USES
    if is_large.sum() < 2:
        return result

    kept = is_large[groups] & (assignment != ASIDE)
    rows = analysis.evidence.meanings[kept]  # a dictionary knows no sense newer than itself
    # A score on the default senses would jump with each cut that is only just made, or missed.
    scored = assignment if task.listing else request.senses.cut(analysis, _SCORED_DETAIL)
    change = measure_change(rows, groups[kept], scored[kept], request.drawing.seed)
    return replace(
        result,
        change=round(change.score, 3),
        low=round(change.low, 3),
        high=round(change.high, 3),
        baseline=round(change.by_chance, 3),
        threshold=round(change.threshold, 3),
        between=tuple(names[number] for number in change.pair),
        shift=tested.shift and round(tested.shift, 3),
        unadjusted_p=tested.p,
        context_gap=round(change.excess, 4),
        unadjusted_contexts_p=change.excess_p,
        whose_senses=division.whose,
        senses=tuple(
            _compared_sense(sense, counts[:, sense.id], sizes, request.grouping)
            for sense in division.senses
        ),
        sentences=_typical_first(analysis, division, drawn),
    )
