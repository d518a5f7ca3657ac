import io
import json
from dataclasses import replace
from datetime import UTC, datetime

import docx
import pytest
from lxml import etree

from interp_core.corpora.provenance import Provenance
from interp_core.frontends.published import PublishedMap
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.dictionaries.documents import FORMATS
from interp_core.senses.dictionaries.entry import PHRASES, UNSORTED, Entry, EntrySense, Example
from interp_core.senses.inventory import ListedExample, ListedSense
from interp_core.tasks.wordmap.word_map import with_senses
from tests.support.maps import edited_senses


def test_an_entry_says_who_decided_and_keeps_text_as_text(bank_map):
    saved = edited_senses(bank_map)
    published = PublishedMap(with_senses(bank_map, saved.listing))
    written = {format: published.entry(format) for format in FORMATS}
    mine = json.loads(written["json"])["senses"][-1]
    assert (mine["named_by"], mine["decided"], mine["examples"][0]["chosen_by"]) == (
        "user",
        2,
        "user",
    )
    assert rb"=1 \<b\>\*x\*" in written["markdown"]
    definition = etree.fromstring(written["tei"]).findall(".//{*}def")[-1]
    assert (definition.text, definition.get("resp")) == ("=1 <b>*x*</b>  ", "#user")
    assert definition.text in [
        p.text for p in docx.Document(io.BytesIO(written["docx"])).paragraphs
    ]


def entry_with(text, lang, start=0, end=3):
    example = Example(text, start, end, "a book", "model")
    plain = EntrySense(
        name="first",
        named_by="model",
        definition="what it means",
        defined_by="user",
        examples=[example],
        pos="noun",
    )
    phrase = replace(plain, name="run out", pos="verb", phrase="run out", section=PHRASES)
    verb = replace(plain, name="second", pos="verb")
    record = Provenance(version="1", model="m", revision="r", runtime="int8", assets={})
    counts = {"total": 9, "mapped": 9, "set_aside": 0, "whose_senses": "the model's"}
    counts |= {"forms": {"run": 9}, "forms_left_out": {}}
    senses = [plain, phrase, verb, replace(plain, name="third")]
    return Entry(
        word="run", lang=lang, corpora=["c"], model="m", senses=senses, provenance=record, **counts
    )


def test_an_entry_is_divided_by_part_of_speech_and_a_phrase_is_a_subentry():
    entry = entry_with("12) run", "en", 4, 7)
    lines = FORMATS["markdown"].write([entry]).decode().splitlines()
    headings = [line.lstrip("# ") for line in lines if line.startswith("##")]
    assert headings == [
        "noun",
        "1. first",
        "2. third",
        "verb",
        "3. second",
        "phrases",
        "run out",
    ]
    assert any(line.startswith(r"- 12\) **run**") for line in lines)


@pytest.mark.parametrize("name", ["what it means", "what it…"])
def test_a_name_that_only_repeats_the_definition_is_said_once(name):
    entry = entry_with("Run off.", "en")
    entry = replace(entry, senses=[replace(entry.senses[0], name=name)])
    markdown = FORMATS["markdown"].write([entry]).decode()
    assert "\n### 1.\n\nwhat it means\n" in markdown
    document = docx.Document(io.BytesIO(FORMATS["docx"].write([entry])))
    assert [each.text for each in document.paragraphs if "what it" in each.text] == [
        "what it means"
    ]


@pytest.mark.parametrize("format", ["tei", "lift"])
def test_a_drafted_dictionary_reads_back_as_it_was_written(format):
    written = FORMATS[format].write([entry_with("Run <b> & hide.", "en")])
    entries = Dictionary("draft", written).entries
    assert {word: [sense.name for sense in senses] for word, senses in entries.items()} == {
        "run": ["first", "third", "second"],
        "run out": ["run out"],
    }
    example = ListedExample("Run <b> & hide.", (0, 3))
    assert entries["run"][0] == ListedSense("first", "what it means", (example,), "noun")


def test_a_word_document_has_the_language_the_direction_and_todays_date():
    document = docx.Document(io.BytesIO(FORMATS["docx"].write([entry_with("בית גדול", "he")])))
    example = next(each for each in document.paragraphs if each.text.startswith("בית"))
    assert example._p.xpath("w:pPr/w:bidi")
    assert example.runs[1].font.rtl
    assert example.runs[1]._r.xpath("w:rPr/w:lang/@w:bidi") == ["he"]
    assert not document.paragraphs[-1]._p.xpath("w:pPr/w:bidi")
    assert (datetime.now(UTC) - document.core_properties.created).total_seconds() < 600


def test_an_unsorted_group_is_no_sense_in_any_format():
    entry = entry_with("Run off.", "en")
    unsorted = replace(entry.senses[0], name="with off", definition=None, section=UNSORTED)
    entry = replace(entry, senses=[unsorted, entry.senses[0]])
    assert list(entry.sections()) == ["noun", UNSORTED]
    for format in ("tei", "lift"):
        written = FORMATS[format].write([entry])
        assert [sense.name for sense in Dictionary("draft", written).entries["run"]] == ["first"]
        assert b"Unsorted: with off." in written


def test_lex0_has_what_its_schema_asks_for():
    """Jing gave these three, with the schemas of releases 0.9.4 and 0.9.5."""
    root = etree.fromstring(FORMATS["tei"].write([entry_with("Run off.", "en")]))
    entries = root.findall(".//{*}entry")
    assert [entry.get("type") for entry in entries] == ["mainEntry", "relatedEntry"]
    assert {len(entry.xpath("@xml:id | @xml:lang")) for entry in entries} == {2}
    assert [gloss.get("resp") for gloss in root.findall(".//{*}gloss")] == [None] * 4
