"""Answers to Check a sample stay with their uses, whatever is edited afterwards."""

from interp_core.foundations.workspace import Workspace
from interp_core.senses.checking import answer_on, check_answers, judged_rows, sample_to_check
from interp_core.senses.inventory import ASIDE
from interp_core.senses.saved.answers import Answers, add_answers, load_answers
from tests.support.maps import editor_of, shown


def test_stars_moves_and_renames_change_no_answer(bank_map):
    editor = editor_of(bank_map)
    editor.split(editor.sense_of(0))
    saved = editor.result()
    division = shown(bank_map, saved)
    uses = bank_map.uses
    rows = sample_to_check(division, uses, bank_map.tally)[:12]
    judged = [ASIDE, ASIDE, *(division.assignment[row] for row in rows[2:])]
    given = (answer_on(division, uses, row, sense) for row, sense in zip(rows, judged, strict=True))
    add_answers(Workspace.local(), Answers("bank", "en", tuple(given)))
    answers = load_answers(Workspace.local(), "Bank", "en").answers
    assert not load_answers(Workspace.local(), "bank", "de").answers

    def outcome(senses):
        now = shown(bank_map, senses)
        check = check_answers(now, bank_map.tally, judged_rows(now, uses, answers))
        return sorted(check.rows), round(check.agreement.value, 2)

    assert outcome(saved) == (sorted(rows), 0.83)
    editor = editor_of(bank_map, saved)
    editor.star([rows[5]])
    editor.move([rows[0]], ASIDE)
    editor.rename(editor.sense_of(0), "renamed")
    editor.put_first(editor.sense_of(1))
    assert outcome(editor.result()) == (sorted(rows), 0.83)


def test_an_answer_is_asked_again_once_its_sense_is_split(bank_map):
    division = bank_map.division()
    uses = bank_map.uses
    row = division.rows_of(0)[0]
    answers = [answer_on(division, uses, row, 0)]
    editor = editor_of(bank_map)
    half = editor.new_sense("half")
    editor.move(division.rows_of(0)[::2], half)
    editor.move(division.rows_of(0)[1::2], editor.sense_of(0))
    assert judged_rows(division, uses, answers) == {row: (0, 0)}
    assert judged_rows(shown(bank_map, editor.result()), uses, answers) == {}
