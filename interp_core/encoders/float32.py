"""Any Hugging Face encoder, run by transformers on the best device."""

import contextlib
import re
import threading
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import scipy.stats  # noqa: F401  Its import fails while another thread is importing torch.
import torch
import transformers

from interp_core.encoders.batches import Batch, Tokens
from interp_core.encoders.bert_layers import branch_depth
from interp_core.encoders.models import Model
from interp_core.encoders.pieces import LONGEST_WINDOW, Window, Windower
from interp_core.encoders.weights import read_config
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.wording import counted

_APPLE_GPU = threading.Lock()  # torch's MPS back end is not safe between threads
_NOT_READ = re.compile(r"(^|\.)(pooler|decoder)\.|mask_emb")  # no word's vector passes these
_FEWEST_PIECES = 30  # a tokenizer that is made from no files has only its special ones
_BATCH_PIECES = {"cpu": 768, "cuda": 16384, "mps": 4096}


@cache
def _cuda_works() -> bool:
    """torch calls a card available though its build has no kernels for it, so one is tried."""
    try:
        return torch.cuda.is_available() and bool((torch.ones(2, device="cuda") * 2).sum().item())
    except (RuntimeError, AssertionError):
        return False


def best_device() -> str:
    """The fastest device that torch can use here."""
    if _cuda_works():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def describe_device() -> str:
    """Name the device, and say if a GPU had to be passed over."""
    if torch.cuda.is_available() and not _cuda_works():
        return f"{best_device()} (this build of torch cannot run on the NVIDIA GPU)"
    return best_device()


def _why_meaningless(
    files: Model, tokenizer: Any, model: Any, missing: Iterable[str]
) -> str | None:
    """transformers loads such a model without complaint, and its vectors are then noise."""
    needed = sorted(name for name in missing if not _NOT_READ.search(name))
    if needed:
        return f"its files lack {counted(len(needed), 'weight')}, such as {needed[0]}"
    positions = read_config(files.folder).get("position_embedding_type", "absolute")
    has_table = hasattr(getattr(model, "embeddings", None), "position_embeddings")
    is_heeded = any(hasattr(part, "position_embedding_type") for part in model.modules())
    if positions != "absolute" and has_table and not is_heeded:
        return f"transformers ignores its kind of positions, '{positions}'"
    if not hasattr(tokenizer, "backend_tokenizer"):
        return "its tokenizer gives no character offsets"
    ordinary = tokenizer.backend_tokenizer.get_vocab(with_added_tokens=False)
    if len(ordinary) < _FEWEST_PIECES:
        return "it has no tokenizer files"
    if max(ordinary.values()) >= model.get_input_embeddings().num_embeddings:
        return "its tokenizer is another model's, with more word pieces"
    return None


def _load(files: Model) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(files.folder, **options)
        model, loading = transformers.AutoModel.from_pretrained(
            files.folder, dtype=torch.float32, output_loading_info=True, **options
        )
    except Exception as error:  # transformers raises a dozen types for an unusable folder
        reason = str(error).replace(str(files.folder), files.id.name).partition("\n")[0]
        raise SenseAtlasError(
            f"The model {files.id.name} could not be loaded ({reason}). Choose an encoder that "
            "transformers supports without custom code, or run `sense-atlas doctor`."
        ) from error
    if fault := _why_meaningless(files, tokenizer, model, loading["missing_keys"]):
        raise SenseAtlasError(
            f"The model {files.id.name} would give a meaningless map: {fault}. Get a whole copy "
            "of it with its tokenizer.json, or choose another model."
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
        self.batches_at_once = 1  # torch spreads each over the cores itself
        stated = getattr(model.config, "max_position_embeddings", None) or -1
        positions = stated if stated > 0 else LONGEST_WINDOW + 2  # XLNet says -1, for no limit
        # RoBERTa-like models spend two positions on padding.
        positions -= 2 * hasattr(getattr(model, "embeddings", None), "padding_idx")
        longest = min(LONGEST_WINDOW, tokenizer.model_max_length, positions)
        self._fork = -1 - branch_depth(files.folder)
        pad_id = tokenizer.pad_token_id or 0
        self.windower = Windower(
            tokenizer.backend_tokenizer, longest, pad_id, reads_twice=self._looks_only_left()
        )

    def _looks_only_left(self) -> bool:
        """Try whether a word is moved by the next. This first pass also sets up some hooks."""
        windows = [Window([5, 6, last], [(0, 1, 1.0)]) for last in (7, 8)]
        states, _ = self.forward(Batch.of(windows, 0, is_focused=False))
        return bool(np.allclose(states[0, -1], states[1, -1], rtol=1e-5, atol=1e-6))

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
