"""A run of transformer layers in ONNX Runtime. Its graph is built once and kept in the cache."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from interp_core.encoders.batches import Tokens
from interp_core.encoders.bert_layers import BertLayer
from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import code_of
from interp_core.foundations.storage import digest, locked, write_bytes

onnxruntime.disable_telemetry_events()
Recipe = Callable[[], tuple[Sequence[BertLayer], Array]]
"""Gives the layers, and a sentence's (tokens, width) input to them, to calibrate on."""


class Stack:
    """Layers with 8-bit matrix products. Safe between threads."""

    def __init__(self, key: str, recipe: Recipe) -> None:
        folder = paths.cache_dir("int8")
        path = folder / f"{digest(key)}.{code_of('encoders')}.onnx"
        with locked(path):
            try:
                self._session = _open(path)
            except Exception:  # not made yet, or damaged; ONNX Runtime's errors share no base class
                from interp_core.encoders.int8_graph import build_graph

                # Graphs are large, so those that other code built are deleted.
                for outdated in folder.glob("*.onnx"):
                    if outdated.suffixes != path.suffixes:
                        with contextlib.suppress(OSError):  # on Windows, it may be in use
                            outdated.unlink()
                write_bytes(path, build_graph(*recipe()))
                self._session = _open(path)

    def run(self, tokens: Tokens, kept: Sequence[int], wanted: int) -> tuple[Array, Tokens]:
        """Give the `wanted` most interesting tokens' states, and what the last layer leaves.

        The states are (rows, wanted, layers, width). Each layer keeps its number in `kept`.
        """
        inputs = {
            "hidden": tokens.hidden,
            "padding": tokens.padding,
            "interest": tokens.interest,
            "kept": np.array(kept, np.int64),
            "wanted": np.array([wanted], np.int64),
        }
        states, hidden, padding, interest = self._session.run(None, inputs)
        return states, Tokens(hidden, padding, interest, tokens.may_drop)


def _open(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # it would keep a plan for each shape of batch
    # A core for each batch gets through a third more than all the cores on each product do.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
