"""Tagged uses as they reach a branch's fork: encoded once, in shards, so that a fit resumes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.encoders.batches import PADDING
from interp_core.encoders.encoder import TRIM_TO
from interp_core.encoders.models import Model
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import DiskCache, code_of
from interp_core.foundations.passages import Passage
from interp_core.foundations.progress import Progress, Report
from interp_core.foundations.storage import digest

_SHARD = 2000  # uses; a stopped run loses at most these


@dataclass(frozen=True)
class ForkStates:
    """Each use's tokens in order of interest, without padding."""

    hidden: list[Array]
    """For each use, float16 (tokens, width)."""
    pieces: Array
    """(uses,): how many of the first tokens are the word's own."""
    may_drop: bool

    def padded(self, rows: Sequence[int]) -> tuple[Array, Array]:
        """Give some uses' (uses, tokens, width) states, and their (uses, tokens) padding."""
        longest = max(len(self.hidden[row]) for row in rows)
        hidden = np.zeros((len(rows), longest, self.hidden[0].shape[1]), "f4")
        padding = np.full(hidden.shape[:2], PADDING, "f4")
        for place, row in enumerate(rows):
            hidden[place, : len(self.hidden[row])] = self.hidden[row]
            padding[place, : len(self.hidden[row])] = 0
        return hidden, padding


def encode_to_fork(
    passages: Sequence[Passage], model: Model, cache: DiskCache, report: Report
) -> ForkStates:
    """Read passages of one target each, as a word map reads them."""
    hidden: list[Array] = []
    pieces = []
    for start in range(0, len(passages), _SHARD):
        report(Progress("Encoding the tagged uses", start, len(passages), "uses"))
        chunk = passages[start : start + _SHARD]
        places = [passage.place for passage in chunk]
        key = digest(code_of("encoders"), model.key, places)
        if cached := cache.get(key):
            shard = cached[0]
        else:
            shard = _encode_shard(chunk, model)
            cache.put(key, shard)
        hidden += np.split(shard["hidden"], shard["lengths"].cumsum()[:-1])
        pieces.append(shard["pieces"])
    return ForkStates(hidden, np.concatenate(pieces), may_drop=model.runtime == "int8")


def _encode_shard(passages: Sequence[Passage], model: Model) -> dict[str, Array]:
    encoder = load_encoder(model)
    found = {}
    pieces = np.zeros(len(passages), int)
    batches = encoder.batches(passages, trim_to=TRIM_TO)
    for batch, at_fork in encoder.run(encoder.runtime.up_to_fork, batches):
        tokens = at_fork.in_order_of_interest()
        np.add.at(pieces, batch.targets, 1)
        for row, target in zip(batch.rows, batch.targets, strict=True):
            found[target] = tokens.hidden[row, tokens.padding[row] == 0].astype("f2")
    hidden = [found[target] for target in range(len(passages))]
    lengths = np.array([len(each) for each in hidden])
    return {"hidden": np.concatenate(hidden), "lengths": lengths, "pieces": pieces}
