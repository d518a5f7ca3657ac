"""What each format says beside its text: dates, speakers, chapters, and where words break."""

import io
import zipfile

import docx
import openpyxl
import pytest

from interp_core.foundations.errors import SenseAtlasError
from tests.support.documents import document, pdf, zipped
from tests.support.reading import read, texts


def tei(body, source="", doctype=""):
    edition = "<publicationStmt><date>2020</date></publicationStmt>"
    header = (
        f"<teiHeader><fileDesc>{edition}<sourceDesc>{source}</sourceDesc></fileDesc></teiHeader>"
    )
    return f"{doctype}<TEI>{header}<text><body>{body}</body></text></TEI>"


def repacked(content, change):

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return zipped(dict(change(name, archive.read(name)) for name in archive.namelist()))


@pytest.mark.parametrize(
    ("source", "date"),
    [
        ('<bibl><date when="1781"/></bibl>', "1781"),
        ("<bibl><date>2009</date></bibl><bibl><date>May 1851</date></bibl>", "May 1851"),
        ("<bibl><author>A <date>1790</date></author><date>1851</date></bibl>", "1851"),
        ("<p>Born digital</p>", None),
    ],
)
def test_a_texts_date_is_its_sources(source, date):
    (passage,) = read("a.xml", tei("<p>A tide.</p>", source))
    assert (passage.fields.get("date"), passage.fields["published"]) == (date, "2020")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("The tide <vocal><desc>laughs</desc></vocal> turned.", "The tide turned."),
        ('<w join="right">can</w> <w>not</w> <w>go</w> <w>n\'t</w> <pc>.</pc>', "cannot gon't."),
        (
            "The gov-<lb/>\nernment has a well-<lb/>known name.",
            "The government has a well-known name.",
        ),
        ('A har¬<lb break="no"/>bour and a har<lb break="no"/>bour.', "A harbour and a harbour."),
        ("A caf&eacute; &amp; &own;.", "A café & more."),
    ],
)
def test_tei_gives_what_was_written(body, text):
    doctype = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY own "more">]>'
    assert texts("a.xml", tei(f"<p>{body}</p>", doctype=doctype)) == [text]


def test_note_and_page_marks_are_no_part_of_a_word():
    page = '<p>A tide<a epub:type="noteref">1</a> came<span role="doc-pagebreak">12</span>.</p>'
    assert texts("a.html", page) == ["A tide came."]


def word_with_headings():
    book = docx.Document()
    for heading in ("Chapter 1", "Chapter 2"):
        book.add_heading(heading, 1)
        book.add_paragraph("A tide.")
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Chapter 1\n\nA tide.\n\n# Chapter 2\n\nA tide.\n"),
        ("a.txt", "Chapter 1\n\nA tide.\n\nChapter 2\n\nA tide.\n"),
        ("a.xml", tei("".join(f"<div><head>Chapter {n}</head><p>A tide.</p></div>" for n in "12"))),
        ("a.docx", word_with_headings()),
    ],
    ids=lambda value: value[:6],
)
def test_headings_give_chapters(name, content):
    chapters = [each.fields["chapter"] for each in read(name, content) if each.text == "A tide."]
    assert chapters == ["Chapter 1", "Chapter 2"]


def test_a_word_file_with_a_numbered_main_part_and_a_book_in_utf_16():
    def numbered(name, content):
        return name.replace("document.xml", "document2.xml"), content

    def wide(name, content):
        return name, content.decode().encode("utf-16") if name.endswith("html") else content

    sentences = ["The tide came in.", "It went out by the café."]
    assert texts("a.docx", repacked(document("a.docx", sentences), numbered)) == sentences
    assert texts("a.epub", repacked(document("a.epub", sentences), wide)) == sentences


def test_what_conllu_says_of_a_document_reaches_all_of_it_and_no_further():
    word = "1\tTide\t_\t_\t_\t_\t_\t_\t_\t_\textra\n\n"
    heads = ("# newdoc id = a\n# meta::genre = news\n# sent_id = 1\n", "", "# newdoc\n")
    found = read("a.conllulex", "".join(head + word for head in heads))
    assert [each.fields.get("meta::genre") for each in found] == ["news", "news", None]
    assert [each.fields["document"] for each in found] == ["a", "a", "a.conllulex 2"]


def test_korps_vertical_files():
    lines = [
        *("<!-- #vrt positional-attributes: ref word -->", '<speech title="a > b">', "<sentence>"),
        *("1\tLow", '<ne type="x">', "2\ttide", "</ne>", "3\t.", "</sentence>"),
        *("<sentence>", "1\tGo", "</sentence>", "</speech>"),
    ]
    found = read("a.vrt", "\n".join(lines))
    assert [(each.text, each.fields) for each in found] == [
        ("Low tide.", {"title": "a > b"}),
        ("Go", {"title": "a > b"}),
    ]


def captions(*cues):
    timed = (f"00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{cue}\n\n" for n, cue in enumerate(cues))
    return "WEBVTT\n\n" + "".join(timed)


def test_captions_keep_their_speakers_and_say_a_rolling_line_once():
    found = read("a.vtt", captions("<v Ann>The tide and</v>", "<v Bo>No.</v>", "<v Bo>No.</v>"))
    said = [(each.fields["speaker"], each.text) for each in found]
    assert said == [("Ann", "The tide and"), ("Bo", "No."), ("Bo", "No.")]
    rolling = captions("the<00:00:00.500><c> tide</c>", "the tide", "the tide\ncame in")
    assert texts("a.vtt", rolling) == ["the tide came in"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("The_DT tide_NN turns_VBZ ._.\nA_DT tide_NN ._.", ["The tide turns.", "A tide."]),
        (
            "朝早く港に着いた私たちは冷たい潮\n風の中で小さな船を長い間待った。",
            ["朝早く港に着いた私たちは冷たい潮風の中で小さな船を長い間待った。"],
        ),
        (
            "Am Abend kam die ganze Gesell⸗\nschaft an den Hafen hinunter.",
            ["Am Abend kam die ganze Gesellschaft an den Hafen hinunter."],
        ),
    ],
)
def test_plain_text_loses_its_tags_and_its_line_ends(content, expected):
    assert texts("a.txt", content) == expected


def test_a_small_file_that_would_fill_the_memory_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = "text"
    book.active["ZZ900000"] = "stray"
    book.save(saved := io.BytesIO())
    with pytest.raises(SenseAtlasError, match="row 900,000 and column ZZ"):
        read("a.xlsx", saved.getvalue())

    endless = f"<document><p><t>{'a ' * 10_000_000}</t></p></document>"
    with pytest.raises(SenseAtlasError, match="long paragraph"):
        read("a.docx", zipped({"word/document.xml": endless}))

    with pytest.raises(SenseAtlasError, match="characters on a page"):
        read("a.pdf", pdf([["tide " * 200] * 600]))
