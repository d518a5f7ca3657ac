"""Turn transformer layers into an ONNX graph with 8-bit matrix products.

Plain dynamic quantisation is ruined by a few huge channels and tokens. Here each channel is
centred and rescaled (both fold into the weights), and each token gets its own scale where that
matters. The graph also drops, layer by layer, the tokens that the first one attends to least.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from interp_core.encoders.bert_layers import Activations, Affine, BertLayer
from interp_core.foundations.arrays import Array

# On x86 without int8 instructions, products are summed in 16 bits, which full weights overflow.
_LARGEST_WEIGHT = 64
_LOWEST_GELU = 0.17  # GELU is never under minus this
_MEMORY = 0.7  # how much of the attention paid in earlier layers still counts
_CONTRIB = "com.microsoft"
_WIDE_TYPES = {"f": np.float32, "i": np.int64}


class _Flow(NamedTuple):
    """The names of the values that pass from one layer to the next."""

    hidden: str
    padding: str
    interest: str


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def _named(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = np.asarray(value)
        if array.itemsize > 1:
            array = array.astype(_WIDE_TYPES[array.dtype.kind])
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def add(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> str:
        """Add a node, and name its last output. An input is a name or a constant."""
        names = [f"v{len(self.nodes)}.{number}" for number in range(outputs)]
        sources = [self._named(each) for each in inputs]
        self.nodes.append(helper.make_node(kind, sources, names, **attributes))
        return names[-1]

    def smoothed(self, inputs: str, sample: Array, *readers: Affine) -> tuple[str, list[Affine]]:
        """Even out the channels of `inputs`, and undo that in the matrices that read them."""
        mean = sample.mean(0)
        weights = np.concatenate([reader.weight for reader in readers])
        scale = np.sqrt((sample.std(0) + 1e-3) / (np.sqrt(np.square(weights).mean(0)) + 1e-5))
        folded = [Affine(weight * scale, bias + weight @ mean) for weight, bias in readers]
        return self.add("Mul", self.add("Sub", inputs, mean), 1 / scale), folded

    def linear(self, inputs: str, matrix: Affine) -> str:
        rounded, steps = _rounded(matrix.weight, _LARGEST_WEIGHT)
        operands = (inputs, rounded, steps, "", matrix.bias)
        return self.add("DynamicQuantizeMatMul", *operands, domain=_CONTRIB)

    def linear_after_gelu(self, inputs: str, matrix: Affine) -> str:
        """Bring each token to one scale. Most inputs are near 0, so full weights are safe."""
        peak = self.add("Max", self.add("ReduceMax", inputs, [-1]), _LOWEST_GELU)
        scaled = self.add("Mul", inputs, self.add("Reciprocal", peak))
        rounded, steps = _rounded(matrix.weight, 127)
        products = self.add("DynamicQuantizeMatMul", scaled, rounded, steps, domain=_CONTRIB)
        return self.add("Add", self.add("Mul", products, peak), matrix.bias)


def _rounded(weight: Array, largest: int) -> tuple[Array, Array]:
    steps = np.maximum(np.abs(weight).max(1), 1e-8) / largest
    return np.ascontiguousarray(np.rint(weight.T / steps).astype(np.int8)), steps


def _add_attention(
    graph: _Graph, layer: BertLayer, flow: _Flow, kept_rows: str, sample: Array
) -> tuple[str, str]:
    """Give what the kept tokens attend to, and the attention that the first pays each token."""
    add = graph.add
    size = sample.shape[1] // layer.heads

    def by_head(inputs: str, order: Sequence[int] = (0, 2, 1, 3)) -> str:
        return add("Transpose", add("Reshape", inputs, [0, 0, layer.heads, size]), perm=order)

    readers = (layer.query, layer.key, layer.value)
    smooth, (query, key, value) = graph.smoothed(flow.hidden, sample, *readers)
    keys = graph.linear(smooth, key)
    values = graph.linear(smooth, value)
    scaled_query = Affine(query.weight / size**0.5, query.bias / size**0.5)
    queries = graph.linear(add("GatherND", smooth, kept_rows, batch_dims=1), scaled_query)
    scores = add("MatMul", by_head(queries), by_head(keys, (0, 2, 3, 1)))
    attention = add("Softmax", add("Add", scores, add("Unsqueeze", flow.padding, [1, 2])))
    attended = add("Transpose", add("MatMul", attention, by_head(values)), perm=(0, 2, 1, 3))
    paid = add("ReduceSum", add("Gather", attention, 0, axis=2), [1], keepdims=0)
    return add("Reshape", attended, [0, 0, -1]), paid


def _add_feed_forward(
    graph: _Graph, layer: BertLayer, attended: str, residual: str, sample: Activations
) -> str:
    add = graph.add
    smooth, (mix,) = graph.smoothed(attended, sample.attended, layer.mix)
    summed = add("Add", graph.linear(smooth, mix), residual)
    mixed = add("LayerNormalization", summed, *layer.mix_norm, epsilon=layer.epsilon)
    smooth, (widen,) = graph.smoothed(mixed, sample.mixed, layer.widen)
    widened = add("Gelu", graph.linear(smooth, widen), domain=_CONTRIB)
    summed = add("Add", graph.linear_after_gelu(widened, layer.narrow), mixed)
    return add("LayerNormalization", summed, *layer.norm, epsilon=layer.epsilon)


def build_graph(layers: Sequence[BertLayer], sample: Array) -> bytes:
    """Build the graph of a run of layers. `sample` is a sentence's (tokens, width) input to it.

    The graph takes the three arrays of a `Tokens`; `kept`, how many tokens each layer keeps; and
    `wanted`, a number of tokens. It gives `states` (rows, wanted, layers, width), for the most
    interesting tokens, and then the three arrays as the last layer leaves them.
    """
    graph = _Graph()
    add = graph.add
    flow = _Flow(*_Flow._fields)
    states = []
    for number, layer in enumerate(layers):
        activations = layer.run(sample)
        order = add("TopK", flow.interest, add("Gather", "kept", [number]), outputs=2)
        kept_rows = add("Unsqueeze", order, [2])
        attended, paid = _add_attention(graph, layer, flow, kept_rows, sample)
        residual = add("GatherND", flow.hidden, kept_rows, batch_dims=1)
        interest = add("Add", add("Mul", flow.interest, _MEMORY), paid)
        flow = _Flow(
            hidden=_add_feed_forward(graph, layer, attended, residual, activations),
            padding=add("GatherElements", flow.padding, order, axis=1),
            interest=add("GatherElements", interest, order, axis=1),
        )
        states.append(add("Unsqueeze", add("Slice", flow.hidden, [0], "wanted", [1]), [2]))
        sample = activations.output

    def declared(names: Sequence[str], kind: int) -> list[Any]:
        return [helper.make_tensor_value_info(name, kind, None) for name in names]

    outputs = declared([add("Concat", *states, axis=2), *flow], TensorProto.FLOAT)
    inputs = declared(_Flow._fields, TensorProto.FLOAT)
    inputs += declared(["kept", "wanted"], TensorProto.INT64)
    whole = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    versions = [helper.make_opsetid("", 18), helper.make_opsetid(_CONTRIB, 1)]
    return bytes(helper.make_model(whole, opset_imports=versions, ir_version=9).SerializeToString())
