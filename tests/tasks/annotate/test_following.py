import pytest

from interp_core.foundations.drafts import bring_back, load_drafts, save_draft
from interp_core.foundations.workspace import Workspace
from interp_core.labelling.corrections import Correction
from interp_core.tasks.annotate.following import followed, still_followed

NOVEL = "She devoured the novel."
MADE = Correction(NOVEL, 4, 12, "figurative")


def after_typing(*texts):
    """The words that the correction is on, once each text has replaced the one before."""
    ids = ()
    for old, new in zip([NOVEL, *texts], texts, strict=False):
        ids = still_followed(old, new, [MADE], ids)
    return [(each.sentence, each.word) for each in followed(texts[-1], [MADE], ids)]


def test_it_follows_additions_to_its_own_sentence():
    last = "Then she Devoured the long novel!"
    assert after_typing("Then she devoured the novel", last) == [(last, "Devoured")]


@pytest.mark.parametrize(
    "texts",
    [
        ["She devoured the soup."],
        ["She devoured the ", "She devoured the soup and the novel."],
        [f"{NOVEL} She devoured the novel soup.", "She devoured the novel soup."],
    ],
)
def test_it_follows_no_other_sentence(texts):
    assert after_typing(*texts) == []


def test_it_passes_to_no_pasted_sentence_but_stays_when_other_text_is_pasted():
    longer = "She devoured the long novel."
    assert still_followed(NOVEL, longer, [MADE], (), pasted=True) == ()
    both = f"{longer} More text."
    assert still_followed(longer, both, [MADE], (MADE.id,), pasted=True) == (MADE.id,)


def test_it_comes_back_with_an_earlier_text():
    here = Workspace.local()
    save_draft(here, "first", "She devoured the long novel.", followed=(MADE.id,))
    save_draft(here, "first", "Another text.", replaces=True)
    assert load_drafts(here)["first"].followed == ()
    bring_back(here, "first")
    assert load_drafts(here)["first"].followed == (MADE.id,)
