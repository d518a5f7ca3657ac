from dataclasses import replace

import pytest

from interp_core.foundations.use import Use
from interp_core.tasks.dictionary.grammar import english_relations, neighbours
from interp_core.tasks.dictionary.sketch import log_dice


def use_in(text, word):
    return Use(text, text.index(word), text.index(word) + len(word))


@pytest.mark.parametrize(
    ("text", "word", "pos", "wanted"),
    [
        (
            "The family runs a small business.",
            "runs",
            "verb",
            {"subject family", "object business"},
        ),
        ("The meeting was held in March.", "held", "verb", {"object meeting", "preposition in"}),
        ("They quickly broke it up.", "broke", "verb", {"modifier quickly", "particle up"}),
        (
            "He paid a heavy fine for it.",
            "fine",
            "noun",
            {"object of paid", "modifier heavy", "preposition for"},
        ),
        ("He said the board would meet.", "board", "noun", {"subject of meet"}),
        ("The knife is very sharp.", "sharp", "adj", {"subject knife", "modifier very"}),
    ],
)
def test_the_grammar_finds_each_relation(text, word, pos, wanted):
    use = replace(use_in(text, word), pos=pos)
    assert {f"{relation} {form}" for relation, form, _ in english_relations(use)} == wanted


def test_without_a_grammar_the_nearest_content_words_stand_in():
    use = use_in("Die alte Bank an der Ecke, sagte er.", "Bank")
    found = [relation[:2] for relation in neighbours(use, "de", {"die", "an", "der"})]
    assert found == [("before", "alte"), ("after", "Ecke")]


def test_log_dice_is_14_for_words_that_always_meet_and_falls_by_one_for_half():
    assert [log_dice(together, 40, 40) for together in (40, 20)] == [14, 13]
