"""What could stand in a word's place, from the model's language-model head."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from interp_core.encoders.models import Model
from interp_core.encoders.weights import Weights
from interp_core.foundations import paths
from interp_core.foundations.arrays import Array
from interp_core.foundations.cache import DiskCache, code_of
from interp_core.foundations.storage import digest
from interp_core.mathematics.linear import gelu, layer_norm
from interp_core.text.languages import lemmas_of_known

RANKED = 100
# Each family's names for the head's dense layer, its layer norm, and its output.
_HEADS = (
    ("cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm", "cls.predictions"),
    ("lm_head.dense", "lm_head.layer_norm", "lm_head"),
    ("vocab_transform", "vocab_layer_norm", "vocab_projector"),
    ("head.dense", "head.norm", "decoder"),
    ("predictions.dense", "predictions.LayerNorm", "predictions"),
    ("lm_predictions.lm_head.dense", "lm_predictions.lm_head.LayerNorm", "lm_predictions.lm_head"),
)
_EMBEDDINGS = ("embeddings.word_embeddings.weight", "embeddings.tok_embeddings.weight")
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_FEWEST_WORDS = 1000
_VOCABULARY_CACHE_BYTES = 10**8


@dataclass(frozen=True, eq=False)
class Substituter:
    """A model's language-model head, cut down to the words of one language."""

    dense: tuple[Array, Array]
    norm: tuple[Array, Array]
    outputs: Array
    """(pieces, width): the whole words of one language."""
    output_bias: Array
    lemma_of_piece: Array
    lemmas: list[str]
    lemma_of: Mapping[str, str]
    """By the form in small letters."""

    def rank(self, last_layer: Array) -> Array:
        """(uses, RANKED) indices into `lemmas`, the likeliest first. A lemma may come twice."""
        x = layer_norm(gelu(last_layer.astype("f4") @ self.dense[0].T + self.dense[1]), *self.norm)
        ranked = []
        for block in np.array_split(x, len(x) // 512 + 1):
            costs = -(block @ self.outputs.T + self.output_bias)
            best = np.argpartition(costs, RANKED, axis=1)[:, :RANKED]
            ranked.append(
                np.take_along_axis(best, np.take_along_axis(costs, best, 1).argsort(1), 1)
            )
        return np.asarray(self.lemma_of_piece[np.concatenate(ranked)])


def script_of(text: str) -> str:
    """The name of the script of a text's first letter."""
    letter = next(filter(str.isalpha, text), "a")
    script = unicodedata.name(letter, "?").replace("-", " ").split()[0]
    return "CJK" if script in _UNSPACED_SCRIPTS[:3] else script


def _whole_words(tokenizer: Tokenizer, script: str) -> dict[int, str]:
    pieces = tokenizer.get_vocab()
    # Any vocabulary may hold "##" or "▁" as text, so the commoner mark is the one that is meant.
    starts = sum(piece.startswith(("▁", "Ġ")) for piece in pieces)
    marks_starts = starts > sum(piece.startswith("##") for piece in pieces)
    is_byte_level = 2 * sum(piece.startswith("Ġ") for piece in pieces) > starts > 0 and marks_starts
    words = {}
    for piece, number in pieces.items():
        if marks_starts and piece[:1] not in "▁Ġ" and script not in _UNSPACED_SCRIPTS:
            continue
        word = tokenizer.decode([number]).strip() if is_byte_level else piece.lstrip("▁")
        is_letters = all(unicodedata.category(c)[0] in "LM" for c in word)
        if is_letters and len(word) > (script != "CJK") and script_of(word) == script:
            words[number] = word
    return dict(sorted(words.items()))


def _vocabulary(model: Model, lang: str, script: str) -> list[tuple[int, str, str]]:
    """The number, word and lemma of each piece that is a word of the language. Slow, so kept."""
    cache = DiskCache(paths.cache_dir("vocabularies"), _VOCABULARY_CACHE_BYTES)
    key = digest(code_of("encoders", "text"), model.tokenizer, lang, script)
    if cached := cache.get(key):
        return list(cached[1])
    words = _whole_words(Tokenizer.from_file(str(model.folder / "tokenizer.json")), script)
    known = lemmas_of_known(words.values(), lang)
    lemma_of = known if len(known) >= _FEWEST_WORDS else {word: word for word in words.values()}
    found = [(number, word, lemma_of[word]) for number, word in words.items() if word in lemma_of]
    cache.put(key, {}, found)
    return found


def _head_names(weights: Weights) -> tuple[str, str, str] | None:
    found = (h for h in _HEADS if f"{h[0]}.weight" in weights and f"{h[2]}.bias" in weights)
    return next(found, None)


@lru_cache(maxsize=8)
def has_head(model: Model) -> bool:
    """Say whether a model has a language-model head that can be read."""
    return _head_names(Weights(model.folder)) is not None


@lru_cache(maxsize=3)
def load_substituter(model: Model, lang: str, script: str) -> Substituter | None:
    """Read a model's head. None if it has none, or knows few words in this script."""
    weights = Weights(model.folder)
    head = _head_names(weights)
    if head is None or not (model.folder / "tokenizer.json").exists():
        return None
    if len(words := _vocabulary(model, lang, script)) < _FEWEST_WORDS:
        return None
    dense, norm, output = head
    tables = (f"{output}.decoder.weight", f"{output}.weight", *_EMBEDDINGS)
    pieces = [number for number, _, _ in words]
    table = next(t for t in tables if t in weights)
    outputs, bias = (weights[name][pieces].astype("f4") for name in (table, f"{output}.bias"))
    lemmas, numbers = np.unique([lemma for _, _, lemma in words], return_inverse=True)
    lemma_of = {word.lower(): lemma for _, word, lemma in words}
    layers = (weights.layer(dense), weights.layer(norm), outputs, bias)
    return Substituter(*layers, numbers, lemmas.tolist(), lemma_of)
