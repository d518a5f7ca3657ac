import io

import pytest

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions
from tests.support.documents import zipped
from tests.support.reading import read

FILES = {
    "texts/a.txt": "The tide came in.",
    "texts/b.txt": "The tide went out.",
    "works.csv": "Title;File;Year\nA Book of the Tides;A;1850\nAnother Book;texts\\b.txt;1990\n",
}
EXPECTED = [("The tide came in.", "1850"), ("The tide went out.", "1990")]


def in_folder(folder):
    (folder / "texts").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return read_passages(folder)


def uploaded(_):
    files = FILES | {"photo.png": "\x89PNG\0\0"}
    streams = [(io.BytesIO(text.encode()), ReadOptions(name=name)) for name, text in files.items()]
    return read_passages(streams)


@pytest.mark.parametrize("passages", [in_folder, uploaded, lambda _: read("a.zip", zipped(FILES))])
def test_a_table_beside_texts_gives_them_its_columns(passages, tmp_path):
    assert [(each.text, each.fields["Year"]) for each in passages(tmp_path)] == EXPECTED


def test_a_table_of_sentences_that_names_the_texts_stays_text():
    quotes = "file,text\na.txt,The first quotation.\na.txt,The second one.\n"
    assert len(read("a.zip", zipped({"a.txt": "A text.", "quotes.csv": quotes}))) == 3


def test_an_object_within_a_record_gives_columns():
    (record,) = read("a.jsonl", '{"text": "A tide.", "meta": {"genre": "news", "by": {"id": 7}}}')
    assert record.fields == {"meta.genre": "news", "meta.by.id": "7"}
