"""`interp_core.SenseModel`, and the tables that the API takes."""

import numpy as np
import pandas
import pyarrow
import pytest

import interp_core
from interp_core import SenseAtlasError, SenseModel
from tests.support.texts import bank_sentences

USES = [
    {"text": text, "start": text.index("bank"), "end": text.index("bank") + 4}
    for text, _ in bank_sentences()[::3]
]
COLUMNS = {heading: [use[heading] for use in USES] for heading in USES[0]}
MONEY = "a financial institution that keeps and lends money"
RIVER = "the sloping land beside a river"


@pytest.fixture
def model(tiny):
    return SenseModel.load(tiny["bpe"], progress=False)


@pytest.mark.parametrize(
    "table",
    [
        COLUMNS,
        pandas.DataFrame(USES, index=range(len(USES), 0, -1)),
        pyarrow.table(COLUMNS),
        [{"text": use["text"], "targets": [use]} for use in USES],
        [{"Sentence": use["text"], "word": "bank"} for use in USES],
    ],
)
def test_any_table_gives_the_same_rows(table, model):
    assert np.array_equal(model.embed(table), model.embed(USES))


def test_there_is_a_row_for_each_use_in_its_order(model):
    rows = model.embed([USES[5], USES[0], USES[5]])
    assert np.allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-4)
    assert np.allclose(rows[0], rows[2], atol=1e-2)
    assert not np.allclose(rows[0], rows[1], atol=1e-2)
    assert model.embed([]).shape == (0, rows.shape[1])
    assert [each.text for each in model.induce(USES * 2)] == COLUMNS["text"] * 2


@pytest.mark.parametrize(
    ("uses", "message"),
    [
        (["A bank."], "Row 0 .* marks no word"),
        ([{"text": "A bank.", "start": 2, "end": 60}], "within its 7 characters"),
        ([{"text": "A bank by a bank.", "word": "bank"}], "2 times"),
        ({"text": ["a", "b"], "start": [0]}, "differ in length"),
    ],
)
def test_a_use_that_marks_nothing_is_named(uses, message, model):
    with pytest.raises(SenseAtlasError, match=message):
        model.embed(uses)


def test_a_batch_of_columns_is_not_read_as_its_headings(own_axes):
    batch = {"text": ["The bank lent.", "A muddy bank."], "id": [1, 2]}
    annotations = interp_core.annotate(batch, basis="banks", lexicon=False)
    assert [each.text for each in annotations] == batch["text"]


@pytest.mark.real
def test_pairs_and_given_senses():
    model = SenseModel.load(progress=False)
    same, different = model.same_sense([USES[0], USES[0]], [USES[4], USES[-1]])
    assert same > 0.5 > different
    assigned = model.assign(USES, {"money": MONEY, "river": RIVER})
    assert [each.sense for each in assigned] == ["money"] * 10 + ["river"] * 10
    assert all(0.5 < each.chance <= 1 for each in assigned)


@pytest.mark.real
def test_an_unrelated_sense_does_not_take_the_uses_that_have_none():
    model = SenseModel.load(progress=False)
    assigned = model.assign(USES, {"money": MONEY, "keys": "a row of switches or keys"})
    assert [each.sense for each in assigned] == ["money"] * 10 + [None] * 10
