from interp_core.foundations.passages import Passage, Target
from interp_core.labelling.own_axes.fitting import _kept_together
from interp_core.text.near_copies import near_copies


def test_near_copies_point_to_the_first_of_them():
    texts = ["Shares rose 3 cents on Monday.", "It rained.", "Shares rose 12 cents on Friday."]
    assert near_copies(texts, 0.6).tolist() == [0, 1, 0]
    assert near_copies(texts, 0.9).tolist() == [0, 1, 2]


def test_a_minimal_pair_shares_a_fold():
    frames = ("She devoured the {} at once.", "Tom devoured my {} last night.", "We devoured a {}.")
    texts = [frame.format(thing) for frame in frames for thing in ("soup", "novel")]
    spans = (Target(at := text.index("devoured"), at + 8) for text in texts)
    examples = [Passage(text, (span,)) for text, span in zip(texts, spans, strict=True)]
    assert _kept_together(examples).tolist() == [0, 0, 2, 2, 4, 4]
