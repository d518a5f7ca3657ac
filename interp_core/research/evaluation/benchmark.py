"""Labelled test data, its vectors, and scores by test set."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from interp_core.corpora.readers.documents import read_passages
from interp_core.encoders.runtimes import load_encoder, open_branch
from interp_core.encoders.vector_store import EncodingPlan, VectorStore
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target, targets_of
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.supersenses import TOPS, class_of_key
from interp_core.labelling.labeller import LabelSources
from interp_core.research.datasets.raganato import DEVELOPMENT_SET, fetch_raganato, read_raganato
from interp_core.text.languages import detect_language
from interp_core.text.resources import has_wordnet

_KEY_IN_TOPS = re.compile(r".+%1:03:.*")
_SENTENCES_AT_ONCE = 256  # every layer's vectors are held meanwhile


def _read(path: Path) -> list[Passage]:
    if path.name.endswith(".xml") or (path.is_dir() and not any(path.glob("*.jsonl"))):
        return read_raganato(path)
    return [replace(p, source=p.source.removesuffix(".jsonl")) for p in read_passages(path)]


def _scored(passage: Passage) -> Passage:
    """Outside English, adjectives and adverbs are left out: they nearly all share two labels."""
    lang = passage.lang or detect_language(passage.text)
    left_out = () if has_wordnet(lang) else ("adj", "adv")
    targets = tuple(t for t in passage.targets or () if t.labels and t.pos not in left_out)
    return replace(passage, lang=lang, targets=targets)


def either_label(target: Target, found: str | None = None) -> tuple[str, ...]:
    """List a word's true labels. For "food", noun.food is as right as noun.Tops.

    Data without senses goes by the sense that was `found`.
    """
    keys = (target.senses or [found or ""]) if TOPS in target.labels else ()
    return (*map(class_of_key, filter(_KEY_IN_TOPS.fullmatch, keys)), *target.labels)


class Benchmark:
    """Labelled test words, by test set. They are always encoded in float32."""

    def __init__(self, path: Path | None, plan: EncodingPlan, report: Report = silent) -> None:
        if path and not path.exists():
            raise SenseAtlasError(f"There is no file or folder at {path}. Check the path.")
        self.passages = [
            p for p in map(_scored, _read(path or fetch_raganato(report))) if p.targets
        ]
        if not self.passages:
            raise SenseAtlasError(
                f'{path} has no labelled words. Each record needs "targets", each with "start", '
                '"end" and "supersenses".'
            )
        self.plan = plan.in_float32()
        self.report = report
        self.targets = targets_of(self.passages)
        sources = np.array([p.source for p in self.passages for _ in p.spans])
        self.sets = {str(name): sources == name for name in dict.fromkeys(sources)}
        self.is_raganato = DEVELOPMENT_SET in self.sets and len(self.sets) > 1
        if self.is_raganato:
            self.sets |= {"ALL-dev": sources != DEVELOPMENT_SET, "ALL": sources == sources}
        self.name = "raganato" if self.is_raganato else "+".join(self.sets)

    @cached_property
    def store(self) -> VectorStore:
        """The test words' vectors."""
        return self.plan.encode("the test data", self.passages, self.report)

    def sense_vectors(self, sources: LabelSources) -> Array | None:
        """The test words' (words, width) vectors from the sense branch, if labels would use it."""
        asset = sources.branch_for({passage.lang for passage in self.passages})
        if asset is None:
            return None
        encoder = load_encoder(self.plan.model, self.report)
        branch = open_branch(self.plan.model, asset)
        parts = []
        for start in range(0, len(self.passages), _SENTENCES_AT_ONCE):
            self.report(
                Progress("Running the sense branch", start, len(self.passages), "sentences")
            )
            some = self.passages[start : start + _SENTENCES_AT_ONCE]
            _, sense_vectors = encoder.encode_with_branch(some, branch)
            parts.append(np.asarray(sense_vectors))
        return np.concatenate(parts)

    @property
    def main_rows(self) -> Array:
        """Where a single figure is wanted: everything but the development set."""
        return np.asarray(self.sets.get("ALL-dev", np.ones(len(self.targets), bool)))

    def is_right(
        self, scores: Array, labels: tuple[str, ...], top: int = 1, found: Sequence[str | None] = ()
    ) -> Array:
        """Mark the words with a true label among their `top`.

        Strictly, unless senses were `found`.
        """
        best = np.argsort(-scores, axis=1, kind="stable")[:, :top]
        golds = list(map(either_label, self.targets, found)) or [t.labels for t in self.targets]
        pairs = zip(golds, best, strict=True)
        return np.array([any(labels[i] in gold for i in row) for gold, row in pairs])

    def has_right_sense(self, senses: list[str | None]) -> Array:
        """Mark the words whose WordNet sense is among their true ones."""
        pairs = zip(self.targets, senses, strict=True)
        return np.array([sense in target.senses for target, sense in pairs])

    def by_set(self, right: Array) -> dict[str, float]:
        """Turn marks into a percentage for each test set."""
        return {name: round(100 * float(right[rows].mean()), 2) for name, rows in self.sets.items()}

    def require_senses(self, study: str) -> None:
        """Refuse a study for which the data lacks lemmas or senses."""
        if not all(target.senses and target.lemma and target.pos for target in self.targets):
            raise SenseAtlasError(
                f"The {study} study needs a lemma, a part of speech and WordNet senses for every "
                "word. Use the Raganato sets, or choose another --study."
            )
