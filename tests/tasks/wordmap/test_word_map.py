from dataclasses import replace

import pytest
from sklearn.metrics import adjusted_rand_score

import interp_core
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.own_sentence import land, nearness_by_layer
from tests.support.maps import corpus_of_banks, request_for
from tests.support.texts import bank_corpus

pytestmark = pytest.mark.real


@pytest.mark.parametrize(
    ("exact", "space"), [(False, "layers"), (True, "layers"), (False, "probe"), (False, "branch")]
)
def test_two_senses_are_found_named_and_a_new_sentence_joins_its_own(exact, space):
    word_map = build_map(replace(request_for("bank", corpus_of_banks(), exact=exact), space=space))
    division = word_map.division()
    truth = [use.fields["sense"] for use in word_map.uses]
    assert adjusted_rand_score(truth, division.assignment) == 1
    keys = {sense.gloss.wordnet_key for sense in division.senses}
    assert keys == {"bank%1:17:01::", "bank%1:14:00::"}
    assert word_map.separation[-1] > word_map.separation[0] + 0.2
    assert word_map.layer_name(-1) == ("Sense branch" if space == "branch" else "Layer 12")
    (landing,) = land(word_map, "Reeds grew along both banks of the canal.")
    assert {truth[row] for row in landing.neighbours} == {"river"}
    river = division.assignment[truth.index("river")]
    nearness = nearness_by_layer(word_map, landing)[river]
    assert nearness[-1] > 0.1 > 5 * abs(nearness[0])


def test_the_figure_has_every_point_in_every_frame(tmp_path):
    figure = interp_core.map_figure(
        interp_core.word_map("bank", corpus=bank_corpus(tmp_path)), colour="column: sense"
    )
    assert {trace.name for trace in figure.data} == {"money", "river"}
    assert [sum(len(trace.x) for trace in frame.data) for frame in figure.frames] == [60] * 13
