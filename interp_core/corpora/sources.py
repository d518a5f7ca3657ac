"""Open whatever a command or a function is given as a corpus: a name, a path, or the text itself.

A file or a list is indexed only for as long as it is in use. Nothing of its text stays on disk.
"""

import contextlib
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from interp_core.corpora import library
from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.indexing import build_corpus
from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import paths
from interp_core.foundations.cache import code_of
from interp_core.foundations.passages import Passage
from interp_core.foundations.paths import typed_path
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import digest, new_id, path_digest, scratch_file
from interp_core.foundations.workspace import Workspace
from interp_core.text.languages import parse_language

Source = str | Sequence[Passage]


@contextlib.contextmanager
def _temporary(id: str, name: str, passages: Iterable[Passage], report: Report) -> Iterator[Corpus]:
    """Index passages. The id stands for their content, so a stopped run finds its work again."""
    with scratch_file(paths.cache_dir("reading")) as path:
        yield replace(build_corpus(path, name, passages, report=report, id=id), is_temporary=True)


def _open(
    source: Source, name: str, options: ReadOptions, report: Report
) -> contextlib.AbstractContextManager[Corpus]:
    if not isinstance(source, str):
        lang = parse_language(options.lang) if options.lang else None
        stated = [replace(passage, lang=passage.lang or lang) for passage in source]
        return _temporary(digest(name, stated), name, stated, report)
    path = typed_path(source)
    is_path = bool(source) and path.exists()
    is_named = source == STARTER or library.find_corpus(source, Workspace.local())
    if is_path and not is_named:
        content = path_digest(path) if path.is_dir() or path.is_file() else new_id()
        id = digest(code_of("corpora", "text"), content, options)
        return _temporary(id, path.absolute().name, read_passages(path, options), report)
    if is_path:
        logging.getLogger(__name__).warning(
            f"The corpus '{source}' was read, and not the file or folder of that name. "
            f"For that, write ./{source}."
        )
    return contextlib.nullcontext(library.open_corpus(source, Workspace.local(), report))


@contextlib.contextmanager
def opened_corpora(
    sources: Sequence[Source], options: ReadOptions, report: Report = silent
) -> Iterator[tuple[Corpus, ...]]:
    """Open corpora for the machine's own user. Files of one name are called by their paths."""
    with contextlib.ExitStack() as stack:
        opened = {}
        for number, source in enumerate(sources, 1):
            name = f"your texts {number}" if len(sources) > 1 else "your texts"
            if isinstance(source, str):
                name = source
            if name not in opened:
                opened[name] = stack.enter_context(_open(source, name, options, report))
        for corpus in opened.values():
            if corpus.is_temporary and corpus.language_note:
                logging.getLogger(__name__).warning(corpus.language_note)
        counts = Counter(corpus.name for corpus in opened.values())
        yield tuple(
            replace(corpus, name=name) if counts[corpus.name] > 1 else corpus
            for name, corpus in opened.items()
        )


def forget_temporary(corpora: Iterable[Corpus]) -> None:
    """Delete what a finished run kept, so as to resume, of files and lists."""
    for corpus in corpora:
        if corpus.is_temporary:
            library.remove_what_was_made_from(corpus)
