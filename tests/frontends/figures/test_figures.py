import numpy as np
import pytest

from interp_core.foundations.use import Use
from interp_core.frontends.figures.label_placement import place_labels
from interp_core.frontends.figures.style import hover_text
from interp_core.frontends.ui.text import marked


@pytest.mark.parametrize("seed", range(5))
def test_labels_never_overlap_or_leave_the_plot(seed):
    random = np.random.default_rng(seed)
    points = (random.uniform(0.4, 1, (12, 1, 2)) + random.normal(0, 0.02, (12, 20, 2))).reshape(
        -1, 2
    )
    groups = {f"a long phrase {n}": range(20 * n, 20 * n + 20) for n in range(12)}
    labels = place_labels(points, dict(list(groups.items())[:6]), groups)
    assert len(labels) >= 6
    for index, label in enumerate(labels):
        assert (label.xy + label.half <= 1 + 1e-9).all()
        assert all((np.abs(label.xy - o.xy) >= label.half + o.half).any() for o in labels[:index])


def test_a_long_sentence_is_cut_between_words():
    text = "abcdefg " * 50 + "bank" + " abcdefg" * 50
    shown = marked(Use(text, 400, 404))
    assert set(shown.split()) == {"…abcdefg", "abcdefg", "<mark>bank</mark>", "abcdefg…"}


def test_hover_text_marks_the_word_and_nothing_else():
    assert hover_text(Use("<b> hot $5", 4, 7)) == "&lt;b&gt; <b><u>hot</u></b> &#36;5"
