from dataclasses import replace

import pytest

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.use import Use
from interp_core.foundations.workspace import Workspace
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.inventory import ListedExample, ListedSense
from interp_core.tasks.dictionary.decisions import REMOVED, Decision, DictionaryLibrary
from interp_core.tasks.dictionary.findings import Finding
from tests.support.commands import json_output, output

TABLE = Dictionary(
    "d.csv", b"headword,sense,example\nbank,a,A bank.\nbank,b,B bank.\nbank,c,C bank.\n"
)
A, B, C = TABLE.entries["bank"]
UNCOVERED = Finding(
    word="bank",
    kind="uncovered",
    message="",
    uses=9,
    quoted=(Use("D bank.", 2, 6),),
    new_sense=ListedSense("d", "", (ListedExample("D bank.", (2, 6)),)),
)
UNSEEN = Finding(word="bank", kind="unseen", message="Not seen.", uses=0, about=(B,))
ORDER = Finding(word="bank", kind="order", message="", uses=5, about=(C, A))


def names_in(checked):
    return [sense.name for sense in Dictionary("d.csv", checked.mended()).entries["bank"]]


def test_decisions_are_remembered_and_each_can_be_taken_back():
    library = DictionaryLibrary(Workspace.local())
    id = library.add(TABLE, [Decision.on(UNSEEN, is_accepted=False)])
    library.add(TABLE, [Decision.on(each, is_accepted=True) for each in (ORDER, UNCOVERED)])
    checked = library.with_decisions(Dictionary("renamed.csv", TABLE.content))
    assert not any(map(checked.is_open, (UNCOVERED, UNSEEN, ORDER)))
    assert names_in(checked) == ["c", "b", "a", "d"]

    listed = json_output("dictionary", "decisions", id)
    assert [each["decision"] for each in listed] == ["dismissed", "ordered", "added"]
    output("dictionary", "undo", id, listed[1]["id"])
    with pytest.raises(SenseAtlasError, match="undone already"):
        library.take_back(id, listed[1]["id"])  # a second click on the same button
    (stored,) = library.all()
    assert stored.is_open(ORDER)
    assert names_in(stored) == ["a", "b", "c", "d"]


def test_decisions_follow_their_senses_into_an_edited_file():
    library = DictionaryLibrary(Workspace.local())
    removal = replace(Decision.on(UNSEEN, is_accepted=True), kind=REMOVED)
    id = library.add(TABLE, [removal, Decision.on(UNCOVERED, is_accepted=True)])
    edited = TABLE.content.replace(b"bank,a,", b"bank,z,Z bank.\nbank,a,").replace(b"C b", b"c b")
    assert library.add(Dictionary("e.csv", edited)) == id
    assert names_in(library.named(id)) == ["z", "a", "c", "d"]

    mended = Dictionary("m.csv", library.named(id).mended())
    assert names_in(library.with_decisions(mended)) == ["z", "a", "c", "d"]
    another = Dictionary("d.csv", b"headword,sense,example\nbank,b,Some bank.\ncat,x,A cat.\n")
    assert not library.with_decisions(another).decisions


def test_accepting_an_unseen_sense_only_adds_a_note():
    library = DictionaryLibrary(Workspace.local())
    checked = library.named(library.add(TABLE, [Decision.on(UNSEEN, is_accepted=True)]))
    assert names_in(checked) == ["a", "b", "c"]
    assert b"bank,b,B bank.,Not seen.\n" in checked.mended()


@pytest.mark.parametrize(
    ("name", "title"), [("1", "A tool."), ("2b)", "A tool."), ("tool", "tool")]
)
def test_a_numbered_sense_is_shown_by_its_definition(name, title):
    assert ListedSense(name, "A tool.").title == title
