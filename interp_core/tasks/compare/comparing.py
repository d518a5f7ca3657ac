"""Compare words one at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from interp_core.foundations import limits
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.workers import map_tasks
from interp_core.senses.counts import SenseCounts, count_by_sense
from interp_core.senses.inventory import lemma_key
from interp_core.senses.listing import Listing
from interp_core.senses.resuming import word_by_word
from interp_core.senses.saved.answers import Answer
from interp_core.tasks.compare.controls import control_gap
from interp_core.tasks.compare.dividing import divide_groups
from interp_core.tasks.compare.measuring import WordTask, groups_in, measure_word, read_groups
from interp_core.tasks.compare.request import CompareRequest, draw
from interp_core.tasks.compare.results import SIGNIFICANT, WordChange


def compare_words(
    request: CompareRequest,
    words: Sequence[str],
    given: Mapping[str, Listing],
    report: Report = silent,
) -> Iterator[WordChange]:
    """Measure each word, in its `given` senses if it has any. Those done before come first."""
    lang = request.grouping.corpora[0].lang
    words = list({lemma_key(word, lang): word for word in words}.values())
    limits.check_limit("words", len(words), limits.MAX_COMPARED_WORDS, "Compare fewer at once.")

    def make(new: list[str], overall: Report) -> Iterator[tuple[str, WordChange]]:
        limit = request.drawing.limit
        tasks = (
            WordTask(word, draw(request.searches(word), limit), given.get(word)) for word in new
        )
        for result in map_tasks(measure_word, request, tasks, overall):
            # Controls are costly, and needless where a random split does as much.
            if (result.unadjusted_contexts_p or 1) < SIGNIFICANT:
                result = replace(result, control_gap=control_gap(request, result.word, overall))
            yield result.word, result

    keys = {word: request.cache_key(word, given.get(word)) for word in words}
    return (result for _, result in word_by_word(WordChange, keys, make, "Comparing", report))


def count_word(
    request: CompareRequest,
    word: str,
    listing: Listing | None,
    answers: Sequence[Answer],
    report: Report = silent,
) -> SenseCounts:
    """Count every use of a word, in the senses that it is compared in."""
    task = WordTask(word, draw(request.searches(word), request.drawing.limit), listing)
    analysis, drawn = read_groups(request, task, report)
    division = divide_groups(request.senses, analysis, groups_in(drawn), listing).division
    query = request.query(word)
    return count_by_sense(
        request.senses, query, request.grouping, (analysis, division), answers, report
    )
