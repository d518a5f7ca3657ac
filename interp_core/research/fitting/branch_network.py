"""The sense branch in torch, for training. `encoders/branch.py` runs what this learns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import torch
from torch import Tensor, nn
from torch.nn import functional

from interp_core.encoders.bert_layers import MATRICES, BertLayer
from interp_core.encoders.branch import kept_in_branch
from interp_core.foundations.arrays import Array

_ROWS_AT_A_TIME = 64  # in 16 bits, torch compiles a product anew for each shape that it meets
RANK = 32  # of each difference; at this rank a base model's branch takes 4 MB


@dataclass(frozen=True)
class Inputs:
    """Uses at the fork, with their tokens in order of interest."""

    hidden: Tensor
    """(uses, tokens, width)"""
    padding: Tensor
    """(uses, tokens)"""
    pieces: Tensor
    """(uses,): how many of the first tokens are the word's own."""
    may_drop: bool


class _Difference(nn.Module):
    """A low-rank change to a matrix (Hu et al., 2022). It starts at zero."""

    def __init__(self, outputs: int, inputs: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.linear(functional.linear(rows, self.down), self.up)


class _Layer(nn.Module):
    def __init__(self, layer: BertLayer) -> None:
        super().__init__()
        self._heads = layer.heads
        self._epsilon = layer.epsilon
        for name in (*MATRICES, "mix_norm", "norm"):
            weight, bias = map(torch.from_numpy, getattr(layer, name))
            self.register_buffer(f"{name}_weight", weight, persistent=False)
            self.register_buffer(f"{name}_bias", bias, persistent=False)
            if name in MATRICES:
                self.add_module(name, _Difference(*weight.shape))

    def _frozen(self, name: str) -> tuple[Tensor, Tensor]:
        return self.get_buffer(f"{name}_weight"), self.get_buffer(f"{name}_bias")

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        flat = rows.flatten(0, 1)
        is_in_16_bits = self.get_buffer(f"{name}_weight").dtype == torch.bfloat16
        padded = functional.pad(flat, (0, 0, 0, -len(flat) % _ROWS_AT_A_TIME * is_in_16_bits))
        difference: Tensor = self.get_submodule(name)(padded)
        mapped = functional.linear(padded, *self._frozen(name)) + difference
        unpadded: Tensor = mapped[: len(flat)].unflatten(0, rows.shape[:2])
        return unpadded

    def _normed(self, name: str, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, rows.shape[-1:], *self._frozen(name), self._epsilon)

    def _by_head(self, name: str, rows: Tensor) -> Tensor:
        by_head: Tensor = self._linear(name, rows).unflatten(-1, (self._heads, -1))
        return by_head.transpose(1, 2).float()

    def forward(self, hidden: Tensor, padding: Tensor, kept: int) -> Tensor:
        asking = hidden[:, :kept].contiguous()
        queries = self._by_head("query", asking)
        keys = self._by_head("key", hidden)
        values = self._by_head("value", hidden)
        hiding = padding[:, None, None, : hidden.shape[1]]
        with torch.autocast(hidden.device.type, enabled=False):  # on so few tokens it is slower
            attended = functional.scaled_dot_product_attention(queries, keys, values, hiding)
        joined = attended.transpose(1, 2).flatten(2)
        mixed = self._normed("mix_norm", self._linear("mix", joined) + asking)
        widened = functional.gelu(self._linear("widen", mixed))
        return self._normed("norm", self._linear("narrow", widened) + mixed)


class BranchNetwork(nn.Module):
    """The copied layers, a head into the sense space, and the two ways of reading that."""

    centre: Tensor
    spread: Tensor

    def __init__(self, layers: Sequence[BertLayer], width: int, gloss_width: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(_Layer(layer) for layer in layers)
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.head = _Difference(width, width)
        self.to_gloss = nn.Parameter(torch.zeros(width, gloss_width))
        self.same_from = nn.Parameter(torch.tensor(0.6))
        """The cosine at which two uses are as likely one sense as two."""

    def hold_frozen_matrices_as(self, kind: torch.dtype) -> None:
        """Convert them once, rather than at every step."""
        for layer, name in product(self.layers, MATRICES):
            setattr(layer, f"{name}_weight", layer.get_buffer(f"{name}_weight").to(kind))

    def states(self, inputs: Inputs) -> Tensor:
        """Give the (uses, width) mean of each word's pieces at the top."""
        hidden = inputs.hidden
        wanted = int(inputs.pieces.max())
        kept = kept_in_branch(len(self.layers), hidden.shape[1], wanted, may_drop=inputs.may_drop)
        for layer, count in zip(self.layers, kept, strict=True):
            hidden = layer(hidden, inputs.padding, count)
        is_own = torch.arange(wanted, device=hidden.device) < inputs.pieces[:, None]
        return (hidden[:, :wanted] * is_own[..., None]).sum(1) / inputs.pieces[:, None]

    def forward(self, inputs: Inputs) -> Tensor:
        """Give (uses, width) sense vectors of unit length."""
        standard = (self.states(inputs) - self.centre) / self.spread
        return functional.normalize(standard + self.head(standard))

    def arrays(self) -> dict[str, Array]:
        """Give all that was learned, as `encoders/branch.py` names it."""
        arrays = {}
        for name, tensor in self.state_dict().items():
            # The channels' sizes differ too widely for 16 bits.
            kind = "f4" if name in ("centre", "spread") else "f2"
            arrays[name.removeprefix("layers.")] = tensor.cpu().numpy().astype(kind)
        return {name: array for name, array in arrays.items() if array.size}
