"""SemCor, encoded by one model: what every fit and every reproduction starts from."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from interp_core.encoders.vector_store import EncodingPlan, VectorStore
from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import DiskCache, code_of
from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Target
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import digest
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER
from interp_core.labelling.axes import last_layers
from interp_core.mathematics.linear import Rows
from interp_core.mathematics.sparse import SparseCoder, fit_coder
from interp_core.wordnet.dictionary import fetch_wordnet
from interp_core.wordnet.semcor import has_function_words, is_held_out, read_semcor

_FIT_CACHE_BYTES = 10**9
_CODE_BATCH = 20_000


class Training:
    """Rows are SemCor's labelled words, in order, unless a method says otherwise."""

    def __init__(
        self, plan: EncodingPlan, documents: int | None = None, report: Report = silent
    ) -> None:
        self.plan = plan
        self.report = report
        self.model = plan.model.id
        self.wordnet = fetch_wordnet(report)
        self.folder = fetch_data_sets(["semcor"], report)["semcor"]
        self.is_whole = not documents
        if documents and documents < 2:
            raise SenseAtlasError("--documents must be 2 or more: one is held out of the fit.")
        self.passages = list(read_semcor(self.folder, documents or None))
        words = [(passage, target) for passage in self.passages for target in passage.targets or ()]
        self.is_labelled = np.array([bool(target.labels) for _, target in words])
        self.is_fully_tagged = np.array([has_function_words(passage) for passage, _ in words])
        self.is_held_out = np.array([is_held_out(passage) for passage, _ in words])
        self.targets: list[Target] = [target for _, target in words if target.labels]
        self.cache = DiskCache(paths.cache_dir("fits"), _FIT_CACHE_BYTES)

    @cached_property
    def store(self) -> VectorStore:
        """The vectors of every word, encoded when they are first needed."""
        return self.plan.encode("SemCor", self.passages, self.report)

    @property
    def paper_layers(self) -> tuple[int, ...]:
        """The layers that Ficsor and Berend average."""
        return last_layers(self.store.n_layers)

    @property
    def description(self) -> dict[str, Any]:
        """What an asset records of its training data."""
        return {
            "corpus": "SemCor 3.0",
            "sentences": len(self.passages),
            "labelled_words": len(self.targets),
            "encoded_in": self.plan.model.runtime,
        }

    def key(self, *parts: object) -> str:
        """A cache key for something that is fitted on these vectors."""
        shards = [shard.name for shard in self.store.shards]
        return digest(code_of("mathematics"), shards, *parts)

    def classes(self, *, relabel_names: bool = False) -> Array:
        """Number each word's supersense.

        SemCor files every name under noun.Tops; relabelled, it is a person, group or place.
        """
        numbers = []
        for target in self.targets:
            is_relabelled = relabel_names and target.name_kind
            label = f"noun.{target.name_kind}" if is_relabelled else target.labels[0]
            numbers.append(SUPERSENSE_NUMBER[label])
        return np.array(numbers)

    def batches(self, layers: tuple[int, ...], rows: Array | None = None) -> Iterator[Array]:
        """Give the words' mean vectors over some layers, a batch at a time.

        `rows` is a mask over all stored words, untagged ones included.
        """
        rows = self.is_labelled if rows is None else rows
        start = 0
        for batch in self.store.batches(layers):
            chosen = rows[start : start + len(batch)]
            start += len(batch)
            if chosen.any():
                yield batch[chosen]

    def vectors(self, layers: tuple[int, ...], rows: Array | None = None) -> Array:
        """All of `batches`, as one (words, width) array."""
        return np.concatenate(list(self.batches(layers, rows)))

    def sparse_codes(self, n_components: int, penalty: float) -> tuple[SparseCoder, Rows]:
        """Learn the sparse coder, and code every word. It is slow, so it is kept for later."""
        key = self.key("sparse", n_components, penalty)
        if not (cached := self.cache.get(key)):
            vectors = self.vectors(self.paper_layers)
            coder = fit_coder(vectors, n_components, penalty, self.report)
            codes = coder.transform(vectors, self.report)
            arrays = {"centre": coder.centre, "atoms": coder.atoms, "data": codes.data}
            self.cache.put(key, arrays | {"indices": codes.indices, "indptr": codes.indptr})
            return coder, codes
        arrays = cached[0]
        parts = (arrays["data"], arrays["indices"], arrays["indptr"])
        codes = sparse.csr_array(parts, (len(self.targets), n_components))
        return SparseCoder(arrays["centre"], arrays["atoms"], penalty), codes


def in_batches(rows: Rows) -> Iterator[Rows]:
    """Cut rows into batches that fit in memory when they are dense."""
    return (rows[start : start + _CODE_BATCH] for start in range(0, rows.shape[0], _CODE_BATCH))
