"""Any dictionary can give a language's cards their definitions."""

import gzip
import json

import pytest

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace
from interp_core.senses.references import library
from tests.support.commands import json_output, output, refusal, run
from tests.support.texts import bank_corpus, write_csv

ENTRIES = [
    {
        "word": "Hahn",
        "lang_code": "de",
        "pos": "noun",
        "senses": [{"glosses": ["männliches Huhn"]}, {"glosses": ["Gerät", "Ventil am Rohr"]}, {}],
        "forms": [
            {"form": "Hähne", "tags": ["plural"]},
            {"form": "Henne", "tags": ["feminine"]},
            {"form": "de-ndecl", "tags": ["inflection-template"]},
        ],
    },
    {
        "word": "Hähne",
        "lang_code": "de",
        "senses": [{"glosses": ["Plural von Hahn"], "form_of": [{"word": "Hahn"}]}],
    },
    {"word": "Hahn", "lang_code": "lb", "senses": [{"glosses": ["in einer anderen Sprache"]}]},
    {"title": "Hahnen", "redirect": "Hahn"},
]
EXTRACT = "".join(json.dumps(entry) + "\n" for entry in ENTRIES).encode()
DEFINITIONS = ["männliches Huhn", "Ventil am Rohr"]
MONEY = "a financial institution that keeps and lends money"
RIVER = "the sloping land beside a river"


def german():
    return library.reference_of(Workspace.local(), "de")


def definitions_of(word):
    return [sense.definition for sense in german().senses_of(word, "de")]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_wiktionary_gives_a_languages_senses_and_forms(pack, tmp_path):
    path = tmp_path / "extract.jsonl"
    path.write_bytes(pack(EXTRACT))
    output("dictionary", "use", path, "--lang", "de")
    assert definitions_of("Hahn") == definitions_of("hähne") == DEFINITIONS
    assert german().variants_of("Hahn", "de") == ["Hähne"]
    assert german().senses_of("Hahn", "de")[0].credit == "Wiktionary (CC BY-SA 4.0)"
    output("dictionary", "use", "none", "--lang", "de")
    assert german() is None


def test_wiktionary_is_fetched_after_its_size_is_said(file_server, monkeypatch):
    monkeypatch.setenv("SENSE_ATLAS_WIKTIONARY_URL", file_server.url)
    file_server.files["/downloads/de/de-extract.jsonl.gz"] = gzip.compress(EXTRACT)
    assert " MB from " in run("dictionary", "use", "wiktionary", "--lang", "de").stderr
    assert definitions_of("Hahn") == DEFINITIONS
    assert "It has: cs, de" in refusal(run("dictionary", "use", "wiktionary", "--lang", "fi"))


@pytest.mark.parametrize("content", [EXTRACT[:-20], gzip.compress(EXTRACT)[:-20], b""])
def test_a_file_that_was_cut_short_leaves_the_earlier_dictionary(content, tmp_path):
    path = tmp_path / "extract.jsonl"
    path.write_bytes(EXTRACT)
    library.use_file(path, "de")
    path.write_bytes(content)
    with pytest.raises(SenseAtlasError):
        library.use_file(path, "de")
    assert definitions_of("Hahn") == DEFINITIONS


def test_freedict_gives_definitions_and_not_translations(tmp_path):
    def in_base_64(number):
        digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
        return digits[number // 64] + digits[number % 64]

    articles = {
        "00databaseshort": "Deutsch-français FreeDict+WikDict\n",
        "hahn": "Hahn /haːn/ <n, masc>\n1. coq\nmännliches Huhn\n2. robinet\nVentil am Rohr\n",
    }
    text = b""
    index = ""
    for word, article in articles.items():
        index += f"{word}\t{in_base_64(len(text))}\t{in_base_64(len(article.encode()))}\n"
        text += article.encode()
    (tmp_path / "deu-fra.dict.dz").write_bytes(gzip.compress(text))
    with pytest.raises(SenseAtlasError, match="together in one folder"):
        library.use_file(tmp_path / "deu-fra.dict.dz", "de")
    (tmp_path / "deu-fra.index").write_text(f"{index}Zug\t")
    with pytest.raises(SenseAtlasError, match="not a dictd index"):
        library.use_file(tmp_path / "deu-fra.index", "de")
    (tmp_path / "deu-fra.index").write_text(f"{index}\n")
    library.use_file(tmp_path / "deu-fra.index", "de")
    assert definitions_of("Hahn") == DEFINITIONS


def glosses_with(definitions, folder):
    rows = [("headword", "definition"), *(("bank", each) for each in definitions)]
    output("dictionary", "use", write_csv(folder / "mine.csv", rows), "--lang", "en")
    clusters = json_output("map", "bank", "--corpus", bank_corpus(folder))["clusters"]
    return {(each["gloss"], each["gloss_source"]) for each in clusters}


@pytest.mark.real
def test_cards_name_their_source_and_get_no_sense_that_does_not_fit(tmp_path):
    assert glosses_with([MONEY, RIVER], tmp_path) == {(MONEY, "mine.csv"), (RIVER, "mine.csv")}
    unrelated = "a row of switches or keys"
    assert glosses_with([MONEY, unrelated], tmp_path) == {(MONEY, "mine.csv"), (None, None)}


def test_lines_of_an_unknown_shape_are_counted(tmp_path):
    path = tmp_path / "extract.jsonl"
    path.write_bytes(EXTRACT + b'{"word": "Zug", "lang_code": "de", "senses": 3}\n')
    assert "Left out: 1 line" in run("dictionary", "use", path, "--lang", "de").stderr
    assert definitions_of("Hahn") == DEFINITIONS
