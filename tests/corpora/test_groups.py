import pytest

from interp_core.corpora.groups import groups_of
from interp_core.corpora.library import add_corpus
from interp_core.corpora.readers.documents import read_passages
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from tests.support.maps import corpus_of


def groups(values, **how):
    passages = [Passage("A bank.", fields={"when": value}) for value in values]
    return [
        g.name
        for g in groups_of([add_corpus("a", passages, Workspace.local())], "When", **how).groups
    ]


@pytest.mark.parametrize(
    ("values", "periods", "names"),
    [
        (["10", "9", "News", "news", "News"], None, ["9", "10", "News"]),
        (
            ["3 May 1990", "12 April 1850", "1 June 1920"],
            None,
            ["12 April 1850", "1 June 1920", "3 May 1990"],
        ),
        (
            ["3. März 1850", "1. Mai 1850", "9. Oktober 1990", "2. Dezember 1990"],
            "1900",
            ["1850", "1990"],
        ),
        (list(map(str, range(11, 0, -1))), None, list(map(str, range(1, 12)))),
        (["1850", "1860", "1950", "1990"], "2", ["1850 to 1860", "1950 to 1990"]),
        (["3 May 1850", "1860-01-02", "12/31/1950"], "1855", ["1850", "1860 to 1950"]),
        (["01.02.2020", "31.05.2020"], "2020-03-01", ["2020-02-01", "2020-05-31"]),
    ],
)
def test_groups_and_periods(values, periods, names):
    assert groups(values, periods=periods) == names


def test_dates_that_could_be_read_in_two_ways_are_refused():
    with pytest.raises(SenseAtlasError, match="day cannot be told from the month"):
        groups(["01/02/2020", "03/05/2020"], periods="2")


def test_more_periods_than_values_are_refused():
    with pytest.raises(SenseAtlasError, match="only 3 different values"):
        groups(["1990", "1991", "1992"], periods="4")


def test_names_have_no_order_until_the_user_gives_one():
    corpus = corpus_of(Passage("A bank.", fields={"when": when}) for when in ("old", "new"))
    assert not groups_of([corpus], "when").is_ordered
    ordered = groups_of([corpus], "when", only=["old", "new"])
    assert (ordered.is_ordered, ordered.names) == (True, ("old", "new"))


@pytest.mark.parametrize("ending", ["md", "html"])
def test_chapters_come_in_the_books_order_and_its_title_is_none(tmp_path, ending):
    chapters = ["Chapter One", "Chapter Two", "Chapter Three"]
    forms = {
        "md": ("# {}\n\n", "## {}\n\n", "{}\n\n"),
        "html": ("<h1>{}</h1>", "<h2>{}</h2>", "<p>{}</p>"),
    }
    title, heading, paragraph = (form.format for form in forms[ending])
    parts = [title("The Book"), paragraph("By nobody.")]
    parts += [heading(each) + paragraph(f"Text of {each}.") for each in chapters]
    (path := tmp_path / f"book.{ending}").write_text("".join(parts))
    corpus = corpus_of(read_passages(path))
    assert list(groups_of([corpus], "chapter").names) == chapters
    assert corpus.in_order("chapter", corpus.columns["chapter"]) == chapters
