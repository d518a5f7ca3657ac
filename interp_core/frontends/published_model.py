"""`interp_core.SenseModel`: vectors and senses for any uses that a program has."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from interp_core.corpora.indexing import empty_corpus
from interp_core.corpora.query import Drawing, Query
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations import limits
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.frames import frame, table_html
from interp_core.foundations.use import Use
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import Workspace
from interp_core.frontends import resolve, saved_work
from interp_core.frontends.given import PathOrName, Table, uses_in
from interp_core.frontends.progress_bar import progress_bar
from interp_core.frontends.published import Cluster
from interp_core.labelling.labeller import open_dictionary
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.division import Division
from interp_core.senses.finding import DETAILS
from interp_core.senses.model import SenseModel
from interp_core.text.languages import parse_language, prevailing_language
from interp_core.text.normalisation import plain
from interp_core.text.resources import ENGLISH
from interp_core.wordnet.forms import lemma_of

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class UseSense:
    """The sense that one use was given."""

    text: str
    start: int
    end: int
    cluster: int
    """Its place among the clusters; -1 if the use has none of the given senses."""
    sense: str | None
    definition: str | None
    chance: float | None
    """Of that answer, where the senses were given."""


class UseSenses(list[UseSense]):
    """One for each use, in order."""

    def __init__(self, items: Iterable[UseSense], clusters: Sequence[Cluster]) -> None:
        super().__init__(items)
        self.clusters = tuple(clusters)
        self.assignment = tuple(each.cluster for each in self)

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each use."""
        return frame(map(asdict, self), list(UseSense.__annotations__))

    def _repr_html_(self) -> str:
        return table_html(counted(len(self), "use"), self.to_frame())


def _by_use(uses: Sequence[Use], division: Division) -> UseSenses:
    found = []
    for row, use in enumerate(uses):
        card = division.card_of(division.assignment[row])
        card = None if card is None or card.is_new else card
        chance = division.chances[row] if division.chances else None
        sensed = UseSense(use.text, use.start, use.end, -1, None, None, chance)
        if card:
            sensed = replace(sensed, cluster=card.id, sense=card.label, definition=card.definition)
        found.append(sensed)
    return UseSenses(found, [Cluster.of(card) for card in division.senses if not card.is_new])


class PublishedModel:
    """A model that is loaded once, and then tells senses apart in any sentences."""

    def __init__(self, model: SenseModel, lang: str | None, *, progress: bool) -> None:
        self._model = model
        self._lang = lang
        self._progress = progress
        self.name = model.model.id.name
        self.fingerprint = model.fingerprint

    def __repr__(self) -> str:
        return f"SenseModel(name={self.name!r}, lang={self._lang!r})"

    @classmethod
    def load(
        cls,
        model: str | None = None,
        *,
        lang: str | None = None,
        exact: bool = False,
        runtime: str | None = None,
        progress: bool = True,
    ) -> "PublishedModel":
        """Load a named model, or the usual one for a language; with neither, English's."""
        code = parse_language(lang) if lang else None
        with progress_bar(is_shown=progress) as report:
            found = resolve.sense_model(
                [code or ENGLISH], model, exact=exact, runtime=runtime, report=report
            )
            load_encoder(found.model, report)
        return cls(found, code, progress=progress)

    def embed(self, uses: Table) -> Array:
        """Give a float32 row of unit length for each use, in order."""
        found = uses_in(uses)
        if not found:
            return np.zeros((0, load_encoder(self._model.model).runtime.shape[1]), "f4")
        with progress_bar(is_shown=self._progress) as report:
            return self._model.embed(found, report).astype("f4")

    def same_sense(self, left: Table, right: Table) -> Array:
        """Give, for each pair of uses of one word, the chance that the two share a sense."""
        first, second = uses_in(left), uses_in(right)
        if len(first) != len(second):
            raise SenseAtlasError(
                f"The left has {counted(len(first), 'use')}, and the right {len(second):,}. "
                "Give as many on each side."
            )
        with progress_bar(is_shown=self._progress) as report:
            return self._model.same_sense(first, second, report) if first else np.zeros(0)

    def induce(
        self, uses: Table, inventory: "PathOrName | Table" = None, detail: int = 0
    ) -> UseSenses:
        """Find the senses in some uses of one word. A dictionary as `inventory` defines them."""
        if detail not in DETAILS:
            raise SenseAtlasError(f"There is no detail {detail}. Choose from -2 to 2.")
        return self._divided(uses_in(uses), None, inventory, detail)

    def assign(self, uses: Table, inventory: "PathOrName | Table") -> UseSenses:
        """Give each use of one word one of an inventory's senses, or none, with its chance."""
        if inventory is None:
            raise SenseAtlasError(
                "Give the senses: definitions by name, a table, a file or a name."
            )
        return self._divided(uses_in(uses), inventory, None, 0)

    def _query(self, uses: Sequence[Use], lang: str) -> Query:
        """Ask for the word that most of the uses are forms of, in a corpus that has only them."""
        wordnet = open_dictionary(self._model.labels)
        lemmas = Counter(lemma_of(plain(use.word).replace(",", " "), lang, wordnet) for use in uses)
        corpus = replace(empty_corpus(Path(), "your uses", lang), is_temporary=True)
        return self._model.query(lemmas.most_common(1)[0][0], (corpus,), Drawing())

    def _divided(
        self, uses: Sequence[Use], senses: Table, dictionary: Table, detail: int
    ) -> UseSenses:
        if not uses:
            return UseSenses([], [])
        limits.check_limit("uses", len(uses), limits.MAX_USES, "Give fewer at once.")
        lang = self._lang or prevailing_language([use.text for use in uses])
        query = self._query(uses, lang)
        listing = saved_work.listings_in(senses, [query]).get(query.text)
        with progress_bar(is_shown=self._progress) as report:
            if dictionary is None or isinstance(dictionary, str | os.PathLike):
                named = None if dictionary is None else os.fspath(dictionary)
                model = resolve.with_dictionaries(self._model, lang, Workspace.local(), named)
            else:
                model = replace(self._model, dictionary=_as_dictionary(dictionary, query))
            analysis = model.analyse(model.reader.encode(uses, report), lang)
        return _by_use(uses, model.divide(analysis, listing, detail))


def _as_dictionary(senses: Table, query: Query) -> Dictionary:
    found = saved_work.inventory_of(senses, query)
    if not isinstance(found, Dictionary):
        raise SenseAtlasError("`induce` takes definitions. To sort uses by examples, use `assign`.")
    return found
