"""Encode a data set once, in shards on disk, so that any run can stop and go on later."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open

from interp_core.encoders.models import Model
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import code_of
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import digest, pack_arrays, write_bytes
from interp_core.foundations.workers import map_tasks

_SHARD_PASSAGES = 1000


def _name(layers: Iterable[int]) -> str:
    return "+".join(map(str, layers))


@dataclass(frozen=True)
class VectorStore:
    """One float16 vector for each target of a data set: at each layer, or as one mean."""

    shards: tuple[Path, ...]

    @property
    def n_layers(self) -> int:
        """How many layers the model has, counting the embedding."""
        with safe_open(self.shards[0], "np") as shard:
            names = shard.keys()
        return 1 + max(int(name.split("+")[-1]) for name in names)

    def batches(self, layers: Sequence[int]) -> Iterator[Array]:
        """The mean of `layers`, as one float32 (targets, width) array a shard."""
        for path in self.shards:
            with safe_open(path, "np") as shard:
                stored = shard.keys()
                names = [_name(layers)] if _name(layers) in stored else list(map(str, layers))
                total = sum(shard.get_tensor(name).astype(np.float32) for name in names)
            yield np.asarray(total / len(names))

    def pooled(self, layers: Sequence[int]) -> Array:
        """The float32 (targets, width) mean of `layers`."""
        return np.concatenate(list(self.batches(layers)))


@dataclass(frozen=True)
class EncodingPlan:
    """Which model encodes, and where."""

    model: Model
    folder: Path | None = None
    """For the shards, in place of the cache."""
    mean_of_last: int | None = None
    """Keep only the mean of this many top layers, which takes a small part of the disk."""

    def in_float32(self) -> "EncodingPlan":
        """The same plan at full precision."""
        return replace(self, model=replace(self.model, runtime="float32"))

    def encode(
        self, title: str, passages: Sequence[Passage], report: Report = silent
    ) -> VectorStore:
        """Encode the passages whose shards are not on disk yet."""
        folder = (self.folder or paths.cache_dir("vectors")) / paths.slug(self.model.id.name)
        shards: dict[Path, Sequence[Passage]] = {}
        order = []
        for start in range(0, len(passages), _SHARD_PASSAGES):
            chunk = passages[start : start + _SHARD_PASSAGES]
            places = [(passage.text, passage.spans) for passage in chunk]
            key = digest(code_of("encoders"), self.model.key, places, self.mean_of_last)
            order.append(folder / f"{key}.safetensors")
            if not _is_whole(order[-1]):
                shards[order[-1]] = chunk
        done = len(passages) - sum(map(len, shards.values()))

        def within_shard(progress: Progress) -> None:
            """Often, so that a queue can pause the work."""
            report(Progress(f"Encoding {title}", done + progress.done, len(passages), "sentences"))

        work = partial(_encode_shard, self.mean_of_last)
        results = map_tasks(work, self.model, shards.values(), within_shard)
        for path, chunk in shards.items():
            report(Progress(f"Encoding {title}", done, len(passages), "sentences"))
            write_bytes(path, next(results))
            done += len(chunk)
        return VectorStore(tuple(order))


def _is_whole(path: Path) -> bool:
    try:
        with safe_open(path, "np"):
            return True
    except (OSError, SafetensorError):
        return False


def _encode_shard(
    mean_of_last: int | None, model: Model, passages: Sequence[Passage], report: Report
) -> bytes:
    vectors = load_encoder(model).encode(passages, report=report)
    limit = np.finfo(np.float16).max
    vectors.clip(-limit, limit, out=vectors)
    layers = range(vectors.shape[1])
    groups = [layers[-mean_of_last:]] if mean_of_last else [[layer] for layer in layers]
    return pack_arrays({_name(each): vectors[:, each].mean(1).astype("f2") for each in groups})
