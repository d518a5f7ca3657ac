"""Compare words one at a time. Each result is cached, so a stopped run goes on where it was."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import msgspec

from interp_core.foundations import limits
from interp_core.foundations.cache import result_cache
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.workers import map_tasks
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.compare.controls import control_gap
from interp_core.tasks.compare.measuring import WordTask, measure_word
from interp_core.tasks.compare.request import CompareRequest, draw
from interp_core.tasks.compare.results import SIGNIFICANT, WordChange


def compare_words(
    request: CompareRequest,
    words: Sequence[str],
    *,
    saved: Mapping[str, SavedSenses],
    scheduler: str | None = None,
    report: Report = silent,
) -> Iterator[WordChange]:
    """Measure each word, in its `saved` senses if it has any. Those done before come first."""
    words = list({word.casefold(): word for word in words}.values())
    limits.check_limit("words", len(words), limits.MAX_COMPARED_WORDS, "Compare fewer at once.")
    done = 0

    def key_of(word: str) -> str:
        return request.cache_key(word, saved[word].to_bytes() if word in saved else None)

    def overall(_: Progress) -> None:
        report(Progress("Comparing", done, len(words), "words"))

    new = []
    for word in words:
        if cached := result_cache().get(key_of(word)):
            done += 1
            yield msgspec.convert(cached[1], WordChange)
        else:
            new.append(word)
    limit = request.drawing.limit
    tasks = (WordTask(word, draw(request.searches(word), limit), saved.get(word)) for word in new)
    for result in map_tasks(measure_word, request, tasks, scheduler=scheduler, report=overall):
        # Controls are costly, and needless where a random split does as much.
        if (result.unadjusted_contexts_p or 1) < SIGNIFICANT:
            gap = control_gap(request, result.word, scheduler, overall)
            result = replace(result, control_gap=gap)
        result_cache().put(key_of(result.word), {}, msgspec.to_builtins(result))
        done += 1
        yield result
