"""Each edit from any of several tabs is either stored or refused."""

import random
import shutil

import pytest

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace
from interp_core.senses.saved.committing import View
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.wordmap.word_map import analysis_of, with_senses


def load(word_map):
    """What a tab shows after a reload."""
    request = word_map.request
    saved = next(iter(SenseLibrary(Workspace.local()).of_word(request.query)), None)
    division = with_senses(word_map, saved and saved.listing).division()
    return View(request.senses, request.query, analysis_of(word_map), division, saved)


def commit(view, edit):
    return view.commit(SenseLibrary(Workspace.local()), edit)


def two_senses(word_map):
    commit(load(word_map), lambda step: step.editor.split(step.sense(0)))


def random_edit(chance, view, text):
    """Give an edit, and a test of the stored senses that shows whether it was made."""
    card = chance.choice(view.division.every_sense)
    row = chance.randrange(len(view.analysis.uses))
    id = view.analysis.ids[row]

    def has_use(saved, **wanted):
        return any(u.use.id == id and wanted.items() <= vars(u).items() for u in saved.uses)

    return chance.choice(
        [
            (
                lambda step: step.reword(card.id, "name", text, [card.label]),
                lambda saved: text in (sense.name for sense in saved.senses),
            ),
            (
                lambda step: step.reword(card.id, "definition", text, [card.own_definition]),
                lambda saved: text in (sense.definition for sense in saved.senses),
            ),
            (
                lambda step: step.editor.move([row], step.sense(card.id)),
                lambda saved: has_use(saved, chosen_by="user"),
            ),
            (lambda step: step.editor.star([row]), lambda saved: has_use(saved, starred=True)),
            (lambda step: step.editor.split(step.same_sense(card.id)), lambda saved: True),
            (
                lambda step: step.editor.merge(step.sense(card.id), step.sense(0)),
                lambda saved: True,
            ),
        ]
    )


def words_in(saved):
    named = (sense.name for sense in saved.senses if sense.named_by == "user")
    return {*named, *(part for s in saved.senses for part in s.definition.split("; ") if part)}


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_from_two_tabs_with_reloads_and_restarts(bank_map, home, seed):
    chance = random.Random(seed)
    library = SenseLibrary(Workspace.local())
    tabs = [load(bank_map), load(bank_map)]
    stored = 0
    for number in range(25):
        tab = chance.randrange(2)
        if chance.random() < 0.1:  # a restart, which may even find the cache gone
            shutil.rmtree(home / "cache" / "predictions", ignore_errors=True)
            tabs = [load(bank_map), load(bank_map)]
        elif chance.random() < 0.2:
            tabs[tab] = load(bank_map)
        before = library.all()
        seen = words_in(tabs[tab].saved) if tabs[tab].saved else set()
        edit, was_made = random_edit(chance, tabs[tab], f"text {number}")
        try:
            commit(tabs[tab], edit)
        except SenseAtlasError:
            assert library.all() == before
        else:
            (saved,) = library.all()
            assert was_made(saved)
            stored += 1
            if before and len(saved.senses) >= len(before[0].senses):
                assert words_in(before[0]) - words_in(saved) <= seen, "unseen words were replaced"
        tabs[tab] = load(bank_map)
    assert stored > 12


def test_a_stale_tab_may_edit_another_sense_but_not_the_same_words(bank_map):
    two_senses(bank_map)
    first = second = load(bank_map)
    labels = [card.label for card in first.division.senses]
    commit(first, lambda step: step.reword(0, "name", "one", labels))
    saved = commit(second, lambda step: step.reword(1, "name", "two", labels))
    assert [sense.name for sense in saved.senses][:2] == ["one", "two"]
    with pytest.raises(SenseAtlasError, match="not saved: “three”"):
        commit(second, lambda step: step.reword(0, "name", "three", labels))


def test_a_sense_with_no_use_on_the_map_can_be_given_one_and_a_definition(bank_map):
    commit(load(bank_map), lambda step: step.editor.new_sense("elsewhere"))
    absent = load(bank_map).division.every_sense[-1]
    assert (absent.label, absent.size) == ("elsewhere", 0)
    commit(load(bank_map), lambda step: step.reword(absent.id, "definition", "Far.", [""]))
    commit(load(bank_map), lambda step: step.editor.move([0], step.sense(absent.id)))
    division = load(bank_map).division
    assert division.senses[division.assignment[0]].definition == "Far."
