"""Train a sense branch: on which uses share a sense, and on which definition fits each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from interp_core.encoders.branch import top_layers
from interp_core.encoders.float32 import best_device
from interp_core.encoders.models import Model
from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import DiskCache
from interp_core.foundations.progress import Progress, Report
from interp_core.foundations.storage import digest
from interp_core.labelling.gloss_space import GlossSpace
from interp_core.mathematics.linear import unit
from interp_core.research.datasets.tagged import TaggedUse
from interp_core.research.fitting.branch_network import RANK, BranchNetwork, Inputs
from interp_core.research.fitting.fork_states import ForkStates, encode_to_fork
from interp_core.wordnet.dictionary import WordNet

_RATE = 6e-4  # at its peak; low-rank differences need about ten times a whole matrix's
_WARM_UP = 0.06  # of the steps
_GROUP = 32  # uses of one word, all compared with one another and with its definitions
_BATCH = 40  # uses, or a little more
_MOST_PIECES = 4  # a word cut into more is mostly a misprint, and would slow its whole batch
_SHARPNESS = 10.0  # turns a cosine into a logit
_DEFINITION_WEIGHT = 0.5  # beside the pairs' loss
_GLOSS_WEIGHT = 0.25  # beside the pairs' loss, which is about a third of its size
_FIRST_LOOK = 1000  # uses, to standardise the states and to start the map to the glosses from
_SAVED_EVERY = 50  # steps
_CACHE_BYTES = 12 * 10**9  # the states of two base models


@dataclass(frozen=True)
class _Glosses:
    """For each use, rows of `directions`: the glosses that are right, and all of its word's."""

    directions: Tensor
    right: list[list[int]]
    offered: list[list[int]]

    @classmethod
    def of(cls, uses: Sequence[TaggedUse], space: GlossSpace, wordnet: WordNet) -> "_Glosses":
        row_of = {synset: row for row, synset in enumerate(space.synsets.tolist())}

        @cache
        def rows_by_key(lemma: str) -> dict[str, int]:
            senses = wordnet.senses(lemma)
            return {sense.key: row_of[sense.synset] for sense in senses if sense.synset in row_of}

        right = []
        offered = []
        for use in uses:
            rows = rows_by_key(use.lemma)
            right.append([rows[key] for key in use.sense_keys if key in rows])
            offered.append(list(rows.values()))
        return cls(torch.from_numpy(unit(space.glosses.astype("f4"))), right, offered)

    def loss(self, embeddings: Tensor, rows: Sequence[int]) -> Tensor:
        """Set each use's right glosses against its word's others, and the other words'."""
        places = [place for place, row in enumerate(rows) if self.right[row]]
        if not places:
            return embeddings.sum() * 0
        offered = sorted({gloss for place in places for gloss in self.offered[rows[place]]})
        is_right = np.array([np.isin(offered, self.right[rows[place]]) for place in places])
        directions = self.directions[offered].to(embeddings.device)
        logits = _SHARPNESS * functional.normalize(embeddings[places]) @ directions.T
        of_right = logits.masked_fill(torch.from_numpy(~is_right).to(logits.device), -1e4)
        return (logits.logsumexp(1) - of_right.logsumexp(1)).mean()


def _numbered(keys: Sequence[object]) -> Array:
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return np.array([numbers[key] for key in keys])


