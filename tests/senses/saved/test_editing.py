"""What the user decided never moves, and what the model guessed never becomes the user's."""

import io
import random
from dataclasses import replace

import pytest

from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends.published import points_csv
from interp_core.senses.assigning import remembered
from interp_core.senses.division import NEW_SENSE
from interp_core.senses.inventory import ASIDE, SET_ASIDE, USER
from interp_core.senses.saved.editing import doubtful_first
from interp_core.senses.saved.importing import read_senses
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.own_sentence import land
from interp_core.tasks.wordmap.word_map import analysis_of, every_use_csv, with_senses
from tests.support.commands import output
from tests.support.maps import corpus_of, edited_senses, editor_of, names_by_id, request_for, shown
from tests.support.pages import rows_of
from tests.support.texts import bank_sentences


def map_of(texts, name, model):
    return build_map(request_for("bank", corpus_of(texts, name), model))


def through_a_table(word_map, saved):
    """Export every use as CSV, and import that."""
    table = every_use_csv(with_senses(word_map, saved.listing), 0)
    matcher = word_map.request.query.matcher_of_all_forms()
    return read_senses(io.BytesIO(table), ReadOptions(name="bank.csv"), "bank", matcher)


def decisions(saved):
    names = {sense.id: sense.name for sense in saved.senses} | {ASIDE: SET_ASIDE}
    return {each.use.id: names[each.sense] for each in saved.uses if each.decided}


def random_edit(chance, word_map, saved, decided):
    """Make one edit, and note in `decided` what it means."""
    editor = editor_of(word_map, saved)
    senses = shown(word_map, saved).senses
    row = chance.randrange(len(word_map.uses))
    card = chance.choice(senses)
    name = card.label.removeprefix(f"{NEW_SENSE}: ")
    kind = chance.choice(["move", "new", "aside", "split", "rename", "merge"])
    fresh = f"n{chance.randrange(10**9)}"
    if kind == "move" and not card.is_new:
        editor.move([row], editor.sense_of(card.id))
        decided[word_map.uses[row].id] = name
    elif kind == "new":
        editor.move([row], editor.new_sense(fresh))
        decided[word_map.uses[row].id] = fresh
    elif kind == "aside":
        editor.move([row], ASIDE)
        decided[word_map.uses[row].id] = SET_ASIDE
    elif kind == "split":
        editor.split(editor.sense_of(card.id))
    elif kind == "rename" and not card.is_new:
        editor.rename(editor.sense_of(card.id), fresh)
        decided |= {id: fresh for id, old in decided.items() if old == name}
    elif kind == "merge" and not (card.is_new or senses[0].is_new):
        editor.merge(editor.sense_of(card.id), editor.sense_of(0))
        decided |= {id: senses[0].label for id, old in decided.items() if old == name}
    return editor.result()


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_across_two_corpora_with_exports_between(tiny, seed):
    texts = [text for text, _ in bank_sentences()]
    maps = [map_of(texts[:45], "first", tiny["bpe"]), map_of(texts[35:], "second", tiny["bpe"])]
    chance = random.Random(seed)
    saved = editor_of(maps[0]).result()
    decided = {}
    for _ in range(10):
        word_map = chance.choice(maps)
        try:
            saved = random_edit(chance, word_map, saved, decided)
        except SenseAtlasError:
            continue
        saved = SavedSenses.parse(saved.to_bytes(), "bank.json")
        assert decisions(saved) == decided
        for each in maps:
            names = names_by_id(each, saved)
            assert all(names[id] == name for id, name in decided.items() if id in names)
        here = {use.id for use in word_map.uses}
        back = through_a_table(word_map, saved)
        assert decisions(back) == {id: name for id, name in decided.items() if id in here}
        named = {sense.name for sense in saved.senses if sense.named_by == USER}
        assert {sense.name for sense in back.senses if sense.named_by == USER} <= named


def test_a_split_in_a_small_corpus_leaves_the_senses_of_a_large_one_alone(bank_map, tiny):
    editor = editor_of(bank_map)
    editor.split(editor.sense_of(0))
    saved = editor.result()
    before = names_by_id(bank_map, saved)
    small = map_of([f"The bank shut on day {n}." for n in range(12)], "small", tiny["bpe"])
    editor = editor_of(small, saved)
    largest = max(shown(small, saved).senses, key=lambda sense: sense.size)
    editor.split(editor.sense_of(largest.id))
    assert names_by_id(bank_map, editor.result()) == before


def test_decisions_outlast_the_cache_a_larger_limit_and_another_model(bank_map, tiny):
    saved = edited_senses(bank_map)
    output("doctor", "--clear-cache")
    (corpus,) = bank_map.request.query.corpora
    after = names_by_id(build_map(request_for("bank", corpus, tiny["unigram"])), saved)
    assert [after[use.id] for use in bank_map.uses[:3]] == ["mine", "mine", SET_ASIDE]
    assert not {0, 1, 2} & set(doubtful_first(analysis_of(bank_map), shown(bank_map, saved)))


def test_two_spellings_of_a_name_are_one_sense(bank_map):
    editor = editor_of(bank_map)
    editor.new_sense("café")
    with pytest.raises(SenseAtlasError, match="Another sense"):
        editor.new_sense("Cafe\u0301")


def test_with_every_use_set_aside_a_sentence_still_lands(bank_map):
    editor = editor_of(bank_map)
    editor.move(range(30), ASIDE)
    word_map = with_senses(bank_map, editor.result().listing)
    (landing,) = land(word_map, "A bank.")
    rows = rows_of(points_csv(word_map, landings=[landing]))
    assert {row["cluster"] for row in rows} == {SET_ASIDE}
    assert (len(rows), rows[-1]["source"]) == (31, "your sentence")


def test_an_edit_moves_nothing_on_its_map_and_freezes_no_prediction(bank_map, tiny):
    editor = editor_of(bank_map)
    editor.split(editor.sense_of(0))
    split = editor.result()
    editor = editor_of(bank_map, split)
    editor.rename(editor.sense_of(0), "renamed")
    saved = editor.result()
    before = shown(bank_map, split).assignment
    assert shown(bank_map, saved).assignment == before
    assert b"predicted" not in saved.to_bytes()

    (corpus,) = bank_map.request.query.corpora
    other = build_map(request_for("bank", corpus, tiny["unigram"], limit=30))
    division = shown(other, saved)
    assert other.uses == bank_map.uses
    assert set(division.decided_by) == {"model"}
    assert not remembered(analysis_of(other), saved.listing)
    # Put one use under the wrong sense, as a model might have. The next model does not repeat it.
    first = saved.uses[0]
    right = next(sense.id for sense in saved.senses if sense.id != first.sense)
    twins = tuple(replace(first, text=first.text + "." * n, sense=right) for n in range(1, 6))
    misled = shown(other, replace(saved, uses=saved.uses + twins))
    assert misled.senses[misled.assignment[0]].listed.id == right
