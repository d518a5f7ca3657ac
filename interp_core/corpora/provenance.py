"""The record of how a result was made, which every export carries."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from interp_core.corpora.corpus import Corpus
from interp_core.encoders.models import Model
from interp_core.foundations import paths
from interp_core.foundations.assets import Asset
from interp_core.foundations.cache import DiskCache, owned_key
from interp_core.foundations.storage import ID_LENGTH
from interp_core.foundations.version import VERSION

_CHECKSUMS_BYTES = 10**6


@dataclass(frozen=True)
class CorpusRecord:
    """Which text was read."""

    name: str
    lang: str
    sentences: int
    words: int
    checksum: str
    """The SHA-256 of its sentences, which is the same on any machine."""


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """Enough to make a result again."""

    version: str
    model: str
    revision: str
    runtime: str
    assets: dict[str, str]
    """The checksum of each thing that was fitted for the model, by its name."""
    corpora: tuple[CorpusRecord, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    fingerprint: str = ""
    """One hash of all the weights and settings that found the senses."""

    @classmethod
    def of(
        cls,
        model: Model,
        assets: Sequence[Asset | None],
        *,
        corpora: Sequence[Corpus] = (),
        options: Mapping[str, Any],
        seed: int = 0,
    ) -> "Provenance":
        """Describe a run."""
        return cls(
            version=VERSION,
            model=model.id.name,
            revision=model.id.revision,
            runtime=model.runtime,
            assets={asset.name: asset.checksum[:ID_LENGTH] for asset in assets if asset},
            corpora=tuple(map(_record_of, corpora)),
            options=dict(options),
            seed=seed,
        )

    def to_dict(self) -> dict[str, Any]:
        """The record as JSON holds it."""
        return asdict(self)

    def paragraph(self) -> str:
        """A methods paragraph to paste into a paper."""
        sentences = [
            f"Made with Sense Atlas {self.version} and the encoder {self.model} (revision "
            f"{self.revision[:ID_LENGTH]}, in {self.runtime})."
        ]
        for corpus in self.corpora:
            sentences.append(
                f"The corpus '{corpus.name}' has {corpus.words:,} words in {corpus.sentences:,} "
                f"sentences (SHA-256 {corpus.checksum[:ID_LENGTH]})."
            )
        options = [f"{name}: {_in_words(value)}" for name, value in self.options.items()]
        sentences.append(f"Options were {'; '.join([*options, f'seed: {self.seed}'])}.")
        return " ".join(sentences)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)


def _record_of(corpus: Corpus) -> CorpusRecord:
    checksum = corpus_checksum(corpus)
    return CorpusRecord(corpus.name, corpus.lang, corpus.n_sentences, corpus.n_words, checksum)


def corpus_checksum(corpus: Corpus) -> str:
    """The SHA-256 of a snapshot's sentences, each with a line feed. It is kept in the cache."""
    key = owned_key([corpus.id], corpus.id, corpus.n_sentences)
    cache = DiskCache(paths.cache_dir("checksums"), _CHECKSUMS_BYTES)
    if cached := cache.get(key):
        return str(cached[1])
    checksum = hashlib.sha256()
    for text in corpus.all_texts():
        checksum.update(f"{text}\n".encode())
    cache.put(key, {}, checksum.hexdigest())
    return checksum.hexdigest()
