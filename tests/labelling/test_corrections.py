import pytest

import interp_core
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace
from interp_core.labelling import corrections
from interp_core.labelling.axes import identity_of
from interp_core.labelling.catalogue import Catalogue
from interp_core.labelling.corrections import (
    Correction,
    save_correction,
)
from tests.support.commands import (
    listed,
    output,
    refusal,
    run,
)
from tests.support.texts import bank_examples

SENTENCE = "The old crane stood in the field."


@pytest.mark.parametrize("content", ["{broken", '{"format_version": 99}'])
def test_corrections_that_cannot_be_read_are_never_overwritten(home, content):
    home.mkdir()
    (home / "corrections.json").write_text(content)
    with pytest.raises(SenseAtlasError, match=r"damaged|Upgrade"):
        save_correction(Workspace.local(), Correction("a", 0, 1, "label"))
    assert (home / "corrections.json").read_text() == content


def test_corrections_under_two_bases_stay_apart_and_can_be_changed():
    for axes in ("supersenses", "mine"):
        save_correction(Workspace.local(), Correction(SENTENCE, 8, 13, "bird", axes))
    basis = Catalogue(Workspace.local()).all_named("hellinger-dense")[0]
    (shown,) = corrections.load_corrections(Workspace.local(), basis)
    output("corrections", "change", shown.id, "Noun.Animal")
    assert [row["label"] for row in listed("corrections")] == ["noun.animal", "bird"]
    output("corrections", "remove", shown.id)
    assert "no correction" in refusal(run("corrections", "remove", shown.id))
    assert [row["axes"] for row in listed("corrections")] == ["removed axes"]


def correct_under(name):
    (axes,) = Catalogue(Workspace.local()).all_named(name)
    save_correction(Workspace.local(), Correction(SENTENCE, 8, 13, "river", identity_of(axes)))


def corrections_under(name):
    axes = Catalogue(Workspace.local()).all_named(name)[0]
    return corrections.load_corrections(Workspace.local(), axes)


def test_corrections_stay_with_renamed_axes_and_end_with_removed_ones(own_axes, tiny, tmp_path):
    correct_under("banks")
    output("axes", "rename", "banks", "supersenses")
    assert (len(corrections_under("supersenses")), corrections_under("calibrated")) == (1, [])
    output("axes", "remove", "supersenses")
    examples = ("--examples", bank_examples(tmp_path), "--model", tiny["bpe"])
    for name in ("banks", "supersenses"):
        output("fit", *examples, "--name", name)
        assert corrections_under(name) == []


def test_a_correction_belongs_to_its_own_sentence_alone(own_axes):
    save_correction(Workspace.local(), Correction("She devoured the novel.", 4, 12, "figurative"))
    texts = ["She devoured the novel.", "She devoured the soup."]
    found = interp_core.annotate(texts, basis="banks", lexicon=False)
    assert [each.words[1].corrected for each in found] == [True, False]
