from interp_core.foundations import drafts
from interp_core.foundations.workspace import Workspace
from tests.support.commands import listed, output


def test_a_replaced_draft_comes_back_and_all_can_be_cleared():
    for text in ("typed", "example"):
        drafts.save_draft(Workspace.local(), "first", text, replaces=True)
    drafts.bring_back(Workspace.local(), "first")
    assert drafts.load_drafts(Workspace.local())["first"] == drafts.Draft("typed", ("example",))
    assert not drafts.load_drafts(Workspace.of_visitor("someone"))
    output("drafts", "clear")
    assert not listed("drafts")
