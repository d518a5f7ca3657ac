"""The functions that `interp_core` exports. Each fetches what it needs on first use."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeAlias, overload

from interp_core.corpora import library
from interp_core.corpora.corpus import STARTER
from interp_core.corpora.groups import groups_of
from interp_core.corpora.query import DEFAULT_LIMIT, split_query
from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.examples import examples_in, read_examples
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.encoders.models import DEFAULT_MODELS, fetch_model
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.paths import typed_path
from interp_core.foundations.use import OWN_COLUMN, column_heading
from interp_core.foundations.workspace import Workspace
from interp_core.frontends import resolve, saved_work
from interp_core.frontends.given import (
    TABLE,
    PathOrName,
    Table,
    drawing_of,
    listed,
    passages_in,
    periods_of,
    rows_of,
    source_of,
)
from interp_core.frontends.progress_bar import progress_bar
from interp_core.frontends.published import CLUSTER, PublishedMap, published_attributes
from interp_core.labelling.annotation import Annotation, Annotations
from interp_core.labelling.annotator import annotator_for
from interp_core.labelling.axes import CALIBRATED
from interp_core.labelling.corrections import apply_corrections
from interp_core.tasks.compare.comparing import compare_words
from interp_core.tasks.compare.request import DEFAULT_USES, CompareRequest
from interp_core.tasks.compare.results import Comparison
from interp_core.tasks.wordmap import explore
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.side_by_side import SideBySide, set_side_by_side
from interp_core.tasks.wordmap.word_map import with_drafts, with_senses
from interp_core.text.languages import parse_language

if TYPE_CHECKING:
    import plotly.graph_objects as go

AnyCorpus: TypeAlias = "PathOrName | Table"
AnySenses: TypeAlias = "PathOrName | Table | None"


def word_map(
    word: str,
    *,
    corpus: AnyCorpus = STARTER,
    model: str | None = None,
    limit: int = DEFAULT_LIMIT,
    inflections: bool = False,
    exact: bool = False,
    use_cache: bool = True,
    senses: AnySenses = None,
    text_column: str | None = None,
    without: str | Sequence[str] = (),
    pos: str | None = None,
    where: str | Sequence[str] = (),
    seed: int = 0,
    runtime: str | None = None,
    saved: bool = True,
    dictionary: "PathOrName | None" = None,
    also: str | Sequence[str] = (),
    progress: bool = True,
) -> PublishedMap:
    """Map the uses of a word, a phrase, or several of them separated by commas.

    `corpus` is a corpus's name, a file, a folder, a list of strings or a DataFrame. `model` is a
    hub name or a folder; by default it suits the corpus's language. `exact` encodes whole sentences
    in float32. `senses` names saved senses, or is a file or a DataFrame of examples of each.
    Without it, the word's saved senses are shown, unless `saved` is False.
    """
    split_query(word)  # a bad one is refused before anything is fetched
    drawing = drawing_of(
        limit=limit, inflections=inflections, without=without, pos=pos, where=where, seed=seed
    )
    reopen = partial(opened_corpora, [source_of(corpus, text_column)], ReadOptions(text_column))
    drawing = replace(drawing, also=tuple(listed(also)))
    with progress_bar(is_shown=progress) as report, reopen() as corpora:
        reader = resolve.sense_model_for(
            corpora, model, dictionary, exact=exact, runtime=runtime, report=report
        )
        request = resolve.map_request(word, corpora, reader, drawing)
        given = saved_work.senses_given([request.query], senses, use_saved=saved)
        found = with_senses(build_map(request, report, use_cache=use_cache), given.get(word))
        return PublishedMap(with_drafts(found, 0, report), reopen)


def map_figure(
    word_map: PublishedMap, *, colour: str = CLUSTER, layer: int = -1, detail: int = 0
) -> "go.Figure":
    """Draw the map at one layer, with a frame for every layer and a slider to move between them.

    `colour` is cluster, pattern, part of speech, supersense, predicted sense, gold sense,
    word form, source, corpus, position in the sentence, or one of the corpus's columns.
    """
    from interp_core.frontends.figures.word_map import map_spec, with_slider

    source = word_map.source
    columns = published_attributes(source, detail)
    if colour.startswith(OWN_COLUMN):  # so it is the corpus's, whatever we call ours
        colour = column_heading(colour.removeprefix(OWN_COLUMN))
    if colour not in columns:
        raise SenseAtlasError(
            f"This map cannot be coloured by '{colour}'. Use: {', '.join(columns)}."
        )
    source.check_layer(layer)
    attribute = explore.SENSE if colour == CLUSTER else colour
    return with_slider(map_spec(source, attribute, columns[colour], detail, layer), source, layer)


def side_by_side(
    left: PublishedMap, right: PublishedMap, *, layers: tuple[int | None, int | None] = (None, None)
) -> SideBySide:
    """Compare two maps of the same uses: by two models, or at two `layers` of one."""
    return set_side_by_side(left.source, right.source, layers)


def compare(
    words: str | Sequence[str] | None = None,
    *,
    corpus: AnyCorpus = STARTER,
    other: "AnyCorpus | None" = None,
    by: str | None = None,
    periods: int | Sequence[int | str] | None = None,
    model: str | None = None,
    inflections: bool = False,
    text_column: str | None = None,
    only: Sequence[str] = (),
    limit: int = DEFAULT_USES,
    without: str | Sequence[str] = (),
    pos: str | None = None,
    where: str | Sequence[str] = (),
    exact: bool = False,
    senses: AnySenses = None,
    seed: int = 0,
    runtime: str | None = None,
    saved: bool = True,
    dictionary: "PathOrName | None" = None,
    progress: bool = True,
) -> Comparison:
    """Rank words by how much their use differs between `corpus` and `other`, or along a column.

    Without `words`, frequent ones are chosen. `periods` cuts a column of numbers or dates into that
    many, or at those values. `only` picks values of the column, and gives their order. `senses`
    are for the first word; any other is compared in its saved senses, unless `saved` is False.
    """
    sources = [source_of(each, text_column) for each in (corpus, other) if each is not None]
    drawing = drawing_of(
        limit=limit, inflections=inflections, without=without, pos=pos, where=where, seed=seed
    )
    with (
        progress_bar(is_shown=progress) as report,
        opened_corpora(sources, ReadOptions(text_column), report) as corpora,
    ):
        grouping = groups_of(corpora, by, periods_of(periods), [str(value) for value in only])
        for note in grouping.notes:
            logging.getLogger(__name__).warning(note)
        reader = resolve.sense_model_for(
            corpora, model, dictionary, exact=exact, runtime=runtime, report=report
        )
        request = CompareRequest(grouping, reader, drawing)
        chosen = request.frequent_words() if words is None else listed(words)
        queries = [request.query(word) for word in chosen]
        own = saved_work.senses_for(
            queries, saved_work.listings_in(senses, queries[:1]), use_saved=saved
        )
        found = Comparison.of(compare_words(request, chosen, own, report), request.provenance())
        forget_temporary(corpora)
    return found


@overload
def annotate(
    text: str,
    *,
    lang: str | None = ...,
    model: str | None = ...,
    basis: str = ...,
    lexicon: bool = ...,
    text_column: str | None = ...,
    saved: bool = ...,
) -> Annotation: ...
@overload
def annotate(
    text: Table,
    *,
    lang: str | None = ...,
    model: str | None = ...,
    basis: str = ...,
    lexicon: bool = ...,
    text_column: str | None = ...,
    saved: bool = ...,
) -> Annotations: ...
def annotate(
    text: "str | Table",
    *,
    lang: str | None = None,
    model: str | None = None,
    basis: str = CALIBRATED,
    lexicon: bool = True,
    text_column: str | None = None,
    saved: bool = True,
) -> Annotation | Annotations:
    """Label the content words of a text in any language, or of each of a list or a DataFrame.

    Without `lang`, each sentence's language is detected. With `lexicon=False`, labels are ranked
    by the coordinates alone. Saved corrections apply, unless `saved` is False.
    """
    passages = [Passage(text)] if isinstance(text, str) else passages_in(text, text_column)
    longest = max(len(passage.text) for passage in passages)
    limits.check_limit("characters", longest, limits.MAX_RECORD_CHARACTERS, "Split the text.")
    if lang:
        passages = [replace(passage, lang=parse_language(lang)) for passage in passages]
    request = resolve.annotation_request(model, basis, dictionary=lexicon)
    corrections = saved_work.corrections_for(request, use_saved=saved)
    found = [
        apply_corrections(each, corrections) for each in annotator_for(request).annotate(passages)
    ]
    rows = (passage.original for passage in passages if isinstance(passage.original, Mapping))
    return found[0] if isinstance(text, str) else Annotations(found, rows)


def add_corpus(
    name: str,
    path: AnyCorpus,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    encoding: str | None = None,
) -> int:
    """Import a file, folder, archive, list or DataFrame. Returns its number of sentences."""
    source = source_of(path, text_column)
    options = ReadOptions(text_column, encoding)
    passages = read_passages(typed_path(source), options) if isinstance(source, str) else source
    code = parse_language(lang) if lang else None
    return library.add_corpus(name, passages, Workspace.local(), lang=code).n_sentences


def fit_axes(
    name: str,
    examples: "PathOrName | Table",
    *,
    model: str | None = None,
    overwrite: bool = False,
) -> dict[str, float]:
    """Fit and save axes from a table of sentence, word and label.

    They are fitted for `model`, or else for both default models. Returns each model's
    cross-validated accuracy, from 0 to 1.
    """
    from interp_core.labelling.own_axes.fitting import fit_and_save

    if isinstance(examples, str | os.PathLike):
        labelled = read_examples(typed_path(examples))
    else:
        labelled = examples_in(rows_of(examples), TABLE)
    models = (fetch_model(chosen) for chosen in ([model] if model else DEFAULT_MODELS))
    fitted = fit_and_save(name, labelled, models, Workspace.local(), overwrite=overwrite)
    return {axes.model.name: axes.info["cross_validation"]["accuracy"] for axes in fitted}
