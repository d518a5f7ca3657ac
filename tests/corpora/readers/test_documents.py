"""Files as people save them give the same records as clean ones."""

import bz2
import gzip
import json
import textwrap
import zipfile

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.examples import read_examples
from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import AmbiguousColumnError, SenseAtlasError
from tests.support.texts import german_sentences, japanese_sentences, write_csv, write_jsonl

TEXTS = [
    "The café sells “hot” soup, bread and tea; it costs €5 on any day of the week in winter.",
    'She said "no" and left, although the others wanted her to stay until the last train.',
    "A naïve reader might take the third sentence of this little file for its very last.",
]
ROWS = [["year", "remark", "genre"], *([str(1990 + i), t, f"g{i}"] for i, t in enumerate(TEXTS))]
RECORDS = [(text, {"year": year, "genre": genre}) for year, text, genre in ROWS[1:]]


def records(path, **options):
    return [(p.text, dict(p.fields)) for p in read_passages(path, ReadOptions(**options))]


def texts(path, **options):
    return [text for text, _ in records(path, **options)]


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, encoding, ending):
    assert texts(saved(tmp_path, "a.txt", ending.join(TEXTS).encode(encoding))) == TEXTS
    assert records(write_csv(tmp_path / "a.csv", ROWS, encoding, lineterminator=ending)) == RECORDS


@pytest.mark.parametrize(
    ("lines", "encoding"),
    [
        ([text for text, _ in japanese_sentences()], "cp932"),
        ([text for text, _ in german_sentences()], "cp1252"),
        (
            ["Příliš žluťoučký kůň běžel přes řeku.", "Děti četly knihu, když začalo pršet."],
            "cp1250",
        ),
        (["Вчера мы долго гуляли по городу и говорили о книгах.", "Сегодня идёт дождь."], "cp1251"),
    ],
)
def test_old_national_encodings(tmp_path, lines, encoding):
    assert texts(saved(tmp_path, "a.txt", "\n".join(lines).encode(encoding))) == lines


def test_a_named_encoding_is_obeyed(tmp_path):
    path = saved(tmp_path, "a.txt", "\n".join(TEXTS).encode("mac_roman"))
    assert texts(path, encoding="mac_roman") == TEXTS


def test_the_first_accent_may_lie_far_down(tmp_path):
    assert texts(saved(tmp_path, "a.txt", f"{TEXTS[1]}\n" * 15_000 + TEXTS[0]))[-1] == TEXTS[0]


@pytest.mark.parametrize("first", TEXTS[:2])
def test_a_later_part_in_another_encoding_gets_a_message(tmp_path, first):
    content = (first + "\n").encode() * 15_000 + TEXTS[2].encode("cp1252")
    with pytest.raises(SenseAtlasError, match="--encoding"):
        texts(saved(tmp_path, "a.txt", content))


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Remarks, by year"], [], *ROWS],
        [["Remarks", "", ""], ["Exported", "3 May", ""], ["", "", ""], *ROWS],
        [*ROWS[:2], [], ["", "", ""], *ROWS[2:], []],
        [*ROWS[:2], ROWS[0], *ROWS[2:]],
        [[*row, "", ""] for row in ROWS],
        [["```csv"], *ROWS, ["```"]],
    ],
    ids=[
        "clean",
        "title",
        "padded titles",
        "empty rows",
        "repeated header",
        "empty columns",
        "fence",
    ],
)
def test_tables(tmp_path, rows, delimiter):
    assert records(write_csv(tmp_path / "a.csv", rows, delimiter=delimiter)) == RECORDS


def test_tables_without_a_header_without_quotes_or_with_one_column(tmp_path):
    assert texts(write_csv(tmp_path / "a.csv", ROWS[1:])) == TEXTS
    assert texts(saved(tmp_path, "b.csv", "\n".join(["text", *TEXTS]))) == TEXTS
    assert texts(write_csv(tmp_path / "c.csv", [[text] for text in TEXTS])) == TEXTS
    assert texts(saved(tmp_path, "d.tsv", 'id\ttext\n1\t"Go," he said.\n2\t"Why\n')) == [
        '"Go," he said.',
        '"Why',
    ]
    assert texts(saved(tmp_path, "e.csv", "sep=;\nid;text\n1;One, two.\n")) == ["One, two."]
    assert texts(saved(tmp_path, "f.txt", "id\ttext\r\n1\tOne.\r\n".encode("utf-16"))) == ["One."]


