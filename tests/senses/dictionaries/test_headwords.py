"""A dictionary as people keep it gives the entries that a clean one would."""

import io

import pytest

from interp_core.corpora.readers.options import ReadOptions
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.dictionaries.headwords import read_headwords
from interp_core.senses.listing import Listing
from interp_core.text.matching import Matcher

TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>'
LIFT = '<lift version="0.13">{}</lift>'


def read(name, text):
    return Dictionary.read(io.BytesIO(text.encode()), ReadOptions(name=name))


def definitions(dictionary):
    entries = dictionary.entries.items()
    return {lemma: [sense.definition for sense in senses] for lemma, senses in entries}


@pytest.mark.parametrize(
    ("written", "lemma", "variants"),
    [
        ("mole¹", "mole", ()),
        ("²mole", "mole", ()),
        ("mole (2)", "mole", ()),
        ("mole1", "mole", ()),
        ("der Hahn, -es, ¨e", "Hahn", ()),
        ("Kie|fer", "Kiefer", ()),
        ("vela f.", "vela", ()),
        ("harbo(u)r", "harbour", ("harbor",)),
        ("jail, gaol", "jail", ("gaol",)),
        ("count on sb/sth", "count on", ()),
        ("let sb down", "let … down", ("let down",)),
        ("mp3", "mp3", ()),
        ("col·legi", "col·legi", ()),
    ],
)
def test_a_headword_loses_what_no_corpus_has(written, lemma, variants):
    headword = read_headwords([written, *"one two three four five six".split()])[written]
    assert (headword.lemma, headword.variants) == (lemma, variants)


def test_an_article_is_dropped_only_by_a_dictionary_that_gives_them():
    assert read_headwords(["la vela", "el cabo"])["la vela"].lemma == "vela"
    others = [f"word{letter}" for letter in "abcdefghijklmnop"]
    assert read_headwords(["a lot", *others])["a lot"].lemma == "a lot"


@pytest.mark.parametrize(
    "table",
    [
        "headword,sense,definition\nmole1,1,a digger\nmole1,2,a spy\nmole2,1,a spot\n",
        "headword,sense,definition\nmole¹,1,a digger\n,2,a spy\nmole²,1,a spot\n",
        "headword,homonym,sense,definition\nmole,1,1,a digger\nmole,1,2,a spy\nmole,2,1,a spot\n",
        "headword,sense,definition\nmole,1,a digger\nmole,2,a spy\nmole,1,a spot\n",
    ],
)
def test_homonyms_keep_their_own_senses(table):
    dictionary = read("words.csv", table)
    assert definitions(dictionary) == {"mole": ["a digger", "a spy", "a spot"]}
    assert [sense.name for sense in dictionary.entries["mole"]] == ["1.1", "1.2", "2.1"]


def test_a_tilde_is_the_headword_and_a_lookalike_is_not():
    table = "headword,sense,example\nmole²,spot,Two ~s on her arm.\nmole²,spot,Give me more.\n"
    senses = read("words.csv", table).entries["mole"]
    listing = Listing.of("mole", senses, Matcher(["mole", "moles"], "en"), "words.csv")
    assert [example.use.word for _, example in listing.examples] == ["moles"]
    assert listing.unusable == ("Give me more.",)


def test_a_stub_is_left_out_and_counted():
    entries = """
        <entry id="a"><lexical-unit><form lang="xx-fonipa"><text>ŋala</text></form>
          <form lang="xx"><text>ngala</text></form></lexical-unit>
          <sense><gloss lang="en"><text>canoe</text></gloss></sense></entry>
        <entry id="b"><lexical-unit><form lang="xx"><text>tepa</text></form></lexical-unit></entry>
        <entry id="c"><sense><gloss lang="en"><text>lost</text></gloss></sense></entry>"""
    dictionary = read("words.lift", LIFT.format(entries))
    assert list(dictionary.entries) == ["ngala"]
    assert "of the 3 entries" in dictionary.left_out
    assert "1 with no headword" in dictionary.left_out
    assert "1 with no definition, translation or example ('tepa')" in dictionary.left_out


def test_a_bilingual_dictionary_in_plain_tei_is_defined_by_its_translations():
    entries = """
        <entry><form><orth>Hahn</orth></form>
          <sense><cit type="trans"><quote>rooster</quote></cit></sense>
          <sense><cit type="trans"><quote>tap</quote></cit></sense></entry>
        <entry><form><orth>Ente</orth></form>
          <hom><sense><cit type="trans"><quote>duck</quote></cit></sense></hom></entry>"""
    dictionary = read("deu-eng.tei", TEI.format(entries))
    assert definitions(dictionary) == {"Hahn": ["rooster", "tap"], "Ente": ["duck"]}
    assert dictionary.left_out is None
