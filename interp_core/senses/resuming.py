"""Work through many words. Each result is cached, so a stopped run goes on where it was."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

import msgspec

from interp_core.foundations.cache import result_cache
from interp_core.foundations.progress import Progress, Report

Result = TypeVar("Result")


def word_by_word(
    kind: type[Result],
    keys: Mapping[str, str],
    make: Callable[[list[str], Report], Iterable[tuple[str, Result]]],
    task: str,
    report: Report,
) -> Iterator[tuple[str, Result]]:
    """Give each word with its result: first the cached ones, then what `make` makes of the rest."""
    new = []
    for word, key in keys.items():
        if cached := result_cache().get(key):
            yield word, msgspec.convert(cached[1], kind)
        else:
            new.append(word)
    done = len(keys) - len(new)

    def overall(_: Progress) -> None:
        report(Progress(task, done, len(keys), "words"))

    for word, result in make(new, overall):
        result_cache().put(keys[word], {}, msgspec.to_builtins(result))
        done += 1
        yield word, result