@dataclass(frozen=True)
class _Pairs:
    """What is known of each two of a batch's uses, as (uses, uses) masks."""

    is_same: Tensor
    is_told: Tensor
    """They are uses of one word, and it is known whether they share a sense."""
    is_definition: Tensor
    """(uses,)"""

    @classmethod
    def of(cls, uses: Sequence[TaggedUse]) -> "_Pairs":
        def alike(*names: str) -> Tensor:
            numbers = _numbered([tuple(getattr(use, name) for name in names) for use in uses])
            return torch.from_numpy(numbers[:, None] == numbers).to(best_device())

        is_same = alike("sense")
        is_definition = torch.tensor([use.is_definition for use in uses], device=best_device())
        is_told = alike("inventory", "lemma") & (is_same | ~alike("kin"))
        is_told &= ~(is_definition[:, None] & is_definition)
        is_told.fill_diagonal_(0)
        return cls(is_same, is_told, is_definition)

    def pair_loss(self, cosines: Tensor, same_from: Tensor) -> Tensor:
        """Give the cross-entropy of "these two are one sense"."""
        logits = _SHARPNESS * (cosines - same_from)
        truth = self.is_same.float()
        losses = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
        # A use with few partners says less, though not in proportion.
        weights = self.is_told / self.is_told.sum(1, keepdim=True).clamp(min=1).sqrt()
        return (losses * weights).sum() / weights.sum().clamp(min=1)

    def definition_loss(self, cosines: Tensor) -> Tensor:
        """Give the cross-entropy of each use's own definition, among those of its word."""
        is_offered = self.is_told & self.is_definition
        is_right = is_offered & self.is_same
        asked = is_right.any(1)
        logits = _SHARPNESS * cosines[asked]
        of_offered = logits.masked_fill(~is_offered[asked], -1e4).logsumexp(1)
        of_right = logits.masked_fill(~is_right[asked], -1e4).logsumexp(1)
        return (of_offered - of_right).sum() / asked.sum().clamp(min=1)


