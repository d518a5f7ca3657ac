import pytest

from interp_core.corpora.library import fetch_starter
from interp_core.corpora.uses import Search
from interp_core.text.matching import Matcher
from tests.support.maps import request_for

pytestmark = pytest.mark.real


def test_the_starter_corpus_is_large_and_varied():
    starter = fetch_starter()
    assert starter.n_words >= 5_000_000
    for word in ("hot", "bank", "class", "lie"):
        uses = Search(starter, Matcher([word])).sample(1000)
        assert len(uses) >= 300
        sources = {use.source for use in uses}
        assert len(sources) == 7
        assert "WordNet examples" not in sources
        assert any(use.gold_sense for use in uses)


@pytest.mark.parametrize(
    ("query", "forms"),
    [("lie", {"lie", "lay", "lying", "lied"}), ("take place", {"took place", "takes place"})],
)
def test_inflections(query, forms):
    uses = request_for(query, fetch_starter(), inflections=True).query.draw_uses()
    assert forms <= {use.word for use in uses}
