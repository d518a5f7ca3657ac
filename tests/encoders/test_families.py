"""Each family of encoders either gives a meaningful map, or is refused with the reason."""

import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

from interp_core.encoders import float32
from interp_core.encoders.models import fetch_model
from interp_core.encoders.runtimes import load_encoder
from interp_core.encoders.substitutes import load_substituter
from interp_core.foundations.passages import Passage, Target
from tests.support.commands import refusal, run
from tests.support.texts import bank_corpus

WORDS = ["".join(letters) for letters in itertools.product("bcdfghjklmn", repeat=3)]
SMALL = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "pad_token_id": 1}


def tokenizer_with(mark):
    """Whole words, a piece that only continues one, and the other kinds' marks as plain text."""
    inner = "##zzz" if mark == "" else "zzz"
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "##", "▁", inner, *(mark + word for word in WORDS)]
    tokenizer = Tokenizer(models.WordLevel(dict(zip(pieces, itertools.count())), "<unk>"))
    tokenizer.pre_tokenizer = {
        "": pre_tokenizers.Whitespace(),
        "Ġ": pre_tokenizers.ByteLevel(),
        "▁": pre_tokenizers.Metaspace(),
    }[mark]
    if mark == "Ġ":
        tokenizer.decoder = decoders.ByteLevel()
    frame = [("<s>", 0), ("</s>", 2)]
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=frame)
    return transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>")


def saved(folder, kind, config, mark):
    torch.manual_seed(0)
    model = kind.from_config(config).eval()
    model.save_pretrained(folder)
    tokenizer_with(mark).save_pretrained(folder)
    return model


@pytest.mark.parametrize(
    ("family", "mark"),
    [("bert", ""), ("roberta", "Ġ"), ("modernbert", "Ġ"), ("xlm-roberta", "▁"), ("albert", "▁")],
)
def test_substitutes_are_the_whole_words_that_the_models_own_head_likes(family, mark, tmp_path):
    ids = dict.fromkeys(("bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"), 0)
    config = transformers.AutoConfig.for_model(
        family, vocab_size=1400, intermediate_size=64, initializer_range=0.3, **SMALL, **ids
    )
    model = saved(tmp_path, transformers.AutoModelForMaskedLM, config, mark)
    files = fetch_model(str(tmp_path))
    vectors = load_encoder(files).encode([Passage("bcd fgh jkl", (Target(4, 7),))])
    head = load_substituter(files, "xx", "LATIN")
    assert head.lemmas == WORDS
    pieces = torch.tensor([tokenizer_with(mark).encode("bcd fgh jkl")])
    best = model(pieces).logits[0, 2, 7 : 7 + len(WORDS)].argmax()
    assert head.lemmas[head.rank(vectors[:, -1])[0, 0]] == WORDS[best]


def test_a_model_with_no_limit_on_its_length(tmp_path):
    config = transformers.XLNetConfig(vocab_size=1400, d_model=32, n_layer=2, n_head=2, d_inner=64)
    saved(tmp_path, transformers.AutoModel, config, "▁")
    passage = Passage("bcd " * 900, (Target(0, 3), Target(3000, 3003)))
    vectors = load_encoder(fetch_model(str(tmp_path))).encode([passage])
    assert vectors.shape == (2, 3, 32) and np.isfinite(vectors).all()


def lose_a_weight(folder):
    weights = load_file(folder / "model.safetensors")
    del weights["encoder.layer.1.output.dense.weight"]
    save_file(weights, folder / "model.safetensors", {"format": "pt"})


def state_other_positions(folder):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"position_embedding_type": "alibi"}))


def lose_the_tokenizer(folder):
    for path in folder.glob("tokenizer*"):
        path.unlink()


@pytest.mark.parametrize("kind", ["wordpiece", "bpe"])
@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lose_a_weight, "lack 1 weight"),
        (state_other_positions, "'alibi'"),
        (lose_the_tokenizer, "no tokenizer files"),
        (tokenizer_with("").save_pretrained, "another model's"),
    ],
)
def test_a_model_that_would_give_noise_is_refused(tiny, tmp_path, kind, damage, reason):
    damage(folder := Path(shutil.copytree(tiny[kind], tmp_path / "model")))
    outcome = run("map", "bank", "--corpus", bank_corpus(tmp_path), "--model", folder)
    assert reason in refusal(outcome)


def test_a_gpu_without_kernels_is_passed_over(monkeypatch):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", no_kernel)
    monkeypatch.setattr(float32, "_cuda_works", float32._cuda_works.__wrapped__)
    assert float32.best_device() != "cuda"
    assert "cannot run on the NVIDIA GPU" in float32.describe_device()


def test_a_model_that_reads_only_leftwards_sees_what_follows_the_word(tmp_path):
    config = transformers.GPT2Config(vocab_size=1400, n_embd=32, n_layer=2, n_head=2)
    saved(tmp_path, transformers.AutoModel, config, "Ġ")
    passages = [Passage(f" bbb bbc {last}", (Target(5, 8),)) for last in ("ccc", "ddd")]
    first, second = load_encoder(fetch_model(str(tmp_path))).encode(passages)[:, -1]
    assert np.abs(first - second).max() > 1e-4
