"""The transformer layers of the BERT family, as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from interp_core.encoders.weights import Weights, read_config
from interp_core.foundations.arrays import Array
from interp_core.mathematics.linear import gelu, layer_norm, softmax

_FAMILY = ("bert", "roberta", "xlm-roberta", "distilbert")
# Where the weights keep the layers, then each part of `BertLayer` in its order.
_BERT_NAMES = (
    "encoder.layer attention.self.query attention.self.key attention.self.value "
    "attention.output.dense attention.output.LayerNorm intermediate.dense output.dense "
    "output.LayerNorm"
).split()
_DISTILBERT_NAMES = (
    "transformer.layer attention.q_lin attention.k_lin attention.v_lin attention.out_lin "
    "sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm"
).split()
_EMBEDDINGS = (
    "embeddings.word_embeddings.weight",
    "embeddings.position_embeddings.weight",
    "embeddings.LayerNorm.weight",
    "embeddings.LayerNorm.bias",
)
_DEEPEST_BRANCH = 7  # each further layer would slow a large model's map by 3%

MATRICES = ("query", "key", "value", "mix", "widen", "narrow")
"""The parts of a layer that multiply by a matrix."""


class Affine(NamedTuple):
    """A weight of (outputs, inputs), or a layer norm's scale, and a bias."""

    weight: Array
    bias: Array

    def apply(self, rows: Array) -> Array:
        """Map (rows, inputs) to (rows, outputs)."""
        return np.asarray(rows @ self.weight.T + self.bias)


class Activations(NamedTuple):
    """What one layer makes of a sentence. Each array is (tokens, width)."""

    attended: Array
    mixed: Array
    output: Array


@dataclass(frozen=True)
class BertLayer:
    """Self-attention and a feed-forward network, each followed by a layer norm."""

    query: Affine
    key: Affine
    value: Affine
    mix: Affine
    mix_norm: Affine
    widen: Affine
    narrow: Affine
    norm: Affine
    heads: int
    epsilon: float

    def run(self, hidden: Array) -> Activations:
        """Pass one sentence's (tokens, width) states through the layer in float32."""
        queries = self._by_head(self.query.apply(hidden))
        keys = self._by_head(self.key.apply(hidden))
        values = self._by_head(self.value.apply(hidden))
        attention = softmax(queries @ keys.swapaxes(1, 2) / queries.shape[-1] ** 0.5)
        attended = (attention @ values).swapaxes(0, 1).reshape(hidden.shape)
        mixed = layer_norm(self.mix.apply(attended) + hidden, *self.mix_norm, self.epsilon)
        narrowed = self.narrow.apply(gelu(self.widen.apply(mixed)))
        return Activations(attended, mixed, layer_norm(narrowed + mixed, *self.norm, self.epsilon))

    def _by_head(self, rows: Array) -> Array:
        return rows.reshape(len(rows), self.heads, -1).swapaxes(0, 1)


def _names(config: Mapping[str, Any]) -> list[str]:
    return _DISTILBERT_NAMES if config["model_type"] == "distilbert" else _BERT_NAMES


def why_unreadable(folder: Path) -> str | None:
    """Say why a model's layers cannot be read here; None if they can."""
    config = read_config(folder)
    is_plain = (
        config.get("model_type") in _FAMILY
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type") == "absolute"
        and not config.get("is_decoder")
    )
    if not is_plain:
        return "int8 covers only BERT, RoBERTa, XLM-R and DistilBERT"
    weights = Weights(folder)
    if not (weights and (folder / "tokenizer.json").exists()):
        return "int8 needs tokenizer.json, and model.safetensors in 16 or 32 bits"
    stack, *names = _names(config)
    layers = product(range(config.get("num_hidden_layers", 0)), names, ("weight", "bias"))
    needed = [*_EMBEDDINGS, *(f"{stack}.{number}.{name}.{part}" for number, name, part in layers)]
    if len(needed) == len(_EMBEDDINGS) or not all(name in weights for name in needed):
        return "some of its weights are missing"
    return None


def branch_depth(folder: Path) -> int:
    """Count the upper layers that a sense branch copies. Outside the family it copies none."""
    if why_unreadable(folder):
        return 0
    return min(_DEEPEST_BRANCH, int(read_config(folder)["num_hidden_layers"]) // 3)


def read_layers(folder: Path, part: slice) -> list[BertLayer]:
    """Read a run of a model's layers, counted from the lowest."""
    config = read_config(folder)
    weights = Weights(folder)
    stack, *names = _names(config)
    layers = []
    for number in range(config["num_hidden_layers"])[part]:
        parts = {
            field.name: Affine(*weights.layer(f"{stack}.{number}.{name}"))
            for field, name in zip(fields(BertLayer), names, strict=False)
        }
        heads = config["num_attention_heads"]
        layers.append(BertLayer(**parts, heads=heads, epsilon=config["layer_norm_eps"]))
    return layers
