"""The labelled words of the Axes page, with their coordinates on any axes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from interp_core.encoders.models import Model
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.foundations.cache import code_of, result_cache
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import digest
from interp_core.labelling.axes import Axes, pool
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.examples import draw_sample
from interp_core.wordnet.semcor import has_function_words, read_semcor

_EVERY = 3  # sentences; that leaves about as many words as a plot can show


@lru_cache(maxsize=1)
def labelled_sample(wordnet: WordNet) -> list[Passage]:
    """WordNet's examples, balanced over the labels. Drawing takes seconds, so they are cached."""
    key = digest("sample", code_of("wordnet"))
    if cached := result_cache().get(key):
        return [
            Passage(text, (Target(start, end, labels=(label,)),), "en", "WordNet examples")
            for text, start, end, label in cached[1]
        ]
    sample = draw_sample(wordnet)
    rows = [(p.text, t.start, t.end, t.labels[0]) for p in sample for t in p.targets or ()]
    result_cache().put(key, {}, rows)
    return sample


@lru_cache(maxsize=1)
def running_text(semcor: Path) -> list[Passage]:
    """Sentences of SemCor's held-out documents, in which every content word is tagged.

    Names are left out, since the bases file them differently.
    """
    held_out = list(filter(has_function_words, read_semcor(semcor, only_held_out=True)))
    sample = []
    for passage in held_out[::_EVERY]:
        if targets := tuple(t for t in passage.targets or () if t.labels and not t.name_kind):
            sample.append(replace(passage, targets=targets))
    return sample


def sample_key(sample: list[Passage], axes: Axes) -> str:
    """What a sample's coordinates on some axes are stored under."""
    return digest([(passage.text, passage.spans) for passage in sample], axes.info["sha256"])


def stored_coordinates(sample: list[Passage], axes: Axes, saved: Sequence[Asset]) -> Array | None:
    """Coordinates that `fit` saved, or that were computed earlier. They need no model."""
    key = sample_key(sample, axes)
    for asset in saved:
        if key in asset.info["keys"]:
            return asset.arrays()[key].astype("f4")
    cached = result_cache().get(key)
    return cached[0]["coordinates"] if cached else None


def compute_coordinates(
    sample: list[Passage], axes: Axes, model: Model, report: Report = silent
) -> Array:
    """Encode a sample, and keep its coordinates in the cache."""
    encoder = load_encoder(model, report)
    coordinates = axes.transform(pool(encoder.encode(sample, report=report), axes.layers))
    result_cache().put(sample_key(sample, axes), {"coordinates": coordinates})
    return coordinates
