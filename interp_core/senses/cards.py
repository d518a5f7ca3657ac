"""The last step: write each sense's card, with its title, gloss, patterns and examples."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.supersenses import pos_of
from interp_core.mathematics.clustering import runners_up
from interp_core.mathematics.linear import sigmoid
from interp_core.senses.analysis import Analysis
from interp_core.senses.division import OTHER_USES, Division, Pattern, Sense
from interp_core.senses.evidence import Evidence
from interp_core.senses.inventory import ASIDE, MODEL
from interp_core.senses.names import PERSON, are_compounds, is_proper, name_kind, open_compound
from interp_core.senses.titles import choose_substitutes, possible_titles
from interp_core.senses.typical import typical_rows

_BETWEEN_MARGIN = 0.25  # of the lead that its sense's uses usually have over the runner-up
_MIXED_BELOW = 1 / 3
"""The chance that two of a card's uses share a sense. Above it, one sense mostly has over half."""


def describe(analysis: Analysis, assignment: Array, firmness: Sequence[float] = ()) -> Division:
    """Make the cards. `assignment` numbers the senses from 0 without gaps, or is `ASIDE`."""
    evidence = analysis.evidence
    members = [np.flatnonzero(assignment == number) for number in range(assignment.max() + 1)]
    phrases = [_phrase_of(evidence, rows) for rows in members]
    glossary = evidence.glossary
    glosses = glossary.choose(members, phrases) if glossary else [None] * len(members)

    senses: list[Sense] = []
    patterns = np.full(len(assignment), -1)
    for number, rows in enumerate(members):
        key = (rows.tobytes(), glosses[number])
        if key not in analysis.cards:
            analysis.cards[key] = _card(analysis, rows, phrases[number], glosses[number])
        card = replace(analysis.cards[key], id=number)
        own_patterns, patterns[rows] = _patterns(_pattern_names(analysis, rows))
        title = _title(evidence, rows, card, {earlier.label for earlier in senses})
        card = replace(card, label=title, patterns=own_patterns)
        senses.append(replace(card, firmness=firmness[number]) if firmness else card)

    between = np.full(len(assignment), -1)
    if len(members) > 1:
        placed = assignment != ASIDE
        between[placed] = runners_up(analysis.rows[placed], assignment[placed], _BETWEEN_MARGIN)
    return Division(
        senses=tuple(senses),
        assignment=tuple(assignment.tolist()),
        patterns=tuple(patterns.tolist()),
        between=tuple(between.tolist()),
        decided_by=(MODEL,) * len(assignment),
    )


def _phrase_of(evidence: Evidence, rows: Array) -> str | None:
    """The fixed phrase that all of these uses are part of, if there is one."""
    phrases = {evidence.phrases[row] for row in rows}
    return phrases.pop() if len(phrases) == 1 else None


def _card(analysis: Analysis, rows: Array, phrase: str | None, column: int | None) -> Sense:
    evidence = analysis.evidence
    is_mixed = not phrase and _is_mixed(analysis, rows)
    glossary = evidence.glossary
    gloss = glossary.senses[column] if glossary and column is not None else None
    named = None if phrase else name_kind(evidence, rows)
    # WordNet knows the places called Paris, but any Mr Crane lies near the writer of that name.
    if named and gloss and (gloss.supersense == PERSON or not is_proper(gloss, evidence)):
        gloss = column = None
    commonest = Counter(evidence.supersenses[row] for row in rows).most_common(1)[0][0]
    uses = [evidence.uses[row] for row in rows]
    is_common_noun = not (phrase or named) and commonest and pos_of(commonest) == "noun"
    compound = open_compound(uses, evidence.lang) if is_common_noun else None
    if is_mixed or compound:
        gloss = column = None
    supersense = (gloss and gloss.supersense) or named or commonest
    pos = pos_of(supersense) if supersense else None
    collocates = evidence.collocates.distinctive(rows.tolist())
    return Sense(
        label=compound or "",
        size=len(rows),
        typical=typical_rows(analysis, rows, column, set(collocates)),
        collocates=tuple(collocates),
        substitutes=() if phrase else choose_substitutes(evidence, rows, gloss, pos),
        supersense=supersense,
        gloss=gloss and replace(gloss, examples=()),
        is_name=bool(named) and gloss is None,
        lemma=glossary.lemmas[column] if glossary and column is not None else None,
        is_compound=bool(compound) or (not phrase and are_compounds(uses)),
        is_mixed=is_mixed,
        phrase=phrase,
    )


def _title(evidence: Evidence, rows: Array, card: Sense, taken: set[str]) -> str:
    forms = Counter(" ".join(evidence.uses[row].word.split()) for row in rows)
    word = max(forms, key=lambda form: (form[0].isupper() == card.is_name, forms[form]))
    return next(title for title in possible_titles(card, word) if title not in taken)


def _is_mixed(analysis: Analysis, rows: Array) -> bool:
    meanings = analysis.evidence.meanings[rows]
    if len(rows) < 2 or not analysis.evidence.has_branch:
        return False
    summed = meanings.sum(0)
    between_two = (summed @ summed - len(rows)) / (len(rows) * (len(rows) - 1))
    return bool(sigmoid(analysis.rule.pair_logits(between_two)) < _MIXED_BELOW)


def _pattern_names(analysis: Analysis, rows: Array) -> list[str]:
    """A group may reach into several senses. It keeps its name where their own uses bear it out."""
    names = [analysis.pattern_names[row] for row in rows]
    rows_of = defaultdict(list)
    for row, name in zip(rows, names, strict=True):
        rows_of[name].append(row)
    collocates = analysis.evidence.collocates
    borne_out = {name for name, own in rows_of.items() if collocates.can_name(name, own)}
    return [name if name in borne_out else OTHER_USES for name in names]


def _patterns(names: Sequence[str]) -> tuple[tuple[Pattern, ...], list[int]]:
    """A sense's patterns, the largest first, and the number of each use's."""
    sizes = Counter(names)
    order = sorted(sizes, key=lambda name: (name == OTHER_USES, -sizes[name]))
    patterns = tuple(Pattern(number, name, sizes[name]) for number, name in enumerate(order))
    return patterns, [order.index(name) for name in names]