def _batches(
    words: Sequence[Array], is_definition: Array, random: np.random.Generator
) -> Iterator[list[int]]:
    """Deal out one epoch, in batches that each hold groups of a few words' uses."""
    groups = []
    for rows in words:
        definitions = rows[is_definition[rows]]
        uses = random.permutation(rows[~is_definition[rows]])
        for part in np.array_split(uses, max(1, -(-len(uses) // _GROUP))):
            groups.append(np.concatenate([part, definitions]))
    batch: list[int] = []
    for number in random.permutation(len(groups)):
        batch += groups[number].tolist()
        if len(batch) >= _BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _inputs(states: ForkStates, rows: Sequence[int]) -> Inputs:
    arrays = (*states.padded(rows), states.pieces[list(rows)])
    hidden, padding, pieces = (torch.from_numpy(array).to(best_device()) for array in arrays)
    return Inputs(hidden, padding, pieces, states.may_drop)


@torch.no_grad()
def _take_first_look(
    network: BranchNetwork,
    states: ForkStates,
    glosses: _Glosses | None,
    batches: Sequence[list[int]],
) -> None:
    """Standardise the untuned states, and map them to their glosses by ridge regression."""
    first = batches[: _FIRST_LOOK // _BATCH]
    tops = torch.cat([network.states(_inputs(states, rows)) for rows in first]).cpu()
    network.centre.copy_(tops.mean(0))
    network.spread.copy_(tops.std(0) + 1e-3)
    if glosses is None:
        return
    vectors = functional.normalize((tops - tops.mean(0)) / (tops.std(0) + 1e-3))
    wanted = torch.stack([glosses.directions[glosses.right[row]].sum(0) for row in chain(*first)])
    ridge = vectors.T @ vectors + torch.eye(vectors.shape[1])
    solution = torch.linalg.solve(ridge, vectors.T @ functional.normalize(wanted))
    # Only its direction counts, so its size is set to suit the learning rate.
    network.to_gloss.copy_(solution / solution.std().clamp(min=1e-9) / vectors.shape[1] ** 0.5)


@dataclass(frozen=True)
class _Checkpoint:
    cache: DiskCache
    key: str
    network: BranchNetwork
    optimiser: torch.optim.Optimizer

    def save(self, steps_done: int) -> None:
        tensors = dict(self.network.state_dict())
        for number, moments in self.optimiser.state_dict()["state"].items():
            tensors |= {f"adam/{number}/{name}": tensor for name, tensor in moments.items()}
        arrays = {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
        self.cache.put(self.key, arrays, steps_done)

    def restore(self) -> int:
        """Take up the saved weights and moments, and say how many steps they stand for."""
        cached = self.cache.get(self.key)
        if cached is None:
            return 0
        arrays, steps_done = cached
        weights = {}
        moments: dict[int, dict[str, Tensor]] = {}
        for name, array in arrays.items():
            tensor = torch.tensor(array[0] if array.shape == (1,) else array)
            if name.startswith("adam/"):
                _, number, moment = name.split("/")
                moments.setdefault(int(number), {})[moment] = tensor
            else:
                weights[name] = tensor
        self.network.load_state_dict(weights)
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
        return int(steps_done)


def _has_quick_bfloat16() -> bool:
    """Where the processor only emulates 16 bits, they are slower than 32."""
    if best_device() == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return best_device() == "cpu" and torch.cpu._is_avx512_bf16_supported()  # noqa: SLF001


def _settings() -> dict[str, object]:
    """Gather every constant of this module, so that a changed one retrains."""
    return {name: value for name, value in globals().items() if name.isupper()}


def _rate(progress: float) -> float:
    return _RATE * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))


def train_branch(
    words: Sequence[Sequence[TaggedUse]],
    model: Model,
    gloss_space: GlossSpace | None,
    wordnet: WordNet,
    *,
    epochs: int,
    report: Report,
) -> dict[str, Array]:
    """Learn a branch's arrays. A stopped run goes on from its last shard or its last steps.

    With a `gloss_space`, the branch also learns a way into it, which English labels use.
    """
    store = DiskCache(paths.cache_dir("branches"), _CACHE_BYTES)
    uses = list(chain(*words))
    states = encode_to_fork([use.as_use().passage for use in uses], model, store, report)
    glosses = _Glosses.of(uses, gloss_space, wordnet) if gloss_space else None

    ends = np.cumsum([len(word) for word in words])
    by_word = np.split(np.arange(len(uses)), ends[:-1])
    usable = [rows[states.pieces[rows] <= _MOST_PIECES] for rows in by_word]
    usable = [rows for rows in usable if len(rows) > 1]
    random = np.random.default_rng(0)
    is_definition = np.array([use.is_definition for use in uses])
    batches = [batch for _ in range(epochs) for batch in _batches(usable, is_definition, random)]

    torch.manual_seed(0)
    width = states.hidden[0].shape[1]
    gloss_width = glosses.directions.shape[1] if glosses else 0
    network = BranchNetwork(top_layers(model), width, gloss_width)
    network.to(best_device())
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.01)
    tagged = [(use.text, use.start, use.sense) for use in uses]
    of_glosses = glosses and glosses.directions.sum().item()
    key = digest(_settings(), RANK, model.key, tagged, batches, of_glosses)
    checkpoint = _Checkpoint(store, key, network, optimiser)
    steps_done = checkpoint.restore()
    if not steps_done:
        _take_first_look(network, states, glosses, batches)
    in_16_bits = _has_quick_bfloat16()
    network.hold_frozen_matrices_as(torch.bfloat16 if in_16_bits else torch.float32)

    for step, rows in enumerate(batches[steps_done:], steps_done + 1):
        report(Progress("Training the sense branch", step, len(batches), "steps"))
        optimiser.param_groups[0]["lr"] = _rate(step / (len(batches) + 1))
        with torch.autocast(best_device(), torch.bfloat16, enabled=in_16_bits):
            vectors = network(_inputs(states, rows)).float()
        pairs = _Pairs.of([uses[row] for row in rows])
        cosines = vectors @ vectors.T
        loss = pairs.pair_loss(cosines, network.same_from)
        loss = loss + _DEFINITION_WEIGHT * pairs.definition_loss(cosines)
        if glosses:
            loss = loss + _GLOSS_WEIGHT * glosses.loss(vectors @ network.to_gloss, rows)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        if step % _SAVED_EVERY == 0 or step == len(batches):
            checkpoint.save(step)
    return network.arrays()
