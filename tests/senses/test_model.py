"""One way from uses to senses, and one kind of source for senses."""

import json
import random
import re
from dataclasses import dataclass, replace

import numpy as np
import pytest

import interp_core
from interp_core.corpora.library import fetch_starter
from interp_core.corpora.query import Drawing, Query
from interp_core.foundations.use import Use
from interp_core.frontends.published import PublishedMap
from interp_core.frontends.resolve import annotation_request, sense_model
from interp_core.frontends.ui.annotate.word_panel import summary_html
from interp_core.labelling.annotator import annotator_for
from interp_core.senses.inventory import ListedSense
from interp_core.tasks.wordmap.builder import build_map
from tests.support.commands import json_output, output, refusal, run
from tests.support.maps import corpus_of_banks, request_for
from tests.support.texts import bank_corpus, bank_sentences, write_jsonl


def bank_uses():
    return [Use(text, at := text.index("bank"), at + 4) for text, _ in bank_sentences()]


@pytest.mark.parametrize("model", ["tiny", pytest.param("quick", marks=pytest.mark.real)])
def test_every_task_gets_the_same_senses_from_the_same_uses(model, tiny, tmp_path):
    people = "farmer teacher sailor widow".split()
    texts = [text for text, _ in bank_sentences()]
    texts += [f"{text[:-1]}, said the {people[n % 4]}." for n, text in enumerate(texts[:50])]
    records = ({"text": text, "half": n % 2} for n, text in enumerate(texts))
    corpus = write_jsonl(tmp_path / "c.jsonl", records)
    (words := tmp_path / "words.txt").write_text("bank")
    flags = ("--model", tiny["bpe"] if model == "tiny" else model)

    mapped = json_output("map", "bank", "--corpus", corpus, *flags)
    senses = [(card["label"], card["size"]) for card in mapped["clusters"]]
    assert sum(size for _, size in senses) == 110

    (ranked,) = json_output("vocabulary", corpus, "--words", words, *flags)
    assert [(each["label"], round(110 * each["share"])) for each in ranked["senses"]] == senses
    (compared,) = json_output("compare", "bank", "--corpus", corpus, "--by", "half", *flags)
    assert [(each["label"], sum(each["counts"])) for each in compared["senses"]] == senses
    output("dictionary", "draft", corpus, "--words", words, "--output", tmp_path / "d.json", *flags)
    of_map = output("map", "bank", "--corpus", corpus, "--entry", "json", *flags)
    # An entry numbers its senses itself.
    senses = [(re.sub(r"^Sense \d+: ", "with ", label), size) for label, size in senses]
    for entry in map(json.loads, (of_map, (tmp_path / "d.json").read_text())):
        assert [(each["name"], each["predicted"]) for each in entry["senses"]] == senses


@pytest.mark.parametrize("seed", range(3))
def test_the_same_uses_in_another_order_get_the_same_senses(tiny, seed):
    model = sense_model(["en"], tiny["bpe"])
    found = []
    for uses in (bank_uses(), random.Random(seed).sample(bank_uses(), 60)):
        (finer,) = model.induce(model.analyse(model.reader.encode(uses), "en"), [2])
        found.append({use.id: sense for use, sense in zip(uses, finer.assignment, strict=True)})
    assert found[0] == found[1]


@pytest.mark.parametrize(("runtime", "rounding"), [("float32", 0.002), ("int8", 0.02)])
def test_only_the_rounding_of_a_uses_vector_depends_on_the_others(tiny, runtime, rounding):
    reader = sense_model(["en"], tiny["bpe"], runtime=runtime).reader
    together = reader.encode(bank_uses()).vectors
    alone = reader.encode(bank_uses()[7:8]).vectors[0]
    assert np.allclose(together[7], alone, rtol=0, atol=rounding)


