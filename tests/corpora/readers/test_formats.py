"""Every format gives the same sentences; damaged and odd files give passages or a clear error."""

import io
import json
import random
from functools import cache

import pyarrow
import pytest
from pyarrow import parquet

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.formats import FORMATS
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.text.escapes import unescaped
from interp_core.text.segmentation import sentence_spans
from tests.support.documents import WRITERS, document, pdf, zipped
from tests.support.reading import read, texts

SENTENCES = [
    "The tide came in faster than the walkers had thought it would.",
    "Our boat lay on the mud until the tide turned in the evening.",
    "The loan should tide the whole family over until the harvest.",
]
clean = cache(lambda name: document(name, SENTENCES))


def test_each_format_has_a_sample():
    endings = {"." + name.partition(".")[2] for name in WRITERS}
    assert all(endings & set(each.endings.split()) for each in FORMATS if each.endings)


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_sentences(name):
    found = texts(name, clean(name))
    assert [text[start:end] for text in found for start, end in sentence_spans(text)] == SENTENCES


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        *((name, "title", "Tides") for name in ("a.epub", "a.html", "a.xml")),
        ("book.txt", "title", "TIDES"),
        *((name, "speaker", "ANN") for name in ("a.cha", "a.eaf", "a.textgrid")),
        ("a.vert", "year", "1990"),
        ("a.srt", "time", "0:00:00"),
        ("a.pdf", "page", "1"),
        ("numbered.txt", "id", "1"),
    ],
)
def test_useful_attributes_become_columns(name, column, value):
    assert read(name, clean(name))[0].fields[column] == value


@pytest.mark.parametrize("name", WRITERS)
def test_damaged_and_odd_input_gives_passages_or_a_clear_error(name):
    dice, odd = random.Random(name), [*(bytes([b]) for b in b'\0\xff"<>&\n\t{[,'), b"9" * 5000, b""]
    for _ in range(40):
        content = bytearray(clean(dice.choice([name] * 5 + list(WRITERS)[:: dice.randint(9, 12)])))
        for _ in range(dice.randint(1, 4)):
            start = dice.randrange(len(content) + 1)
            content[start : start + dice.choice([0, 1, 1, 9, 10**6])] = dice.choice(odd)
        try:
            found = read(name, bytes(content))
        except SenseAtlasError as error:
            assert any(part in str(error) for part in (name, "texts/", ".txt"))  # or a member
        else:
            assert all(isinstance(passage.text, str) for passage in found)


@pytest.mark.parametrize(
    ("kind", "name"),
    [("a.csv", "a.xlsx"), ("a.xlsx", "a.csv"), ("a.zip", "a.xlsx"), ("a.docx", "a.txt")],
)
def test_a_renamed_file_is_read_as_what_it_is(kind, name):
    assert texts(name, clean(kind)) == SENTENCES


def test_a_scanned_pdf_is_named_and_running_heads_are_dropped():
    with pytest.raises(SenseAtlasError, match="scanned PDF"):
        read("a.pdf", pdf([[], []]))
    pages = [
        ["Tides 1", "The boats left the har-"],
        ["Tides 2", "bour and the quiet wa-", "ters at dawn."],
        ["Tides 3", "None came back."],
    ]
    assert (
        texts("a.pdf", pdf(pages))[0] == "The boats left the harbour and the quiet waters at dawn."
    )


def test_words_broken_at_a_lines_end_are_joined_and_compounds_keep_their_hyphen():
    lines = [
        "The keeper of the light had been a well-",
        "known sailor, and he spoke of the old coun-",
        "try as though he had left it yesterday.",
    ]
    (text,) = texts("a.txt", "\n".join(lines))
    assert "well-known sailor" in text and "old country as" in text


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.csv",
            'text\n"Why not.\nOne more.\n"Go," he said.\nEnd.',
            ['"Why not.', "One more.", '"Go," he said.', "End."],
        ),
        ("a.csv", 'text\n"Two\nlines."\n"Open end.\nLast.', ["Two\nlines.", '"Open end.', "Last."]),
        ("a.md", "<div>Inside.</div>\n\nriver<br>bank", ["Inside.", "river bank"]),
        ("a.md", "".join(f"{'  ' * n}- a\n" for n in range(30)) + "\nEnd.", ["a"] * 30 + ["End."]),
        ("a.html", "<div>" * 3000 + "Deep.<p>End.", ["Deep.", "End."]),
        (
            "a.xml",
            '<TEI><p>har-<lb break="no"/>\n bour '
            "<choice><sic>x</sic><corr>wall</corr></choice></p></TEI>",
            ["harbour wall"],
        ),
        ("a.txt", "1914 was hot.\n1915 was not.", ["1914 was hot.", "1915 was not."]),
    ],
    ids=range(7),
)
def test_nothing_is_lost_in_silence(name, content, expected):
    assert texts(name, content) == expected


def test_a_first_stray_quote_far_down_a_tab_separated_file():
    rows = ["One more."] * 2500 + ['"Opens here.', "Between.", 'Closes here."']
    assert texts("a.tsv", "id\ttext\n" + "".join(f"{n}\t{t}\n" for n, t in enumerate(rows))) == rows


def test_large_json_on_one_line():
    assert len(texts("a.json", json.dumps([{"text": "word " * 200}] * 6000))) == 6000


def test_escapes_go_and_targets_move_with_their_words():
    text = "Fish &amp;amp; chips_x000D_\n&lt;3 at R&D; bank"
    found = unescaped(Passage(text, (Target(len(text) - 4, len(text)),)))
    assert (found.text, found.text[slice(*found.spans[0])]) == (
        "Fish & chips\n<3 at R&D; bank",
        "bank",
    )


def test_leading_spaces_count_where_offsets_are_given():
    (passage,) = read("a.csv", "text,start,end\n  A bank.,4,8\n")
    assert passage.text[slice(*passage.spans[0])] == "bank"


def test_limits_are_counted_on_the_text_that_comes_out():
    indices = pyarrow.array([0] * 900, pyarrow.int32())
    for value, cause in (
        ("a " * 500_000, "unpacks to more than 100 MB"),
        ("a" * 6_000_000, "5,000,000"),
    ):
        table = pyarrow.table({"text": pyarrow.DictionaryArray.from_arrays(indices, [value])})
        parquet.write_table(table, content := io.BytesIO(), compression="zstd", store_schema=False)
        with pytest.raises(SenseAtlasError, match=cause):
            read("a.parquet", content.getvalue())
    for name, content in (
        ("wiki_00", '<doc id="1">\n' + "word word\n" * 600_000),
        ("a.html", "word\n" * 1_100_000),
    ):
        with pytest.raises(SenseAtlasError, match="Break record 1"):
            read(name, content)


def test_one_odd_file_is_reported_and_the_rest_are_read(tmp_path, caplog):
    odd = {
        "a.json": b'{"version": 3}',
        "b.txt.gz": b"\x1f\x8bcut",
        "c.pdf": pdf([[]]),
        "d.zip": zipped({"x.csv": "1,2"}),
    }
    for name, content in (odd | {"z.txt": clean("a.txt")}).items():
        (tmp_path / name).write_bytes(content)
    assert [passage.text for passage in read_passages(tmp_path)] == SENTENCES
    assert all(name in caplog.text for name in ("a.json", "b.txt.gz", "scanned PDF", "x.csv"))
    (tmp_path / "z.txt").unlink()
    with pytest.raises(SenseAtlasError, match=r"a\.json"):
        list(read_passages(tmp_path))
