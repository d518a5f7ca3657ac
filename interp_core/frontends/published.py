"""A word map under the names that programs rely on. Here alone, our own names are translated.

A use is a *context* or a *point*, a sense a *cluster*, collocates are *keywords*, and *sense* is
a WordNet key.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from interp_core.corpora.corpus import Corpus
from interp_core.foundations.arrays import Array
from interp_core.foundations.frames import frame, table_html
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.wording import counted
from interp_core.frontends.sense_editor import SenseEditor
from interp_core.senses.dictionaries.documents import format_named
from interp_core.senses.division import Division, Pattern, Sense
from interp_core.senses.inventory import MODEL
from interp_core.tasks.dictionary.drafting import make_entry
from interp_core.tasks.dictionary.sketch import Company
from interp_core.tasks.dictionary.survey import Surveyed, sketched
from interp_core.tasks.wordmap import explore
from interp_core.tasks.wordmap.own_sentence import Landing
from interp_core.tasks.wordmap.side_by_side import senses_at
from interp_core.tasks.wordmap.word_map import WordMap, analysis_of

if TYPE_CHECKING:
    import pandas

CLUSTER = "cluster"
Reopen = Callable[[], AbstractContextManager[tuple[Corpus, ...]]]
"""Opens a map's corpora again: a file or a list is indexed only while it is in use."""


@dataclass(frozen=True)
class Cluster:
    """A sense. `senses.division.Sense` says what each field is."""

    id: int
    label: str
    size: int
    keywords: tuple[str, ...]
    typical: tuple[int, ...]
    supersense: str | None
    sense: str | None
    gloss: str | None
    substitutes: tuple[str, ...]
    patterns: tuple[Pattern, ...]
    is_name: bool
    is_phrase: bool
    firmness: float | None
    definition: str | None
    named_by: str
    is_new: bool
    gloss_source: str | None
    gloss_licence: str | None
    defined_by: str | None
    is_compound: bool
    is_mixed: bool

    @classmethod
    def of(cls, sense: Sense) -> "Cluster":
        """Translate a sense."""
        values = dict(vars(sense))
        gloss = values.pop("gloss")
        listed = values.pop("listed")
        worded = listed if listed and listed.definition else sense.draft
        del values["draft"], values["lemma"]
        return cls(
            keywords=values.pop("collocates"),
            is_phrase=values.pop("phrase") is not None,
            sense=gloss and gloss.wordnet_key,
            gloss=gloss and gloss.definition,
            gloss_source=gloss and gloss.defined_by,
            gloss_licence=gloss and gloss.licence,
            definition=worded.definition if worded else None,
            defined_by=worded.defined_by if worded else None,
            named_by=sense.named_by,
            **values,
        )


@dataclass(frozen=True)
class Clustering:
    """A word's senses, and each use's sense; -1 for one that is set aside."""

    clusters: tuple[Cluster, ...]
    assignment: tuple[int, ...]

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each sense."""
        return frame(
            {
                "sense": cluster.label,
                "size": cluster.size,
                "definition": cluster.definition or cluster.gloss,
                "supersense": cluster.supersense,
                "substitutes": ", ".join(cluster.substitutes),
                "collocates": ", ".join(cluster.keywords),
            }
            for cluster in self.clusters
        )

    def _repr_html_(self) -> str:
        return table_html(counted(len(self.clusters), "sense"), self.to_frame())


class PublishedMap:
    """The uses of a word, with a place for each at every layer. It is `interp_core.WordMap`."""

    def __init__(self, word_map: WordMap, reopen: Reopen | None = None) -> None:
        self.source = word_map
        self._reopen: Reopen = reopen or (lambda: nullcontext(word_map.request.query.corpora))
        self.provenance = word_map.request.provenance()  # now, while a file's index is there
        self.word = word_map.word
        self.model = word_map.model
        self.layers = word_map.layers
        self.contexts = word_map.uses
        self.xy = word_map.xy
        self.vectors = word_map.encoded.vectors
        self.sense_vectors = word_map.encoded.sense_vectors
        self.supersenses = word_map.supersenses
        self.senses = word_map.wordnet_keys
        self.separation = word_map.separation
        self.total = word_map.tally.total if word_map.tally else None
        self.per_million = word_map.tally.per_million if word_map.tally else None

    def __repr__(self) -> str:
        return f"WordMap(word={self.word!r}, model={self.model!r})"

    def clustering(
        self, detail: int = 0, *, layer: int | None = None, count: int | None = None
    ) -> Clustering:
        """The senses at a level of detail, from -2, the coarsest, to 2, the finest.

        With `layer`, they come from that layer alone. With `count`, there are that many.
        """
        division = self.source.division(detail)
        if layer is not None or count is not None:
            division = senses_at(self.source.divided_as(division), layer, count)
        return Clustering(tuple(map(Cluster.of, division.senses)), division.assignment)

    def _of(self, source: WordMap) -> "PublishedMap":
        changed = copy(self)
        changed.source = source
        return changed

    def edit(self, detail: int = 0) -> "SenseEditor[PublishedMap]":
        """Start to change the senses. This map stays as it is."""
        return SenseEditor(self.source, detail, self._of)

    def entry(self, format: str = "json", detail: int = 0) -> bytes:
        """Write up the senses as a dictionary entry: docx, markdown, tei, lift or json."""
        document = format_named(format)
        word_map = self.source
        assert word_map.tally, "only a preview has none"
        found = Surveyed(self.word, word_map.uses, word_map.division(detail), word_map.tally)
        with self._reopen() as corpora:
            query = replace(word_map.request.query, corpora=corpora)
            model = word_map.request.senses
            found = sketched(found, Company.of(query), model, query, analysis_of(word_map))
            entry = make_entry(found, query, self.provenance)
        return document.write([entry])

    def vectors_at(self, layer: int) -> Array:
        """The uses' float32 (uses, width) vectors at one layer."""
        self.source.check_layer(layer)
        return self.vectors[:, layer].astype(np.float32)

    def methods(self) -> str:
        """A methods paragraph to paste into a paper."""
        return f"{self.provenance.paragraph()} The senses are {self.source.division().whose}."

    def to_frame(self, detail: int = 0) -> "pandas.DataFrame":
        """A row for each use, with its sense and its place at the last layer."""
        cells = self.source.division(detail).cells_by_row()
        places = zip(self.contexts, cells, self.xy[:, -1].tolist(), strict=True)
        return frame(use.to_row(sense | {"x": x, "y": y}) for use, sense, (x, y) in places)

    def _repr_html_(self) -> str:
        clustering = self.clustering()
        examples = [self.contexts[cluster.typical[0]].text for cluster in clustering.clusters]
        table = clustering.to_frame().reindex(columns=["sense", "size", "definition"])
        caption = f"{self.word}: {len(self.contexts):,} uses, read by {self.model}"
        return table_html(caption, table.assign(example=examples))

    def _points(self, division: Division) -> list[dict[str, Any]]:
        xy = self.xy.astype(float).round(4).tolist()
        decided = set(division.decided)
        tally = self.source.tally
        copies = tally.copies if tally else [1] * len(self.contexts)
        between = [None if other < 0 else other for other in division.between]
        return [
            {
                "id": use.id,
                **asdict(use),
                "copies": copies[row],
                "cluster": division.assignment[row],
                "pattern": division.patterns[row],
                "between": between[row],
                "decided": row in decided,
                "supersense": self.supersenses[row],
                "sense": self.senses[row],
                "xy": xy[row],
            }
            for row, use in enumerate(self.contexts)
        ]

    def to_dict(self, detail: int = 0) -> dict[str, Any]:
        """The map as `sense-atlas map` writes it in JSON."""
        division = self.source.division(detail)
        clusters = [asdict(Cluster.of(sense)) for sense in division.senses]
        for cluster, share in zip(clusters, self.source.shares(detail), strict=False):
            cluster |= asdict(share)
        return {
            "word": self.word,
            "model": self.model,
            "total": self.total,
            "per_million": self.per_million,
            "forms": dict(self.source.tally.forms) if self.source.tally else {},
            "forms_left_out": dict(self.source.tally.left_out) if self.source.tally else {},
            "layers": self.layers,
            "whose_senses": division.whose,
            "provenance": self.provenance.to_dict() | {"detail": detail},
            "clusters": clusters,
            "points": self._points(division),
        }


