import io

import openpyxl
import pytest

from tests.support.reading import read, texts

ANSWERS = ["The room was cold", "Too little time for it", "More examples please", "Good coffee"]


def table(header, *columns):
    rows = zip(*columns, strict=True)
    return "\n".join([*header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("first", [range(4), ["ann", "bo", "cy", "di"]])
def test_a_cell_that_says_content_makes_no_header(first, place):
    themes = ["Venue", "Timing", "Food"]
    themes.insert(place, "Content")
    content = table(["who,response,theme"], first, ANSWERS, themes)
    assert texts("a.csv", content) == ANSWERS

    book = openpyxl.Workbook()
    for line in content.splitlines():
        book.active.append(line.split(","))
    book.save(saved := io.BytesIO())
    assert texts("a.xlsx", saved.getvalue()) == ANSWERS


def test_a_chat_export_whose_kind_is_text():
    content = table(["user,kind,message"], "abab", ["photo", "text", "text", "text"], ANSWERS)
    assert texts("a.csv", content) == ANSWERS


@pytest.mark.parametrize("header", [[], ["comment,,"]])
def test_first_rows_with_empty_cells_are_kept(header):
    sentences = [f"{answer}." for answer in ANSWERS] + ["We would come again."]
    content = table(header, sentences, ["", "", "a", "b", "c"], ["", "x", "y", "z", "w"])
    assert texts("a.csv", content) == sentences


@pytest.mark.parametrize(
    "title", [["Survey,"], ["Exported by,Ann"], ["Survey,2024", "By,Ann", ","]]
)
def test_a_title_above_a_named_header_is_skipped(title):
    assert texts("a.csv", table([*title, "id,text"], range(4), ANSWERS)) == ANSWERS


@pytest.mark.parametrize(
    "head",
    ['"corpus","mine"\n"query","tide"\nRef,Left,Kwic,Right', "Ref,pre,keyword,post"],
)
def test_a_concordance_line_is_one_sentence_with_its_node_as_the_target(head):
    (line,) = read("a.csv", f"{head}\nd1,over . </s><s> At low,tide,the tide turns . </s><s> We")
    assert (line.text, line.spans) == ("At low tide the tide turns.", [(7, 11)])
    assert line.fields == {"Ref": "d1"}
