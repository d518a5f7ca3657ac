"""Reading dictionaries, and writing them back."""

import contextlib
import io

import openpyxl
import pytest

from interp_core.foundations.errors import SenseAtlasError
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.inventory import ListedExample, ListedSense

LEX0 = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><!-- kept -->
 <entry xml:id="bank" xml:lang="en"><form type="lemma"><orth>bank</orth><pron>kept</pron></form>
  <gramGrp><gram type="pos">noun</gram></gramGrp>
  <sense xml:id="b1" n="1"><gloss>money</gloss><def>it keeps money</def><usg>kept</usg>
   <sense xml:id="b11"><cit type="example"><quote>The ~ lends.</quote></cit></sense></sense>
  <sense xml:id="b2" n="2"><gloss>row</gloss><def>a row of things</def></sense>
  <sense xml:id="b3" n="3"><gloss>river</gloss>
   <cit type="example"><quote>A muddy bank.</quote></cit></sense>
  <etym>kept</etym></entry></body></text></TEI>"""
LIFT = """<lift version="0.13"><!-- kept -->
 <entry id="gone" dateDeleted="2020-01-01"/>
 <entry id="bank" guid="kept"><lexical-unit><form lang="en"><text>bank</text></form></lexical-unit>
  <sense order="1"><grammatical-info value="noun"/><gloss lang="en"><text>money</text></gloss>
   <definition><form lang="en"><text>it keeps money</text></form></definition>
   <example><form lang="en"><text>The bank lends.</text></form></example>
   <trait name="domain" value="kept"/></sense>
  <sense order="2"><grammatical-info value="noun"/><gloss lang="en"><text>row</text></gloss>
   <definition><form lang="en"><text>a row of things</text></form></definition></sense>
  <sense order="3"><grammatical-info value="noun"/><gloss lang="en"><text>river</text></gloss>
   <example><form lang="en"><text>A muddy bank.</text></form></example></sense>
  <etymology type="kept" source="x"/></entry></lift>"""
ROWS = [
    ["Headword", "Sense", "POS", "Definition", "Example", "Mine"],
    ["bank", "money", "noun", "it keeps money", "The bank lends.", "kept"],
    ["", "row", "noun", "a row of things", "", ""],
    ["bank", "river", "noun", "", "A muddy bank.", "kept"],
]
SENSES = [
    ListedSense("money", "it keeps money", (ListedExample("The bank lends."),), "noun"),
    ListedSense("row", "a row of things", (), "noun"),
    ListedSense("river", "", (ListedExample("A muddy bank."),), "noun"),
]


def delimited(separator, title=""):
    return title + "".join(separator.join(row) + "\n" for row in ROWS)


def workbook():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


FILES = {
    "d.xml": LEX0.encode(),
    "d.lift": LIFT.encode(),
    "d.csv": delimited(",").encode(),
    "titled.csv": delimited(";", "A kept title\n\n").encode("utf-8-sig"),
    "d.tsv": delimited("\t").encode("utf-16"),
    "d.xlsx": workbook(),
}


def all_text(name, content):
    if name.endswith("xlsx"):
        return str(list(openpyxl.load_workbook(io.BytesIO(content)).active.values))
    return content.replace(b"\0", b"").decode(errors="ignore")


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_entry_and_is_mended_with_the_rest_kept(name):
    dictionary = Dictionary(name, FILES[name])
    assert dictionary.entries == {"bank": SENSES}
    assert dictionary.mended({}) == FILES[name]

    new = ListedSense("=tilt <b>", "to lean", (ListedExample("Planes bank, too."),), "verb")
    mended = dictionary.mended({"bank": Mending((new,), removed=(1,), orders=((2, 0),))})
    assert Dictionary(name, mended).entries == {"bank": [SENSES[2], SENSES[0], new]}
    assert all_text(name, mended).count("kept") == all_text(name, FILES[name]).count("kept")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LEX0.replace("</def><usg>", "<usg>"), "not well-formed near the entry 'bank'"),
        (LEX0.replace("<orth>bank</orth>", ""), "no headword .'bank' at line 3"),
        (LIFT.replace("<text>bank</text>", ""), "no headword .'bank' at line 3"),
        ("headword,sense,example\nbank,money,\n", "no definition, .* or example .'bank'"),
        ("headword,sense,example,start,end\nbank,a,A bank.,2,60\n", "'bank' .* start and end"),
        ("word,colour\nbank,red\n", "no dictionary that can be read"),
        ("<html><p>bank</p></html>", "no entry with a definition"),
    ],
)
def test_a_bad_file_is_refused_with_the_entry_and_the_cause(content, message):
    with pytest.raises(SenseAtlasError, match=message):
        _ = Dictionary("d.txt" if content[0] == "<" else "d.csv", content.encode()).entries


def test_a_dictionary_cannot_read_another_file(tmp_path):
    (tmp_path / "own.txt").write_text("private")
    head = f'<!DOCTYPE lift [<!ENTITY e SYSTEM "{(tmp_path / "own.txt").as_uri()}">]>'
    with pytest.raises(SenseAtlasError, match="not well-formed"):
        _ = Dictionary("d.lift", (head + LIFT.replace("a row", "&e;")).encode()).entries


def test_no_xml_reads_a_dtd_from_another_file(tmp_path):
    (dtd := tmp_path / "own.dtd").write_text('<!ENTITY e "private">')
    content = f'<!DOCTYPE lift SYSTEM "{dtd.as_uri()}">' + LIFT.replace("a row", "&e;")
    with contextlib.suppress(SenseAtlasError):
        assert "private" not in repr(Dictionary("d.lift", content.encode()).entries)
    plain = f'<!DOCTYPE lift SYSTEM "{dtd.as_uri()}">{LIFT}'
    assert Dictionary("d.lift", plain.encode()).entries == {"bank": SENSES}


def test_an_entry_without_a_headword_is_left_out_and_named():
    stub = '<entry id="stub"><sense><gloss><text>a stub</text></gloss></sense></entry></lift>'
    dictionary = Dictionary("d.lift", LIFT.replace("</lift>", stub).encode())
    assert dictionary.entries == {"bank": SENSES}
    assert "'stub' at line" in dictionary.left_out
