"""Lay the Annotate page out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from interp_core.foundations.drafts import Draft
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.frontends.figures.axes import profile_figure
from interp_core.frontends.ui import axes_controls, needs
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.annotate import boxes
from interp_core.frontends.ui.annotate.boxes import BOXES
from interp_core.frontends.ui.annotate.correcting import CorrectedText
from interp_core.frontends.ui.annotate.labelled_text import annotated_text
from interp_core.frontends.ui.annotate.word_panel import show_word
from interp_core.frontends.ui.server import NO_TOOLS, workspace
from interp_core.frontends.ui.text import introduce, offer
from interp_core.labelling.annotation import Word
from interp_core.labelling.annotator import Annotator
from interp_core.labelling.axes import CALIBRATED
from interp_core.labelling.corrections import apply_corrections, load_corrections
from interp_core.tasks.annotate import export
from interp_core.tasks.annotate.records import passages_in
from interp_core.text.languages import parse_language

Write = Callable[[list[export.Labelled]], bytes]
_EXPORTS: dict[str, tuple[Write, str]] = {
    "CSV": (export.as_csv, "csv"),
    "JSON Lines": (export.as_jsonl, "jsonl"),
    "CoNLL-U": (export.as_conllu, "conllu"),
}


@dataclass(frozen=True)
class AnnotateView(View):
    """What the address holds. The texts themselves are drafts."""

    top: bool = True
    two: bool = False
    basis: str = CALIBRATED
    encoder: str = ""
    dictionary: bool = True
    lang: str = ""
    word: str = ""
    """A box, and where the chosen word starts in it."""

    CLEARS = {"basis": ("encoder",)}  # noqa: RUF012


def show_page() -> None:
    """Show one or two text boxes, each with its labelled text, and the open word beside them."""
    introduce(
        "Annotate",
        "Under each content word stands the kind of meaning that the model sees in it. Click a "
        "word for more.",
    )
    address = Address(AnnotateView)
    with st.container(horizontal=True, vertical_alignment="center"):
        boxes.examples()
        st.space("stretch")
        address.toggle("Top three", "top")
        has_two = address.toggle("Two texts", "two")
        with st.popover("Options"), st.container(width=340):
            choice = axes_controls.choose_axes(address)
            hint = "Off, labels come from the coordinates alone, as in the paper."
            dictionary = address.toggle("Use the dictionary", "dictionary", help=hint)
            tag = address.text("Language", "lang", most=20, placeholder="detect each sentence's")
            boxes.upload()
        export_menu = st.popover("Export")

    main, side = st.columns([9, 4], gap="medium")
    columns = dict(zip(BOXES, main.columns(2 if has_two else 1, gap="large"), strict=False))
    drafts = {}
    for box, column in columns.items():
        with column:
            drafts[box] = boxes.text_box(box)
    with main:
        annotator = choice.annotator(dictionary=dictionary)
    lang = parse_language(tag) if tag.strip() else None
    texts = _label_texts(address, annotator, drafts, columns, lang)

    with main:
        st.caption(
            "Labels are predictions, learned from English text alone. A dashed line marks doubt."
        )
        if dictionary and not needs.WORDNET.find():
            st.caption(
                "The dictionary has not arrived yet, so labels come from the coordinates alone."
            )
    with side:
        _beside(address, annotator, texts)
    is_whole = bool(texts) and all(box in texts for box in drafts if drafts[box].text.strip())
    with export_menu:
        labelled = partial(_labelled, annotator, texts, drafts, lang)
        for title, (write, ending) in _EXPORTS.items():
            content = partial(_written, write, labelled)
            name = ("annotation", choice.asset.name)
            offer(title, content, *name, ending=ending, disabled=not is_whole)


def _label_texts(
    address: Address[AnnotateView],
    annotator: Annotator,
    drafts: dict[str, Draft],
    columns: dict[str, DeltaGenerator],
    lang: str | None,
) -> dict[str, CorrectedText]:
    """Label each box's text, and show it under its box. One that is still queued is left out."""
    try:
        stored = load_corrections(workspace(), annotator.request.labels.axes)
    except SenseAtlasError as error:
        stored = []
        address.notify(f"Your corrections are not shown. {error}")
    texts = {}
    for box, draft in drafts.items():
        with columns[box]:
            if not draft.text.strip():
                st.caption("Type a sentence in any language, or pick an example above.")
                continue
            passage = Passage(draft.text, lang=lang)
            if found := axes_controls.annotate(f"annotate-{box}", annotator, passage):
                texts[box] = CorrectedText.of(box, found, stored, draft.followed)
                word = _open_word(address, texts[box])
                annotated_text(
                    f"labelled-{box}",
                    texts[box].annotation,
                    probabilities=annotator.labeller.gives_probabilities,
                    detailed=address.view.top,
                    chosen=word.start if word else None,
                    on_choose=partial(_choose, address, box),
                )
    return texts


def _choose(address: Address[AnnotateView], box: str, start: int) -> None:
    address.change(word=f"{box}-{start}")


def _open_word(address: Address[AnnotateView], text: CorrectedText) -> Word | None:
    words = text.annotation.words
    return next((word for word in words if f"{text.box}-{word.start}" == address.view.word), None)


def _beside(
    address: Address[AnnotateView], annotator: Annotator, texts: dict[str, CorrectedText]
) -> None:
    has_open_word = False
    for text in texts.values():
        if word := _open_word(address, text):
            has_open_word = True
            with st.container(key="word-panel"):
                address.button("Close", {"word": ""}, type="tertiary", icon=":material/close:")
                show_word(text, word, annotator)
    profiles = {BOXES[box]: text.annotation.profile() for box, text in texts.items()}
    if any(profiles.values()) and (address.view.two or not has_open_word):
        st.markdown("**Share of the labelled words**")
        st.plotly_chart(profile_figure(profiles), config=NO_TOOLS)


def _labelled(
    annotator: Annotator,
    texts: dict[str, CorrectedText],
    drafts: dict[str, Draft],
    lang: str | None,
) -> list[export.Labelled]:
    """Give each text as the records that it was read from, as the command does."""
    labelled = []
    for box, text in texts.items():
        id = {"id": BOXES[box]} if len(drafts) > 1 else {}
        passages = passages_in(text.annotation.text, drafts[box].records)
        passages = [replace(p, lang=lang or p.lang, fields=id | dict(p.fields)) for p in passages]
        for passage, found in zip(passages, annotator.annotate(passages), strict=True):
            labelled.append((passage, apply_corrections(found, text.applying)))
    return labelled


def _written(write: Write, labelled: Callable[[], list[export.Labelled]]) -> bytes:
    return write(labelled())
