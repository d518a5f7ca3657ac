"""Fill the cache with the maps of a list of words, here or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from interp_core.corpora.query import Query
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report
from interp_core.foundations.use import Use
from interp_core.foundations.workers import map_tasks
from interp_core.senses.model import SenseModel
from interp_core.tasks.wordmap import map_cache
from interp_core.tasks.wordmap.builder import map_uses
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.word_map import WordMap

_Task = tuple[Query, list[Use]]


def _build(senses: SenseModel, task: _Task, report: Report) -> WordMap:
    """Map the sentences themselves, so that a worker needs no copy of the corpus."""
    query, uses = task
    return map_uses(MapRequest(query, senses), uses, report)


def precompute(
    words: Sequence[str],
    query_of: Callable[[str], Query],
    senses: SenseModel,
) -> Iterator[tuple[str, str]]:
    """Map each word, and say what became of it. Cached ones are skipped, so a rerun resumes."""
    settled: list[tuple[str, str]] = []

    def tasks() -> Iterator[_Task]:
        for word in dict.fromkeys(words):
            try:
                query = query_of(word)
                if map_cache.load_map(MapRequest(query, senses)):
                    settled.append((word, "already cached"))
                else:
                    yield query, query.draw_uses()
            except SenseAtlasError as error:
                settled.append((word, f"skipped: {error}"))

    for built in map_tasks(_build, senses, tasks()):
        query = query_of(built.word)
        word_map = replace(built, request=MapRequest(query, senses))
        word_map = word_map.counted(query.tally(built.drawn.uses))
        map_cache.save_map(word_map, with_vectors=True)
        yield query.text, f"{len(word_map.uses)} contexts"
    yield from settled
