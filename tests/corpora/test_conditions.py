import pytest

from interp_core.corpora.query import Drawing, Query
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from tests.support.maps import corpus_of, request_for

RECORDS = [
    Passage("They light the lamp at dusk.", fields={"book": "Psalms", "year": "1611"}),
    Passage("The light was fading.", fields={"book": "Diary", "year": "1994-10-03"}),
    Passage("She had a light lunch."),
]


def kept(**drawing):
    query = Query("light", (corpus_of(RECORDS),), None, Drawing(**drawing))
    return [use.record for use in query.every_use()]


@pytest.mark.parametrize(
    ("where", "records"),
    [
        (("Book != psalms",), [1, 2]),
        (("year>=1900",), [1]),
        (("book=Psalms", "book=Diary"), [0, 1]),
        (("book=Psalms", "year>1700"), []),
    ],
)
def test_uses_are_narrowed_by_any_column(where, records):
    assert kept(where=where) == records


@pytest.mark.parametrize("model", ["tiny", pytest.param("quick", marks=pytest.mark.real)])
@pytest.mark.parametrize(("pos", "records"), [("verb", [0]), ("noun", [1])])
def test_uses_are_narrowed_by_part_of_speech(pos, records, model, tiny):
    name = tiny["bpe"] if model == "tiny" else model
    request = request_for("light", corpus_of(RECORDS), name, pos=pos)
    uses = request.senses.read(list(request.query.every_use()), request.query).uses
    assert [use.record for use in uses if use.record < 2] == records


@pytest.mark.parametrize(
    ("where", "cause"),
    [("year>old", "not a condition"), ("genre=x", "no column"), ("book!=Job", "no value 'Job'")],
)
def test_a_condition_that_could_only_mislead_is_refused(where, cause):
    with pytest.raises(SenseAtlasError, match=cause):
        kept(where=(where,))
