"""A BERT-family model's settings and weights, read without torch or transformers."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from interp_core.foundations.arrays import Array

_TYPES = {"F32": np.float32, "F16": np.float16}
_DISTILBERT_NAMES = {
    "n_heads": "num_attention_heads",
    "n_layers": "num_hidden_layers",
    "activation": "hidden_act",
}
_DEFAULTS = {"layer_norm_eps": 1e-12, "hidden_act": "gelu", "position_embedding_type": "absolute"}


def read_config(folder: Path) -> dict[str, Any]:
    """Read config.json, with BERT's names.

    It is empty if it cannot be read: transformers then says what is wrong.
    """
    try:
        stated = json.loads((folder / "config.json").read_bytes()).items()
    except (ValueError, AttributeError):
        return {}
    return _DEFAULTS | {_DISTILBERT_NAMES.get(name, name): value for name, value in stated}


class Weights(Mapping[str, Array]):
    """model.safetensors, mapped into memory.

    safetensors' own reader would copy a table of 768 MB to give a few of its rows. It is empty if
    there is no such file, or NumPy lacks its number type.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / "model.safetensors"
        self._entries = dict[str, Any]()
        with (
            contextlib.suppress(OSError, ValueError, OverflowError, MemoryError),
            self._path.open("rb") as file,
        ):
            header = json.loads(file.read(min(int.from_bytes(file.read(8), "little"), 10**8)))
            self._start = file.tell()
            self._entries = {
                _plain_name(n): e for n, e in header.items() if e.get("dtype") in _TYPES
            }

    def __getitem__(self, name: str) -> Array:
        entry = self._entries[name]
        start = self._start + entry["data_offsets"][0]
        return np.asarray(
            np.memmap(self._path, _TYPES[entry["dtype"]], "r", start, tuple(entry["shape"]))
        )

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def layer(self, name: str) -> tuple[Array, Array]:
        """The weight and the bias, in float32. A layer without a bias has one of zeros."""
        weight = self[f"{name}.weight"].astype("f4")
        return weight, self.get(f"{name}.bias", np.zeros(len(weight))).astype("f4")


def _plain_name(name: str) -> str:
    name = re.sub(r"^(bert|roberta|distilbert|albert|deberta|mpnet|model)\.", "", name)
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")
