from interp_core.foundations.use import Use
from interp_core.foundations.workspace import Workspace
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.inventory import ListedExample, ListedSense
from interp_core.tasks.dictionary.decisions import Decision, DictionaryLibrary
from interp_core.tasks.dictionary.findings import Finding

TABLE = Dictionary(
    "d.csv", b"headword,sense,example\nbank,a,A bank.\nbank,b,B bank.\nbank,c,C bank.\n"
)
UNCOVERED = Finding(
    word="bank",
    kind="uncovered",
    message="",
    uses=9,
    quoted=(Use("D bank.", 2, 6),),
    new_sense=ListedSense("d", "", (ListedExample("D bank.", (2, 6)),)),
)
UNSEEN = Finding(word="bank", kind="unseen", message="", uses=0, senses=(1,))
ORDER = Finding(word="bank", kind="order", message="", uses=5, senses=(2, 0))


def names_in(checked):
    return [sense.name for sense in Dictionary("d.csv", checked.mended()).entries["bank"]]


def test_decisions_are_remembered_by_the_files_content_and_can_be_undone():
    library = DictionaryLibrary(Workspace.local())
    library.add(TABLE, [Decision.on(UNSEEN, is_accepted=False)])
    library.add(TABLE, [Decision.on(each, is_accepted=True) for each in (UNCOVERED, ORDER)])
    checked = library.with_decisions(Dictionary("renamed.csv", TABLE.content))
    assert not any(map(checked.is_open, (UNCOVERED, UNSEEN, ORDER)))
    assert names_in(checked) == ["c", "b", "a", "d"]

    library.undo(checked)
    library.undo(checked)  # a second click on the same button
    (stored,) = library.all()
    assert stored.is_open(ORDER)
    assert names_in(stored) == ["a", "b", "c", "d"]
