"""Lay the "Your axes" page out."""

from collections import Counter
from dataclasses import dataclass

import streamlit as st

from interp_core.corpora.readers.examples import read_examples
from interp_core.encoders.models import DEFAULT_MODELS, fetch_model
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.storage import digest
from interp_core.foundations.supersenses import PLAIN_NAMES
from interp_core.foundations.wording import counted
from interp_core.frontends.ui import needs, uploads, waiting
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.saved.cards import show_saved_axes
from interp_core.frontends.ui.server import action, show_error, workspace
from interp_core.frontends.ui.text import inert, introduce
from interp_core.labelling.axes import Axes
from interp_core.labelling.corrections import load_corrections
from interp_core.labelling.own_axes.fitting import (
    FEWEST_EXAMPLES,
    check_examples,
    fit_own_axes,
    score_table,
)
from interp_core.labelling.own_axes.saved import own_axes_by_name, save_own_axes

_FROM_FILE = "A file"
_FROM_CORRECTIONS = "My corrections"
_LABELS_TOLD = 20
_TEMPLATE = """sentence,word,label
She devoured the soup.,devoured,literal
She devoured the novel.,devoured,figurative"""


@dataclass(frozen=True)
class OwnAxesView(View):
    """What the address holds."""

    source: str = _FROM_FILE
    labels: tuple[str, ...] = ()


def show_page() -> None:
    """Take examples, fit axes to them, and offer to save those."""
    introduce(
        "Your axes",
        f"Any categories can be axes. Give at least {FEWEST_EXAMPLES} labelled examples of "
        "each; twenty or more work better.",
    )
    address = Address(OwnAxesView)
    main, side = st.columns([8, 5], gap="large")
    with main:
        source = address.segments("Examples from", "source", [_FROM_FILE, _FROM_CORRECTIONS])
        try:
            examples = _from_file() if source == _FROM_FILE else _from_corrections(address)
            _fit(f"own axes from {source}", examples)
        except SenseAtlasError as error:
            show_error(error)
    with side:
        show_saved_axes()


def _from_corrections(address: Address[OwnAxesView]) -> list[Passage]:
    """Unless the user chooses, the labels that have enough examples; their own before WordNet's."""
    corrected = [each for each in load_corrections(workspace()) if each.label]
    distinct = {(each.sentence, each.start, str(each.label)) for each in corrected}
    counts = Counter(label for _, _, label in distinct)
    enough = [label for label, count in counts.items() if count >= FEWEST_EXAMPLES]
    own = [label for label in enough if label not in PLAIN_NAMES]
    usual = own if len(own) > 1 else enough
    hint = ", ".join(usual) or "none has enough yet"
    labels = address.several("Labels", "labels", sorted(counts), placeholder=hint) or usual
    told = ", ".join(f"{label} {count}" for label, count in counts.most_common(_LABELS_TOLD))
    words = counted(len(corrected), "word")
    st.caption(inert(f"You have corrected {words} on the Annotate page. {told}"))
    return [each.as_example() for each in corrected if each.label in labels]


def _from_file() -> list[Passage]:
    title = "A table of sentence, word and label, or an export from Annotate"
    examples = uploads.read_upload(title, "examples", read_examples)
    if not examples:
        st.code(_TEMPLATE, language=None)
    return examples or []


def _fit(slot: str, given: list[Passage]) -> None:
    """A fit belongs to the user, so it is still there after Back or a reload, saved or not."""
    job = waiting.kept_job(slot)
    if given:
        examples = check_examples(given)
        needs.require(*map(needs.model_need, DEFAULT_MODELS))
        key = digest(slot, workspace().root, [(each.text, each.targets) for each in examples])
        if job is None or job.key != key:
            waiting.stop_kept(slot)
            models = [fetch_model(name) for name in DEFAULT_MODELS]
            waiting.start_kept(slot, key, lambda own: fit_own_axes(examples, models, own.report))
            job = waiting.kept_job(slot)
    if job is None:
        return
    version = job.version
    if not job.finished.is_set():
        waiting.watch(job, version)
    elif job.error:
        show_error(job.error)
        st.button("Try again", on_click=action(waiting.stop_kept, slot))
    else:
        _offer_to_save(job.result, job.key)


def _offer_to_save(fitted: list[Axes], key: str) -> None:
    st.markdown("**Right answers on examples that were held out** (five-fold cross-validation)")
    st.dataframe(score_table(fitted))
    with st.form("save", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name").strip()
        overwrite = st.checkbox("Replace axes of this name")
        if not st.form_submit_button("Save", type="primary"):
            return
    is_second_click = st.session_state.get("saved_axes") == (key, name)
    if not (is_second_click and name in own_axes_by_name(workspace())):
        save_own_axes(fitted, name, workspace(), overwrite=overwrite)
        st.session_state["saved_axes"] = key, name
    st.success(
        f"Saved **{inert(name)}**. Choose it as the axes on Annotate, Profile and Axes, and "
        "under “Colour and detail” on the word map."
    )
