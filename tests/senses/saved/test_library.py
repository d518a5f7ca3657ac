from dataclasses import replace

import pytest

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace
from interp_core.senses.saved.library import SenseLibrary
from tests.support.commands import output, refusal, run
from tests.support.maps import edited_senses


def test_undo_and_a_stale_tab_and_a_visitor(bank_map):
    saved = edited_senses(bank_map)
    (library := SenseLibrary(Workspace.local())).add(saved)
    library.update(saved, replace(saved, lang="de"))
    with pytest.raises(SenseAtlasError, match="another tab"):
        library.update(saved, saved)
    library.undo(library.open("bank"))
    assert (library.all(), library.can_undo(saved)) == ([saved], False)
    assert not SenseLibrary(Workspace.of_visitor("someone")).all()


def test_commands_list_export_rename_remove_and_import(bank_map, tmp_path):
    saved = edited_senses(bank_map)
    SenseLibrary(Workspace.local()).add(saved)
    (path := tmp_path / "a.json").write_text(output("senses", "export", "bank"))
    output("senses", "rename", "bank", "किनारा")
    assert "किनारा" in output("senses", "list")
    output("senses", "remove", "किनारा")
    assert "no saved senses" in refusal(run("senses", "export", "किनारा"))
    output("senses", "import", path)
    assert SenseLibrary(Workspace.local()).all() == [saved]
