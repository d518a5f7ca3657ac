from dataclasses import replace

import numpy as np
import pytest

import interp_core
from interp_core.frontends.published import PublishedMap
from interp_core.tasks.wordmap.side_by_side import set_side_by_side


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_layer_gives_as_many_senses_as_are_asked_for(bank_map, count):
    clustering = PublishedMap(bank_map).clustering(layer=1, count=count)
    assert len(clustering.clusters) == len(set(clustering.assignment)) == count


def test_a_map_agrees_with_its_own_mirror_image_which_is_turned_back(bank_map):
    mirrored = replace(bank_map, xy=bank_map.xy[..., ::-1])
    pair = interp_core.side_by_side(PublishedMap(bank_map), PublishedMap(mirrored))
    assert (pair.b_cubed, pair.differing) == (1, [])
    assert np.allclose(pair.left.xy, pair.right.xy, atol=1e-3)


def test_the_uses_that_differ_are_those_that_were_moved(bank_map):
    left = PublishedMap(bank_map)
    aside = [use.id for use in left.contexts[:3]]
    pair = interp_core.side_by_side(left, left.edit().set_aside(aside).word_map)
    assert pair.differing == [0, 1, 2]
    assert list(pair.to_frame()["differ"][:4]) == ["yes", "yes", "yes", "no"]


def test_the_table_names_its_sides_and_marks_the_selection(bank_map):
    rows = set_side_by_side(bank_map, bank_map, (0, None)).to_rows([1])
    assert (rows[0]["left side"], rows[0]["right side"]) == ("tiny-bpe, layer 0", "tiny-bpe")
    assert [row["selected"] for row in rows[:3]] == ["no", "yes", "no"]
