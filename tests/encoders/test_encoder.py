import json
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from interp_core.encoders import models
from interp_core.encoders.runtimes import fastest, load_encoder
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.mathematics.linear import unit
from tests.support.texts import awkward_text, bank_sentences
from tests.support.tiny_models import KINDS


@pytest.fixture(scope="module", params=KINDS)
def files(request, tiny):
    return models.fetch_model(tiny[request.param])


@pytest.fixture(scope="module")
def encoder(files):
    return load_encoder(files)


def about(text, word="bank"):
    start = text.rindex(word)
    return Passage(text, (Target(start, start + len(word)),))


def test_a_vector_is_the_mean_of_the_words_pieces_whatever_shares_its_batch(files, encoder):
    passages = [about(text) for text, _ in bank_sentences()[::7]]
    tokenizer = transformers.AutoTokenizer.from_pretrained(files.folder)
    for passage, vector in zip(passages, encoder.encode(passages), strict=True):
        inputs = tokenizer(passage.text, return_tensors="pt")
        pieces = sorted({inputs.char_to_token(i) for i in range(*passage.spans[0])})
        pieces = [piece for piece in pieces if inputs.tokens()[piece] != "▁"]
        model = encoder.runtime.model
        with torch.no_grad():
            outputs = model(inputs["input_ids"].to(model.device), output_hidden_states=True)
        states = torch.stack(outputs.hidden_states).cpu()
        assert vector == pytest.approx(states[:, 0, pieces].mean(1).numpy(), abs=1e-4)


@given(awkward_text.filter(bool), st.data())
def test_any_span_of_any_text_gets_a_finite_vector(encoder, text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    vector = encoder.encode(
        [Passage(text, (Target(start, data.draw(st.integers(start + 1, len(text)))),))]
    )
    assert np.isfinite(vector).all()
    assert vector.any()


def test_spelling_tricks_before_a_word_do_not_move_it(encoder):
    text = "Café über the bank."
    tricks = [
        unicodedata.normalize("NFD", text),
        text.replace("the", "t\u00adhe"),
        text.replace("the", "ｔｈｅ"),
    ]
    vectors = encoder.encode([about(t) for t in [text, *tricks]])
    assert vectors[1:] == pytest.approx(vectors[[0, 0, 0]], abs=1e-5)


def test_long_text_is_read_in_overlapping_windows(encoder):
    text = " ".join(text for text, _ in bank_sentences())
    targets = tuple(Target(i, i + 4) for i in range(len(text)) if text.startswith("bank", i))
    windows = encoder.runtime.windower.windows([Passage(text, targets)])
    shares = np.array([share for window in windows for share in window.shares])
    assert np.bincount(shares[:, 0].astype(int), shares[:, 2]) == pytest.approx(np.ones(60))
    assert len(windows) > 5
    assert all(position > 5 for window in windows[1:] for _, position, _ in window.shares)
    assert encoder.encode([Passage(text, targets)]).shape == (60, 4, 32)


def test_int8_stays_close_to_float32(files, encoder):
    passages = [about(text) for text, _ in bank_sentences()]
    exact, fast = encoder.encode(passages), load_encoder(fastest(files)).encode(passages)
    assert (unit(exact) * unit(fast)).sum(-1).min() > 0.995
    assert np.array_equal(exact, fast) == (fastest(files) == files)


def test_threads_get_their_own_results(encoder):
    passages = [about(text) for text, _ in bank_sentences()]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda passage: encoder.encode([passage])[0], passages))
    assert np.array(together) == pytest.approx(encoder.encode(passages), abs=1e-4)


def test_a_models_own_code_is_never_run(tiny, tmp_path):
    folder = Path(shutil.copytree(tiny["bpe"], tmp_path / "custom"))
    (folder / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "custom.Config", "AutoModel": "custom.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "custom", "auto_map": classes}))
    with pytest.raises(SenseAtlasError, match="without custom code"):
        load_encoder(models.fetch_model(str(folder)))
    assert not (tmp_path / "ran").exists()
