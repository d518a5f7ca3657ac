"""Label a corpus a chunk at a time. Each chunk is committed with the count that follows it."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.library import sole_labeller
from interp_core.foundations import limits
from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.foundations.database import building, writing
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.workers import map_tasks
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.annotation import Word
from interp_core.labelling.annotator import AnnotationRequest, annotator_for
from interp_core.tasks.profile.store import SCHEMA, Labelled, Part, file_names, folder_of
from interp_core.text.languages import detect_language, possible_lemmas
from interp_core.text.resources import has_wordnet
from interp_core.text.spelling import usual_form

REFERENCE_SENTENCES = 2000
_PLOTTED_SENTENCES = 500
_CHUNK = 64
_Rows = list[tuple[object, ...]]
_Sentence = tuple[int, str, bool]


@dataclass(frozen=True)
class LabelRequest:
    """What to label, with what, and for whom."""

    corpus: Corpus
    part: Part
    annotation: AnnotationRequest
    workspace: Workspace

    @property
    def axes(self) -> Asset:
        """The axes whose labels are given."""
        assert self.annotation.labels.axes
        return self.annotation.labels.axes

    @property
    def path(self) -> Path:
        """Where the labels are kept."""
        has_dictionary = self.annotation.labels.dictionary is not None
        names = file_names(self.corpus.id, self.part, self.axes, has_dictionary=has_dictionary)
        usual, *earlier = (folder_of(self.workspace) / name for name in names)
        kept = (path for path in earlier if path.exists())
        return next((path for path in kept if Labelled.open(path).was_made_with(self.axes)), usual)

    @property
    def title(self) -> str:
        """What is labelled, in words."""
        return self.part.title(self.corpus.name)

    def so_far(self) -> Labelled | None:
        """The labels that are on disk, if any."""
        return Labelled.open(self.path) if self.path.exists() else None

    def is_done(self) -> bool:
        """Whether every sentence is labelled, in a corpus that may have grown since."""
        state = self.so_far()
        if state is None or not state.is_whole:
            return False
        return self.part != Part() or state.total >= self.corpus.n_sentences

    def sentences(self) -> Array:
        """The numbers of the sentences to label."""
        part = self.part
        ids = np.arange(self.corpus.n_sentences)
        if part.column:
            inside = self.corpus.sentences_with(part.column, part.value)
            ids = np.setdiff1d(ids, inside) if part.is_reference else np.array(inside, int)
        made_up = self.corpus.made_up_source
        if part.is_reference and made_up:
            ids = np.setdiff1d(ids, self.corpus.sentences_with("source", made_up))
        if not len(ids):
            raise SenseAtlasError(f"There is no text in {self.title}. Choose another part.")
        step = max(1, len(ids) // REFERENCE_SENTENCES) if part.is_reference else 1
        return ids[::step]


def usual_lemma(word: str, lang: str | None) -> str:
    """The form under which a word is listed, where no WordNet sense gives its lemma."""
    stays = lang in (None, "ja") or has_wordnet(lang)
    lemma = word if stays else possible_lemmas(word, lang or "")[-1]
    return usual_form(lemma, lang)


def _lemma_of(word: Word) -> str:
    if word.sense and has_wordnet(word.lang):
        return word.sense.partition("%")[0].replace("_", " ")
    return usual_lemma(word.text, word.lang)


def _label_chunk(
    lang: str, request: AnnotationRequest, chunk: list[_Sentence], _report: Report
) -> tuple[_Rows, _Rows, _Rows]:
    """The rows of the tables `sentences`, `words` and `points`."""
    passages = [Passage(text, lang=detect_language(text, lang)) for _, text, _ in chunk]
    annotations = annotator_for(request).annotate(passages, remember=False)
    words = _Rows()
    points = _Rows()
    for (id, _, is_plotted), found in zip(chunk, annotations, strict=True):
        for word in found.labelled_words:
            place = (id, word.start, word.end)
            label, score = word.top[0]
            words.append((*place, found.labels.index(label), _lemma_of(word), score))
            if is_plotted:
                points.append((*place, np.asarray(word.coordinates, "<f2").tobytes()))
    return [(id,) for id, _, _ in chunk], words, points


def _begin(request: LabelRequest, total: int) -> Labelled:
    """What is unfinished goes on only with the very same model and fits."""
    found = request.so_far()
    if found and (found.is_whole or found.made_with == request.annotation.key):
        return replace(found, total=max(total, found.done))
    corpus = request.corpus
    axes = request.axes
    names = (request.annotation.model.id.name, axes.name, tuple(axes.info["labels"]))
    found = Labelled(
        request.path, corpus.id, corpus.name, request.part, *names, request.annotation.key, total
    )
    with building(request.path, SCHEMA) as database:
        found.write_info(database)
    return found


def label_corpus(request: LabelRequest, report: Report = silent) -> Labelled:
    """Label what is not labelled yet. A corpus that has grown gets its new sentences labelled."""
    corpus = request.corpus
    ids = request.sentences()
    so_far = request.so_far()
    if so_far and so_far.is_whole and (request.part.is_reference or so_far.done >= len(ids)):
        return so_far
    if request.workspace.is_visitor:
        words = corpus.n_words * len(ids) // corpus.n_sentences
        most = limits.MAX_SHARED_LABELLED_WORDS
        limits.check_limit("words or so", words, most, "Label a part of the corpus.")
        request.workspace.check_room()
    step = max(1, len(ids) // _PLOTTED_SENTENCES)

    def chunks(first: int) -> Iterator[list[_Sentence]]:
        for start in range(first, len(ids), _CHUNK):
            texts = corpus.texts(ids[start : start + _CHUNK].tolist())
            yield [(id, text, n % step == 0) for n, (id, text) in enumerate(texts, start)]

    work = partial(_label_chunk, corpus.lang)
    with sole_labeller(request.path):
        state = _begin(request, len(ids))
        results = map_tasks(work, request.annotation, chunks(state.done))
        with writing(request.path, "") as database, contextlib.closing(results):
            report(Progress(f"Labelling {request.title}", state.done, state.total, "sentences"))
            for sentences, labelled, points in results:
                database.executemany("INSERT OR REPLACE INTO sentences VALUES (?)", sentences)
                database.executemany("INSERT OR REPLACE INTO words VALUES (?,?,?,?,?,?)", labelled)
                database.executemany("INSERT INTO points VALUES (?,?,?,?)", points)
                state = replace(state, done=state.done + len(sentences))
                state.write_info(database)
                database.commit()
                report(Progress(f"Labelling {request.title}", state.done, state.total, "sentences"))
    return state
