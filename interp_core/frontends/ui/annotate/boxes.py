"""The text boxes of the Annotate page. Their text is the user's draft, kept on the server."""

import contextlib
from dataclasses import replace
from functools import partial
from itertools import takewhile

import streamlit as st

from interp_core.foundations import drafts, limits
from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends.ui import changes, components, uploads
from interp_core.frontends.ui.annotate.examples import EXAMPLES
from interp_core.frontends.ui.server import action, workspace
from interp_core.labelling.corrections import load_corrections
from interp_core.tasks.annotate.following import still_followed
from interp_core.tasks.annotate.records import record_of

BOXES = {"first": "Text", "second": "Second text"}
_WORTH_KEEPING = 20  # characters
_READY_MADE = {text for pair in EXAMPLES.values() for text in pair}


def _draft(box: str) -> drafts.Draft:
    first = drafts.Draft(EXAMPLES["English"][0] if box == "first" else "")
    return drafts.load_drafts(workspace()).get(box, first)


def _replace(box: str, text: str) -> None:
    drafts.save_draft(workspace(), box, text, replaces=_draft(box).text not in _READY_MADE)


def _kept_letters(old: str, new: str) -> int:
    """How much of the old text the new one still begins and ends with."""
    from_start = takewhile(bool, map(str.__eq__, old, new))
    from_end = takewhile(bool, map(str.__eq__, reversed(old), reversed(new)))
    return sum(from_start) + sum(from_end)


def _typed(box: str, text: str, began_from: str) -> None:
    """What another tab wrote meanwhile, or what was pasted over, can be brought back."""
    old = _draft(box)
    is_others = old.text not in (began_from, st.session_state.get(f"typed:{box}"))
    is_pasted_over = _WORTH_KEEPING < len(old.text) > 2 * _kept_letters(old.text, text)
    if is_others or is_pasted_over:
        _replace(box, text)
    else:
        following: tuple[str, ...] = ()
        with contextlib.suppress(SenseAtlasError):  # damaged corrections must not cost the text
            stored = load_corrections(workspace())
            pasted = components.was_pasted(box)
            following = still_followed(old.text, text, stored, old.followed, pasted=pasted)
        drafts.save_draft(workspace(), box, text, followed=following)
    st.session_state[f"typed:{box}"] = text


def examples() -> None:
    """Show the ready-made sentences, one for each language."""

    def use(chosen: str) -> None:
        for box, text in zip(BOXES, EXAMPLES.get(chosen, ()), strict=False):
            _replace(box, text)

    bound = changes.one_shot("example_text", use)
    st.pills("Examples", list(EXAMPLES), label_visibility="collapsed", **bound)


def upload() -> None:
    """Show the box for a file, whose text replaces the first box's."""
    if passages := uploads.read_upload("Annotate a file", "text-file", uploads.short_file):
        _replace("first", "\n\n".join(passage.text for passage in passages))
        records = tuple(map(record_of, passages))
        drafts.change_draft(workspace(), "first", lambda draft: replace(draft, records=records))
        changes.renew("text-file")
        st.rerun()


def text_box(box: str) -> drafts.Draft:
    """Show a box with its draft, and the ways to clear it or to bring an earlier text back."""
    draft = _draft(box)
    components.live_text(
        box,
        BOXES[box],
        draft.text,
        partial(_typed, box),
        hint="Type or paste text in any language",
        most=limits.MAX_DRAFT_CHARACTERS,
    )
    if draft.earlier or draft.text not in _READY_MADE:
        with st.container(horizontal=True, horizontal_alignment="right", key=f"draft-{box}"):
            if draft.earlier:
                bring_back = action(drafts.bring_back, workspace(), box)
                st.button(
                    "Bring back earlier text", f"back:{box}", on_click=bring_back, type="tertiary"
                )
            if draft.text:
                st.button(
                    "Clear", f"clear:{box}", on_click=action(_replace, box, ""), type="tertiary"
                )
    return draft