@pytest.mark.real
def test_the_fingerprint_and_the_provenance_cover_the_rules_weights():
    model = sense_model(["en"], None)
    rules = json.loads(json.dumps(model.rule.info["rules"]))
    rules["english"]["cut"]["bias"] += 1
    other = replace(model, rule=replace(model.rule, info=model.rule.info | {"rules": rules}))
    first, second = (each.provenance([], Drawing(), {}) for each in (model, other))
    assert first.assets["rule"] != second.assets["rule"]
    assert first.fingerprint != second.fingerprint


@pytest.mark.real
def test_wordnets_examples_count_only_where_they_are_asked_for():
    def sources(**drawing):
        query = Query("hot", (fetch_starter(),), None, Drawing(**drawing))
        return {use.source for use in (*query.draw_uses(), *query.every_use())}

    assert "WordNet examples" not in sources()
    assert sources(only=("WordNet examples",)) == {"WordNet examples"}
    compared = interp_core.compare("zebu", by="source").words[0]
    assert "WordNet examples" not in compared.groups


@dataclass(frozen=True)
class Pocket:
    name: str = "Pocket"
    key: str = "1"

    def senses_of(self, lemma, lang):
        definitions = ("a firm that keeps and lends money", "the land along the side of a river")
        return [ListedSense("", each) for each in definitions if (lemma, lang) == ("bank", "en")]


@pytest.mark.real
def test_a_new_inventorys_definitions_reach_a_card_an_entry_and_annotates_panel():
    request = request_for("bank", corpus_of_banks())
    request = replace(request, senses=replace(request.senses, dictionary=Pocket()))
    published = PublishedMap(build_map(request))
    cards = published.clustering().clusters
    assert {card.gloss for card in cards} == {
        s.definition for s in Pocket().senses_of("bank", "en")
    }
    assert {card.gloss_source for card in cards} == {"Pocket"}
    assert published.entry("markdown").count(b"chose the definition from Pocket.") == 2

    annotation = interp_core.annotate("We rowed to the muddy banks.", model=published.model)
    labeller = annotator_for(annotation_request(published.model)).labeller
    panel = summary_html(annotation, annotation.words[-2], labeller, request.senses)
    assert "the land along the side of a river" in panel


@pytest.mark.real
def test_wordnets_glosses_are_wordnets_even_after_an_edit(tmp_path):
    corpus = bank_corpus(tmp_path)
    entry = output("map", "bank", "--corpus", corpus, "--senses", "wordnet", "--entry", "markdown")
    assert "Defined by WordNet 3.0 (Princeton's WordNet licence)." in entry
    assert "by the user" not in entry
    assert "the user's," not in entry

    editor = interp_core.word_map("bank", corpus=corpus, senses="wordnet").edit().rename(0, "mine")
    first = json.loads(editor.save().entry())["senses"]
    (mine,) = (sense for sense in first if sense["name"] == "mine")
    assert (mine["named_by"], mine["defined_by"]) == ("user", "WordNet 3.0")


@pytest.mark.real
def test_a_dictionarys_entry_is_that_of_the_typed_lemma(tiny, tmp_path):
    (path := tmp_path / "d.csv").write_text(
        "headword,sense,definition\nsaw,tool,a tool for cutting\n"
    )
    corpus = write_jsonl(tmp_path / "c.jsonl", [f"I see {n} saws." for n in range(5)])
    flags = ("--corpus", corpus, "--senses", path, "--model", tiny["bpe"])
    assert "no entry 'see'" in refusal(run("map", "see", *flags))
    assert json_output("map", "saws", *flags)["clusters"][0]["label"] == "tool"


def test_compare_keeps_two_words_that_differ_only_when_casefolded(tiny):
    texts = [f"Die {word} ist {n}." for word in ("Masse", "Maße") for n in range(12)]
    other = [text.replace("ist", "war") for text in texts]
    found = interp_core.compare(["Masse", "Maße"], corpus=texts, other=other, model=tiny["bpe"])
    assert {word.word: word.uses for word in found.words} == {"Masse": (12, 12), "Maße": (12, 12)}
