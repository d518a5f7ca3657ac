"""Lay the user's corrections over a box's text, and make new ones."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import streamlit as st

from interp_core.foundations.assets import Asset
from interp_core.foundations.drafts import Draft, change_draft
from interp_core.foundations.passages import Span
from interp_core.foundations.storage import digest
from interp_core.foundations.supersenses import full_name
from interp_core.foundations.wording import shortened
from interp_core.frontends.ui import changes
from interp_core.frontends.ui.annotate.labelled_text import NO_LABEL
from interp_core.frontends.ui.server import action, workspace
from interp_core.frontends.ui.text import inert
from interp_core.labelling.annotation import Annotation, Word
from interp_core.labelling.axes import identity_of
from interp_core.labelling.corrections import (
    Correction,
    apply_corrections,
    correction_for,
    labels_like,
    load_corrections,
    place_corrections,
    remove_corrections,
    save_correction,
)
from interp_core.tasks.annotate.following import followed


@dataclass(frozen=True)
class CorrectedText:
    """One box's annotation, with the stored correction behind each corrected word."""

    box: str
    annotation: Annotation
    made: Mapping[Span, Correction]
    applying: Sequence[Correction]

    @classmethod
    def of(
        cls, box: str, found: Annotation, stored: Sequence[Correction], following: Collection[str]
    ) -> "CorrectedText":
        """Apply the corrections of these very sentences, and those that followed an edit here."""
        moved = followed(found.text, stored, following)
        applying = [*moved, *stored]
        placed = place_corrections(found, applying)
        made = {span: moved.get(correction, correction) for span, correction in placed.items()}
        return cls(box, apply_corrections(found, applying), made, applying)


def _stop_following(box: str, id: str) -> None:
    def without(draft: Draft) -> Draft:
        return replace(draft, followed=tuple(each for each in draft.followed if each != id))

    change_draft(workspace(), box, without)


def _tidy(typed: str | None) -> str:
    return " ".join((typed or "").split()) or NO_LABEL


def _label_list(word: Word, labels: Sequence[str], current: Correction) -> None:
    names = {full_name(label): label for label in labels}

    def correct(label: str | None) -> None:
        save_correction(workspace(), replace(current, label=label))

    def may_mean(typed: str) -> list[str]:
        alike = labels_like(typed, labels)
        return [] if typed in (*names, *alike, NO_LABEL) else alike

    def accept(chosen: str | None) -> None:
        typed = _tidy(chosen)
        if not may_mean(typed):
            correct(None if typed == NO_LABEL else names.get(typed, typed))

    first = full_name(word.label) if word.label else NO_LABEL
    chosen = st.selectbox(
        "Correct the label",
        [*names, NO_LABEL],
        0 if word.label else len(names),
        help="Choose one, or type a category of your own.",
        accept_new_options=True,
        **changes.bound(f"correct:{digest(current, word.corrected)}", first, accept),
    )
    typed = _tidy(chosen)
    if alike := may_mean(typed):
        with st.container(horizontal=True):
            for label in alike:
                title = inert(f"Use {full_name(label)}")
                st.button(title, on_click=action(correct, label), type="primary")
            st.button(inert(f"Make a new category “{typed}”"), on_click=action(correct, typed))


def show_correction_box(text: CorrectedText, word: Word, axes: Asset) -> None:
    """Show the controls that correct a word's label, confirm it, or undo either."""
    current = correction_for(text.annotation, word, word.label, identity_of(axes))
    own = {each.label for each in load_corrections(workspace(), axes)} - {*text.annotation.labels}
    labels = [word.label, *sorted(filter(None, own)), *text.annotation.labels]
    _label_list(word, list(dict.fromkeys(filter(None, labels))), current)

    made = text.made.get((word.start, word.end))
    is_own = made is not None and made.sentence == current.sentence
    if made and not is_own:
        st.caption(inert(f"You corrected it before you edited “{shortened(made.sentence, 200)}”"))
    with st.container(horizontal=True):
        if not is_own:
            confirm = action(save_correction, workspace(), current)
            hint = "Keep this label as your own decision."
            st.button("It is right", key=f"confirm:{current.id}", help=hint, on_click=confirm)
        if made:
            # Undoing here never deletes the correction of the sentence as it was before.
            undo = action(_stop_following, text.box, made.id)
            if is_own:
                undo = action(remove_corrections, workspace(), [made.id])
            st.button("Undo correction", key=f"undo:{made.id}", on_click=undo)
