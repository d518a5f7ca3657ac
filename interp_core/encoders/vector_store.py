"""Encode a data set once, in shards on disk, so that any run can stop and go on later."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open

from interp_core.encoders.models import Model
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import digest, pack_arrays, write_bytes
from interp_core.foundations.workers import map_tasks

_VERSION = 1
_SHARD_PASSAGES = 1000


@dataclass(frozen=True)
class VectorStore:
    """One float16 vector for each target of a data set at each layer."""

    shards: tuple[Path, ...]

    @property
    def n_layers(self) -> int:
        """How many layers it holds, counting the embedding."""
        with safe_open(self.shards[0], "np") as shard:
            return len(shard.keys())

    def batches(self, layers: Sequence[int]) -> Iterator[Array]:
        """The mean of `layers`, as one float32 (targets, width) array a shard."""
        for path in self.shards:
            with safe_open(path, "np") as shard:
                total = sum(shard.get_tensor(str(layer)).astype(np.float32) for layer in layers)
            yield np.asarray(total / len(layers))

    def pooled(self, layers: Sequence[int]) -> Array:
        """The float32 (targets, width) mean of `layers`."""
        return np.concatenate(list(self.batches(layers)))


@dataclass(frozen=True)
class EncodingPlan:
    """Which model encodes, and where."""

    model: Model
    scheduler: str | None = None
    folder: Path | None = None
    """For the shards, in place of the cache."""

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
            key = digest(_VERSION, self.model.key, [(p.text, p.spans) for p in chunk])
            order.append(folder / f"{key}.safetensors")
            if not _is_whole(order[-1]):
                shards[order[-1]] = chunk
        done = len(passages) - sum(map(len, shards.values()))

        def within_shard(progress: Progress) -> None:
            """Often, so that a queue can pause the work."""
            report(Progress(f"Encoding {title}", done + progress.done, len(passages), "sentences"))

        scheduler = self.scheduler if shards else None
        results = map_tasks(
            _encode_shard, self.model, shards.values(), scheduler=scheduler, report=within_shard
        )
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


def _encode_shard(model: Model, passages: Sequence[Passage], report: Report) -> bytes:
    vectors = load_encoder(model).encode(passages, report=report)
    limit = np.finfo(np.float16).max
    halves = vectors.clip(-limit, limit, out=vectors).astype(np.float16)
    return pack_arrays({str(layer): halves[:, layer] for layer in range(halves.shape[1])})
