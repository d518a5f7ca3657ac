"""The last step: write each sense's card, with its title, gloss, patterns and examples."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.supersenses import pos_of
from interp_core.mathematics.clustering import runners_up
from interp_core.senses.analysis import Analysis
from interp_core.senses.division import ASIDE, OTHER_USES, Division, Pattern, Sense
from interp_core.senses.evidence import Evidence
from interp_core.senses.glosses import LEAST_SUPPORT, Glossary, choose_glosses, support_for
from interp_core.senses.names import name_kind
from interp_core.senses.titles import choose_substitutes, possible_titles
from interp_core.senses.typical import typical_rows
from interp_core.wordnet.dictionary import WordNetSense

_BETWEEN_MARGIN = 0.25  # of the lead that its sense's uses usually have over the runner-up


def describe(analysis: Analysis, assignment: Array, firmness: Sequence[float] = ()) -> Division:
    """Make the cards. `assignment` numbers the senses from 0 without gaps, or is `ASIDE`."""
    evidence = analysis.evidence
    members = [np.flatnonzero(assignment == number) for number in range(assignment.max() + 1)]
    glosses = _glosses(evidence, members)

    senses: list[Sense] = []
    patterns = np.full(len(assignment), -1)
    for number, rows in enumerate(members):
        rivals = [other for other in members if other is not rows]
        card = _card(analysis, rows, rivals, glosses[number])
        own_patterns, patterns[rows] = _patterns([analysis.pattern_names[row] for row in rows])
        title = _title(evidence, rows, card, {earlier.label for earlier in senses})
        card = replace(card, id=number, label=title, patterns=own_patterns)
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
    )


def _glosses(evidence: Evidence, members: Sequence[Array]) -> list[WordNetSense | None]:
    glossary = evidence.glossary
    if glossary is None:
        return [None] * len(members)
    phrases = [_phrase_of(evidence, rows) for rows in members]
    plain = [rows for rows, phrase in zip(members, phrases, strict=True) if phrase is None]
    of_plain = iter(choose_glosses(glossary, plain))
    glosses = []
    for rows, phrase in zip(members, phrases, strict=True):
        if phrase is None:
            glosses.append(next(of_plain))
        else:
            is_borne_out = support_for(glossary, rows, phrase).mean() >= LEAST_SUPPORT
            glosses.append(phrase if is_borne_out else None)
    return glosses


def _phrase_of(evidence: Evidence, rows: Array) -> WordNetSense | None:
    """The best sense of the fixed phrase that all of these uses are part of, if there is one."""
    phrases = [evidence.phrases[row] for row in rows]
    if not all(phrases) or len({senses[0].lemma for senses in phrases}) > 1:
        return None
    senses: Sequence[WordNetSense] = phrases[0]
    if evidence.glossary is None:
        return senses[0]
    return senses[int(evidence.glossary.fit(rows, senses).mean(0).argmax())]


def _card(
    analysis: Analysis, rows: Array, rivals: Sequence[Array], gloss: WordNetSense | None
) -> Sense:
    evidence = analysis.evidence
    phrase = _phrase_of(evidence, rows)
    named = None if phrase else name_kind(evidence, rows)
    if named and not _is_the_name_of(gloss, evidence.glossary):
        gloss = None
    commonest = Counter(evidence.supersenses[row] for row in rows).most_common(1)[0][0]
    supersense = gloss.label if gloss else named or commonest
    pos = pos_of(supersense) if supersense else None
    wordnet = evidence.glossary and evidence.glossary.wordnet
    collocates = evidence.collocates.distinctive(rows.tolist())
    substitutes = () if phrase else choose_substitutes(evidence, rows, rivals, gloss, pos)
    definition = wordnet.gloss(gloss.key) if gloss and wordnet else None
    return Sense(
        id=0,
        label="",
        size=len(rows),
        typical=typical_rows(analysis, rows, gloss, set(collocates)),
        collocates=tuple(collocates),
        substitutes=substitutes,
        supersense=supersense,
        wordnet_key=gloss.key if gloss else None,
        gloss=definition,
        is_name=bool(named) and gloss is None,
        phrase=phrase.lemma.replace("_", " ") if phrase else None,
    )


def _is_the_name_of(sense: WordNetSense | None, glossary: Glossary | None) -> bool:
    """WordNet knows the places called Paris, but any Mr Crane lies near the writer of that name."""
    if sense is None or glossary is None:
        return False
    return glossary.wordnet.is_proper(sense) and sense.label != "noun.person"


def _title(evidence: Evidence, rows: Array, card: Sense, taken: set[str]) -> str:
    forms = Counter(" ".join(evidence.uses[row].word.split()) for row in rows)
    word = max(forms, key=lambda form: (form[0].isupper() == card.is_name, forms[form]))
    as_phrase = [card.phrase] if card.phrase else []
    numbered = (f"{word} {number}" for number in count(len(taken) + 1))
    titles = chain(as_phrase, possible_titles(card, word, evidence.lang), numbered)
    return next(title for title in titles if title not in taken)


def _patterns(names: Sequence[str]) -> tuple[tuple[Pattern, ...], list[int]]:
    """A sense's patterns, the largest first, and the number of each use's."""
    sizes = Counter(names)
    order = sorted(sizes, key=lambda name: (name == OTHER_USES, -sizes[name]))
    patterns = tuple(Pattern(number, name, sizes[name]) for number, name in enumerate(order))
    return patterns, [order.index(name) for name in names]