def published_attributes(word_map: WordMap, detail: int) -> dict[str, list[Any]]:
    """What the uses can be coloured by, with the sense under its published name."""
    columns = explore.attributes(word_map, detail)
    return {CLUSTER: columns.pop(explore.SENSE), **columns}


def _places(xy: Sequence[Sequence[float]]) -> dict[str, float]:
    cells: dict[str, float] = {}
    for number, (x, y) in enumerate(xy):
        cells |= {f"x{number}": x, f"y{number}": y}
    return cells


def own_points(division: Division, landings: Sequence[Landing]) -> list[dict[str, Any]]:
    """Describe the stars of the user's own sentences."""
    return [
        {
            "sentence": landing.use.text,
            "word": landing.use.word,
            "start": landing.use.start,
            "end": landing.use.end,
            CLUSTER: division.label_of(landing.sense(division)),
            "xy": landing.xy.astype(float).round(4).tolist(),
        }
        for landing in landings
    ]


def points_csv(
    word_map: WordMap,
    detail: int = 0,
    *,
    layer: int = -1,
    selected: Collection[int] = (),
    more: explore.Columns | None = None,
    landings: Sequence[Landing] = (),
) -> bytes:
    """Write a row for each use. `x` and `y` are at `layer`; `x0`, `y0` and so on at each layer."""
    columns = {**published_attributes(word_map, detail), **(more or {})}
    patterns = columns.pop("pattern", [None] * len(word_map.uses))
    of_senses = word_map.division(detail).cells_by_row()
    xy = word_map.xy.astype(float).round(4).tolist()
    chosen = set(selected)
    rows = []
    for row, use in enumerate(word_map.uses):
        cells = {"sentence": use.text, "word": use.word, "start": use.start, "end": use.end}
        cells |= {"record": use.record} | {name: values[row] for name, values in columns.items()}
        cells |= _places(xy[row])
        cells |= {
            "id": use.id,
            "pattern": patterns[row],
            "decided by": of_senses[row]["decided by"],
        }
        cells |= {"selected": "yes" if row in chosen else "no", "model": word_map.model}
        cells |= {"layer": word_map.layers[layer], "x": xy[row][layer][0], "y": xy[row][layer][1]}
        rows.append(
            cells | {name: cell for name, cell in of_senses[row].items() if name != "sense"}
        )
    for own in own_points(word_map.division(detail), landings):
        x, y = own["xy"][layer]
        cells = {name: own[name] for name in ("sentence", "word", "start", "end", CLUSTER)}
        cells |= {"source": "your sentence", "decided by": MODEL, "model": word_map.model}
        rows.append(cells | _places(own["xy"]) | {"layer": word_map.layers[layer], "x": x, "y": y})
    return to_csv(rows)
