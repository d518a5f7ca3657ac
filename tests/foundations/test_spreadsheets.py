import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from interp_core.foundations.spreadsheets import guard, to_csv, unguard


@given(st.text("='+-@\t a1", max_size=6))
def test_no_cell_is_a_formula_and_each_can_be_read_back(text):
    assert not guard(text).lstrip(" ").startswith(("=", "+", "-", "@", "\t"))
    assert unguard(guard(text)) == text


def test_csv_guards_text_and_headings_but_not_numbers():
    content = to_csv([{"=head": "=1+1", "x": -1.5}]).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(content))) == [["'=head", "x"], ["'=1+1", "-1.5"]]
