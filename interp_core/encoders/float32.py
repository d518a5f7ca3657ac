"""Any Hugging Face encoder, run by transformers on the best device."""

import contextlib
import threading
from typing import Any

import scipy.stats  # noqa: F401  Its import fails while another thread is importing torch.
import torch
import transformers

from interp_core.encoders.batches import Batch, Tokens
from interp_core.encoders.bert_layers import branch_depth
from interp_core.encoders.models import Model
from interp_core.encoders.pieces import LONGEST_WINDOW, Window, Windower
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError

_APPLE_GPU = threading.Lock()  # torch's MPS back end is not safe between threads
_BATCH_PIECES = {"cpu": 768, "cuda": 16384, "mps": 4096}


def best_device() -> str:
    """The fastest device that torch can use here."""
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _load(files: Model) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(files.folder, **options)
        model = transformers.AutoModel.from_pretrained(files.folder, dtype=torch.float32, **options)
    except Exception as error:  # transformers raises a dozen types for an unusable folder
        reason = str(error).replace(str(files.folder), files.id.name).partition("\n")[0]
        raise SenseAtlasError(
            f"The model {files.id.name} could not be loaded ({reason}). Choose an encoder that "
            "transformers supports without custom code, or run `sense-atlas doctor`."
        ) from error
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise SenseAtlasError(
            f"The tokenizer of {files.id.name} gives no character offsets. "
            "Choose a model that has a tokenizer.json."
        )
    return tokenizer, model.get_encoder() if model.config.is_encoder_decoder else model


class Float32Runtime:
    """A model in full precision."""

    def __init__(self, files: Model) -> None:
        tokenizer, model = _load(files)
        with _APPLE_GPU:
            self.model = model.eval().to(best_device())
        self.shape = (model.config.num_hidden_layers + 1, model.config.hidden_size)
        self.batch_pieces = _BATCH_PIECES[best_device()]
        # RoBERTa-like models spend two positions on padding.
        positions = getattr(model.config, "max_position_embeddings", LONGEST_WINDOW + 2)
        positions -= 2 * hasattr(getattr(model, "embeddings", None), "padding_idx")
        longest = min(LONGEST_WINDOW, tokenizer.model_max_length, positions)
        self.windower = Windower(tokenizer.backend_tokenizer, longest, tokenizer.pad_token_id or 0)
        self._fork = -1 - branch_depth(files.folder)
        window = Window([1, 1, 1], [(0, 0, 1.0)])
        self.forward(Batch.of([window], 0, is_focused=False))  # transformers sets up its hooks once

    @torch.inference_mode()
    def forward(self, batch: Batch) -> tuple[Array, Tokens]:
        """Give the wanted pieces' (pieces, layers, width) states, and the tokens at the fork."""
        device = self.model.device
        with _APPLE_GPU if device.type == "mps" else contextlib.nullcontext():
            layers = self.model(
                input_ids=torch.from_numpy(batch.ids).to(device),
                attention_mask=torch.from_numpy(batch.mask).to(device),
                output_hidden_states=True,
            ).hidden_states
            states = torch.stack([layer[batch.rows, batch.columns] for layer in layers], 1)
            at_fork = batch.as_tokens(layers[self._fork].cpu().numpy(), may_drop=False)
            return states.cpu().numpy(), at_fork

    def up_to_fork(self, batch: Batch) -> Tokens:
        """Give the tokens at the layer where a sense branch forks off."""
        return self.forward(batch)[1]
