"""Control words: how far the contexts of any word of like frequency differ between the groups.

Any two periods differ in topic, so a random split is no fair thing to set a word against.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from interp_core.corpora.uses import Search
from interp_core.foundations.cache import result_cache
from interp_core.foundations.progress import Report
from interp_core.foundations.workers import map_tasks
from interp_core.mathematics.change import measure_change
from interp_core.tasks.compare.measuring import WordTask, groups_in, read_groups
from interp_core.tasks.compare.request import FEWEST_USES, CompareRequest, draw, is_enough
from interp_core.text.matching import Matcher

_CONTROLS = 9  # a word that is like them exceeds them all one time in ten
_FEWEST_CONTROLS = 3
_USES = 25  # of each control in each group; the gap is unbiased, so few will do
_CANDIDATES = 1500  # common words to choose the controls from
_TRIED = 60  # of the candidates, before the corpus is taken to have too few
_BAND = 5  # words whose frequencies lie within this factor share their controls


def _sentences_with(request: CompareRequest, word: str) -> int:
    return max(1, *(search.sentences() for search in request.searches(word)))


def _draw_controls(request: CompareRequest, frequency: float) -> Iterator[WordTask]:
    def unlikeness(word: str) -> float:
        sentences = Search(corpus, Matcher([word], corpus.lang)).sentences()
        return abs(math.log(max(sentences, 1) / frequency))

    corpus = request.grouping.corpora[0]
    for word in sorted(request.common_words(_CANDIDATES), key=unlikeness)[:_TRIED]:
        searches = [replace(search, ignores_targets=True) for search in request.searches(word)]
        drawn = draw(searches, _USES)
        if is_enough(drawn):
            yield WordTask(word, drawn)


def _gap(request: CompareRequest, task: WordTask, report: Report) -> tuple[str, float]:
    analysis, drawn = read_groups(request, task, report)
    groups = groups_in(drawn)
    kept = np.bincount(groups)[groups] >= FEWEST_USES
    one_sense = np.zeros(kept.sum(), int)
    return task.word, measure_change(
        analysis.evidence.meanings[kept], groups[kept], one_sense
    ).excess


def control_gap(request: CompareRequest, word: str, report: Report) -> float | None:
    """The widest gap in contexts that a word's controls show. None if the corpus has too few."""
    band = round(math.log(_sentences_with(request, word), _BAND))
    key = request.cache_key("controls", band)
    if cached := result_cache().get(key):
        gaps = dict(cached[1])
    else:
        tasks = islice(_draw_controls(request, _BAND**band), _CONTROLS)
        gaps = dict(map_tasks(_gap, request, tasks, report))
        result_cache().put(key, {}, gaps)
    is_the_word = request.query(word).matcher_of_all_forms().is_form
    others = [gap for control, gap in gaps.items() if not is_the_word(control)]
    return round(max(others), 4) if len(others) >= _FEWEST_CONTROLS else None
