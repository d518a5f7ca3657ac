"""The BERT family on any CPU, with 8-bit matrix products by ONNX Runtime. It needs no torch."""

import threading

import numpy as np
from tokenizers import Tokenizer

from interp_core.encoders.batches import Batch, Tokens
from interp_core.encoders.bert_layers import BertLayer, branch_depth, read_layers
from interp_core.encoders.int8_stack import Stack
from interp_core.encoders.models import Model
from interp_core.encoders.pieces import LONGEST_WINDOW, Windower
from interp_core.encoders.weights import Weights, read_config
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.workers import THREADS
from interp_core.mathematics.linear import layer_norm

# In a focused batch, the share of the tokens that is kept falls as the layers rise.
# Any fewer, and labels start to differ from those of whole sentences.
FULL_DEPTH = 0.15  # up to this share of the layers, every token is kept
LAST_SHARE = 0.3  # of the tokens, at the top
FEWEST = 10  # tokens, however short the window
FRAME_TOKENS = 4  # kept beside a target's own pieces: the frame, the full stop and one word
_CALIBRATION_TEXT = (
    "The old ferry left the harbour at dawn, and nobody on board knew why 12 engineers had "
    "asked for hot soup. Prices rose sharply in March; however, she kept singing."
)


class Embedder:
    """A model's tokenizer and its layer 0."""

    def __init__(self, model: Model) -> None:
        self._folder = model.folder
        config = read_config(model.folder)
        weights = Weights(model.folder)
        self._epsilon = config["layer_norm_eps"]
        self._words = weights["embeddings.word_embeddings.weight"]
        self._norm = weights.layer("embeddings.LayerNorm")
        pad_id = config.get("pad_token_id") or 0
        # RoBERTa counts positions from just past the padding's number.
        first = pad_id + 1 if "roberta" in config["model_type"] else 0
        self._places = weights["embeddings.position_embeddings.weight"][first:].astype("f4")
        self._places += weights.get("embeddings.token_type_embeddings.weight", np.zeros(1))[0]
        self.shape = (config["num_hidden_layers"] + 1, self._words.shape[1])
        tokenizer = Tokenizer.from_file(str(model.folder / "tokenizer.json"))
        if tokenizer.get_vocab_size(with_added_tokens=False) > len(self._words):
            raise SenseAtlasError(
                f"The tokenizer of {model.id.name} is another model's, with more word pieces. "
                "Get a whole copy of the model, or choose another."
            )
        self.windower = Windower(tokenizer, min(LONGEST_WINDOW, len(self._places)), pad_id)

    def embed(self, ids: Array) -> Array:
        """Turn (..., length) piece numbers into (..., length, width) vectors."""
        summed = self._words[ids] + self._places[: ids.shape[-1]]
        return layer_norm(summed, *self._norm, self._epsilon)

    def calibration_sample(self, layer: int) -> Array:
        """Give the (tokens, width) states of one sentence after this many layers."""
        (window,) = self.windower.windows([Passage(_CALIBRATION_TEXT, (Target(0, 3),))])[:1]
        sample = self.embed(np.array(window.ids))
        for each in read_layers(self._folder, slice(layer)):
            sample = each.run(sample).output
        return sample


class Int8Runtime:
    """Two stacks of layers, which meet where a sense branch forks off."""

    batch_pieces = 384
    batches_at_once = THREADS

    def __init__(self, model: Model) -> None:
        self._model = model
        self._embedder = Embedder(model)
        self.shape = self._embedder.shape
        self.windower = self._embedder.windower
        self._n_layers: int = self.shape[0] - 1
        self._fork = self._n_layers - branch_depth(model.folder)
        self._lower = self._stack(0, self._fork)
        self._upper: Stack | None = None
        self._opening = threading.Lock()

    def _stack(self, start: int, end: int) -> Stack:
        def recipe() -> tuple[list[BertLayer], Array]:
            layers = read_layers(self._model.folder, slice(start, end))
            return layers, self._embedder.calibration_sample(start)

        return Stack(f"{self._model.key}:{start}:{end}", recipe)

    def _upper_stack(self) -> Stack:
        """Open it when it is first needed: work with a branch alone never does."""
        with self._opening:
            self._upper = self._upper or self._stack(self._fork, self._n_layers)
            return self._upper

    def _kept(self, batch: Batch) -> list[int]:
        """Count the tokens that each layer keeps. Nothing reads the last but the targets."""
        length = batch.ids.shape[1]
        wanted = int(batch.places.max()) + 1
        shares = np.ones(self._n_layers)
        if batch.is_focused:
            depths = np.arange(1, self._n_layers + 1) / self._n_layers
            shares = LAST_SHARE + (1 - LAST_SHARE) * (1 - depths) / (1 - FULL_DEPTH)
        fewest = max(FEWEST, wanted + FRAME_TOKENS - 1)
        kept = np.clip(np.rint(shares * length), fewest, length).astype(int).tolist()
        return [*kept[:-1], wanted]

    def _run_lower(self, batch: Batch, embedded: Array) -> tuple[Array, Tokens]:
        kept = self._kept(batch)
        tokens = batch.as_tokens(embedded, may_drop=batch.is_focused)
        return self._lower.run(tokens, kept[: self._fork], kept[-1])

    def up_to_fork(self, batch: Batch) -> Tokens:
        """Run only the layers that the model shares with its sense branch."""
        return self._run_lower(batch, self._embedder.embed(batch.ids))[1]

    def forward(self, batch: Batch) -> tuple[Array, Tokens]:
        """Give the wanted pieces' (pieces, layers, width) states, and the tokens at the fork."""
        embedded = self._embedder.embed(batch.ids)
        lower, at_fork = self._run_lower(batch, embedded)
        states = [embedded[batch.rows, batch.columns][:, None], lower[batch.rows, batch.places]]
        if self._fork < self._n_layers:
            kept = self._kept(batch)
            upper, _ = self._upper_stack().run(at_fork, kept[self._fork :], kept[-1])
            states.append(upper[batch.rows, batch.places])
        return np.concatenate(states, 1), at_fork