def test_excel_parquet_and_json(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Remarks"], [], ROWS[0], *([float(y), t, g] for y, t, g in ROWS[1:])]:
        book.active.append(row)
    book.create_sheet("Notes", 0).append(["Checked in May."])
    book.save(tmp_path / "a.xlsx")
    objects = [{"year": int(y), "remark": t, "genre": g} for y, t, g in ROWS[1:]]
    parquet.write_table(pyarrow.Table.from_pylist(objects), tmp_path / "a.parquet")
    write_jsonl(tmp_path / "a.jsonl", objects)
    saved(tmp_path, "a.json", json.dumps(objects, indent=2))
    for suffix in ("xlsx", "parquet", "jsonl", "json"):
        assert records(tmp_path / f"a.{suffix}") == RECORDS


@pytest.mark.parametrize("width", [40, 60, 72])
def test_hard_wrapped_lines_are_joined(tmp_path, width):
    assert (
        texts(saved(tmp_path, "a.txt", "\n\n".join(textwrap.fill(t, width) for t in TEXTS)))
        == TEXTS
    )


def test_lines_without_full_stops_stay_apart(tmp_path):
    lines = ["the soup is hot today", "a hot day in the city", "hot water runs from the tap"]
    assert texts(saved(tmp_path, "a.txt", "\n".join(lines))) == lines


def test_markdown_conllu_and_wikiextractor(tmp_path):
    markdown = (
        "---\ntitle: x\n---\n# Soup\n\nIt is *very*\n[hot](http://a.example).\n\n```\ncode\n```\n"
    )
    assert texts(saved(tmp_path, "a.md", markdown)) == ["Soup", "It is very hot."]
    words = [
        ("1-2", "Im", "_"),
        ("1", "In", "_"),
        ("2", "dem", "_"),
        ("3", "Haus", "SpaceAfter=No"),
        ("4", ".", "_"),
    ]
    conllu = "# genre = news\n" + "".join(
        "\t".join([i, form, *"_______", misc]) + "\n" for i, form, misc in words
    )
    assert records(saved(tmp_path, "a.conllu", conllu)) == [("Im Haus.", {"genre": "news"})]
    article = '<doc id="1" url="u" title="A &amp; B">\nA & B\n\nOne.\nTwo.\n</doc>\n'
    assert records(saved(tmp_path, "wiki_00.bz2", bz2.compress(article.encode()))) == [
        ("One.\n\nTwo.", {"title": "A & B"})
    ]


def test_folders_and_archives(tmp_path):
    content = write_csv(tmp_path / "a.csv", ROWS).read_bytes()
    (folder := tmp_path / "in").mkdir()
    saved(folder, "a.csv.gz", gzip.compress(content))
    saved(folder, "photo.jpg", b"\xff\xd8\x00")
    with zipfile.ZipFile(folder / "b.zip", "w") as archive:
        archive.writestr("../../escaped.csv", content)
        archive.writestr("__MACOSX/._a.csv", b"\x00\x05")
    skipped = []
    assert [p.text for p in read_passages(folder, ReadOptions(), skipped.append)] == TEXTS * 2
    assert skipped == ["photo.jpg is not in a format that can be read."]
    assert not list(tmp_path.parent.glob("**/escaped.csv"))


@pytest.mark.parametrize("kind", ["zip", "gz"])
def test_an_archive_that_unpacks_too_far_is_refused(tmp_path, kind):
    content = (b"a" * 999 + b"\n") * 3000
    path = saved(tmp_path, f"a.txt.{kind}", gzip.compress(content))
    if kind == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.txt", content)
    with pytest.raises(SenseAtlasError, match="more than 2 MB"):
        texts(path, most_unpacked=2_000_000)


def test_two_likely_columns_are_asked_about(tmp_path):
    path = write_csv(tmp_path / "a.csv", [["question", "answer"], TEXTS[:2], TEXTS[1:]])
    with pytest.raises(AmbiguousColumnError) as caught:
        texts(path)
    assert caught.value.columns == ("question", "answer")
    assert texts(path, text_column="Answer") == TEXTS[1:]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,One.\n2,Two, three.\n", "Row 3 .* 3 cells"),
        ("a.csv", 'id,text\n1,"One.\n2,Two.\n', "line 2 .* unclosed"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "Line 2 .* not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"txt": "b"}\n', "Record 2 .* no text"),
        ("a.jsonl", '{"text": "a", "targets": [{"start": 0, "end": 9}]}', "from 0 to 9"),
        ("a.csv", "year,text,genre\n1990,,news\n", "No column .* sentences"),
        ("a.conllu", "1\tword\n", "Line 1 .* CoNLL-U"),
        ("a.txt.gz", gzip.compress(b"some text " * 99)[:-12], "cut short"),
        ("a.xlsx", b"PK\x03\x04junk", "damaged"),
        ("a.parquet", b"PAR1junk", "not a whole Parquet"),
        ("a.pdf", b"%PDF-1.7", "damaged PDF"),
        ("a.rtf", b"{\\rtf1}", "Save it as"),
        ("a.txt", bytes(range(256)) + b"\0\0", "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_faulty_file_gets_a_message_that_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(SenseAtlasError, match=cause):
        texts(saved(tmp_path, name, content))


def test_labelled_examples(tmp_path):
    rows = [["Sentence", "Word", "Label"], ["A banker's bank.", "bank", "money"]]
    (example,) = read_examples(write_csv(tmp_path / "a.csv", rows, delimiter=";"))
    assert (example.spans, example.targets[0].labels) == ([(11, 15)], ("money",))
    with pytest.raises(SenseAtlasError, match=r"Row 2 .* 'shore' is not in its sentence"):
        read_examples(write_csv(tmp_path / "b.csv", [*rows, ["A bank.", "shore", "river"]]))
