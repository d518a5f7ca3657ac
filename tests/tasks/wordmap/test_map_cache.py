"""A cached map is used only if nothing that decides it has changed."""

import shutil
from dataclasses import fields, replace
from pathlib import Path

import pytest

from interp_core.foundations.assets import Asset
from interp_core.mathematics.projection import Projection
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.tasks.wordmap import map_cache
from interp_core.wordnet.dictionary import DictionaryFiles
from tests.support.commands import json_output
from tests.support.maps import corpus_of_banks, request_for


def variants(record, changes):
    """The record with each field changed in turn. A new field must be added to `changes`."""
    assert set(changes) == {field.name for field in fields(record)}
    return [replace(record, **{name: value}) for name in changes for value in changes[name]]


def test_each_input_changed_in_turn_is_a_miss(bank_map, tmp_path):
    request = bank_map.request
    assert map_cache.load_map(replace(request))
    senses = request.senses
    model = senses.model
    (corpus,) = request.query.corpora
    asset = Asset(Path("a.json"), {"sha256": "1"})
    files = DictionaryFiles(tmp_path)
    drawings = {
        "limit": [13],
        "inflections": [True],
        "balance_by": ["sense"],
        "only": [("bank.jsonl",)],
        "without": [("banks",)],
        "also": [("banke",)],
        "seed": [1],
        "pos": ["noun"],
        "where": [("sense=money",)],
    }
    others = [
        replace(corpus, id="new"),
        replace(corpus, name="new"),
        replace(corpus, n_sentences=9),
    ]
    queries = {
        "text": ["loan"],
        "variants": [("banke",)],
        "corpora": [(corpus, corpus), *((other,) for other in others)],
        "drawing": variants(request.query.drawing, drawings),
        "dictionary": [],  # it gives only the forms, and the labels have it too
    }
    labels = {field.name: [asset] for field in fields(senses.labels)} | {"dictionary": [files]}
    readers = {
        "model": [
            replace(model, id=replace(model.id, fingerprint="new")),
            replace(model, tokenizer="new"),
            replace(model, runtime="int8" if model.runtime == "float32" else "float32"),
        ],
        "labels": variants(senses.labels, labels),
        "rule": [asset],
        "exact": [True],
        "chat_model": [],  # its drafts are laid over a map
        "dictionary": [Dictionary("d.csv", b"")],
    }
    changes = {
        "query": variants(request.query, queries),
        "senses": variants(senses, readers),
        "space": ["probe", "branch"],
        "projection": [Projection("pca"), Projection(n_neighbors=9), Projection(min_dist=0.5)],
    }
    for changed in variants(request, changes):
        assert map_cache.load_map(changed) is None, changed


def test_another_tokenizer_in_the_same_folder_is_a_miss(tiny, tmp_path):
    model = shutil.copytree(tiny["bpe"], tmp_path / "model")
    corpus = corpus_of_banks()
    before = request_for("bank", corpus, str(model))
    assert request_for("bank", corpus, str(model)).key == before.key
    shutil.copy(Path(tiny["unigram"], "tokenizer.json"), model)
    assert request_for("bank", corpus, str(model)).key != before.key


@pytest.mark.parametrize(
    "damage", [lambda b: b[:50], lambda b: b[:-9] + b"x" + b[-8:], lambda b: b""]
)
def test_a_corrupt_cache_entry_is_made_again(home, mapping, damage):
    before = json_output("map", "bank", *mapping)
    entries = list(home.glob("cache/results/*.entry"))
    assert entries
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert json_output("map", "bank", *mapping) == before
