"""From what a command or a program asks of a profile to its rows."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.groups import Group, groups_of
from interp_core.foundations import limits
from interp_core.foundations.progress import Report
from interp_core.foundations.workspace import Workspace
from interp_core.frontends import saved_work
from interp_core.labelling.annotator import AnnotationRequest
from interp_core.tasks.profile.keys import Profile, Row
from interp_core.tasks.profile.labelling import LabelRequest, label_corpus, usual_lemma
from interp_core.tasks.profile.sides import Side, sides_of
from interp_core.tasks.profile.store import Part
from interp_core.text.spelling import usual_form


def groups_for(
    corpora: Sequence[Corpus], by: str | None, periods: str | None, only: Sequence[str]
) -> Sequence[Group]:
    """Give the groups that divide the first corpus, if any do."""
    if not (by or periods or only or corpora[1:]):
        return ()
    found = groups_of(corpora, by, periods, only, limits.MAX_LABELS)
    for note in found.notes:
        logging.getLogger(__name__).warning(note)
    return found.groups if by else ()


def sides_for(
    corpora: Sequence[Corpus],
    part: Part | None,
    groups: Sequence[Group],
    request: AnnotationRequest,
) -> list[Side]:
    """Plan what is labelled. A part that has nothing else to stand against has the rest."""
    first, *others = corpora
    parts = [(first, part or Part()), *((other, Part()) for other in others)]
    if part and not (groups or others):
        parts.append((first, replace(part, is_reference=True)))
    return sides_of([LabelRequest(*each, request, Workspace.local()) for each in parts], groups)


def labelled(sides: Sequence[Side], report: Report, *, use_saved: bool) -> Profile:
    """Label what is not labelled yet, and count."""
    corrections = saved_work.corrections_for(sides[0].request.annotation, use_saved=use_saved)
    for side in sides:
        label_corpus(side.request, report)
    return Profile.of(sides, corrections)


def rows_of(found: Profile, label: str | None, word: str | None) -> list[Row]:
    """List the labels; or one label's words; or one word's uses with that label."""
    if not label:
        return found.labels()
    if not word:
        return found.words(found.label_named(label))
    lang = found.readings[0].corpus.lang
    typed = found.concordance(found.label_named(label), usual_form(word, lang))
    return typed or found.concordance(found.label_named(label), usual_lemma(word, lang))
