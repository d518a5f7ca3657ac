"""The three widgets that Streamlit lacks. Their scripts only ever set text, never HTML."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources
from typing import Any

import streamlit as st

from interp_core.features.annotation.results import Annotation, Word, by_sentence
from interp_core.foundations.supersenses import plain_name
from interp_core.frontends.figures import style
from interp_core.frontends.ui.server import PLOTLY_ROUTE

_DOUBTFUL_BELOW = 0.6
# Colour only hints at the family; each word also carries its label in writing.
_FAMILIES = (
    "noun.person noun.group",
    "noun.artifact noun.substance noun.possession",
    "noun.animal noun.plant noun.food noun.body",
    "verb",
    "noun.location noun.object noun.time noun.quantity",
    "noun.act noun.event noun.process noun.phenomenon",
    "adj adv",
    "noun",
)


def web_file(name: str) -> str:
    return (resources.files(__package__) / "web" / name).read_text(encoding="utf-8")


@cache
def _component(name: str) -> Any:
    return st.components.v2.component(name, js=web_file(f"{name}.js"), isolate_styles=False)


def layer_map(
    spec: dict[str, Any], name: str, selected: Sequence[int], on_select: Callable[[list[int]], None]
) -> None:
    """A figure whose frames are layers. The slider works without the server."""
    data = {"figure": spec, "name": name, "selected": list(selected), "script": PLOTLY_ROUTE}
    _component("layer_map")(
        key="layer_map",
        data=data,
        on_picked_change=lambda: on_select(st.session_state["layer_map"].get("picked")["rows"]),
    )


def set_text(key: str, text: str) -> None:
    """Replace what a `live_text` box holds."""
    st.session_state[f"{key}:text"] = text
    st.session_state[f"{key}:revision"] = st.session_state.get(f"{key}:revision", 0) + 1


def live_text(key: str, label: str, default: str, most_characters: int) -> str:
    """A text box that reports after a pause in typing, and that survives a reload."""

    def accept() -> None:
        st.session_state[f"{key}:text"] = str(st.session_state[key].get("typed")["text"])

    text = str(st.session_state.setdefault(f"{key}:text", default))
    revision = st.session_state.get(f"{key}:revision", 0)
    data = {
        "name": key,
        "label": label,
        "text": text,
        "revision": revision,
        "most": most_characters,
    }
    _component("live_text")(key=key, data=data, on_typed_change=accept)
    return text


def label_colour(label: str, labels: Sequence[str]) -> str:
    for wanted in (label, label.partition(".")[0]):
        for index, family in enumerate(_FAMILIES):
            if "." in label and wanted in family.split():
                return style.colour(index)
    return style.colour(labels.index(label)) if label in labels else style.GREY


def _piece(word: Word, labels: Sequence[str], probabilities: bool) -> dict[str, Any]:
    ranked = (
        [(word.label, 1.0)] if word.corrected and word.label else word.top if word.label else ()
    )
    return {
        "text": word.text,
        "start": word.start,
        "colour": label_colour(word.label, labels) if word.label else None,
        "corrected": word.corrected,
        "doubtful": bool(probabilities and ranked and ranked[0][1] < _DOUBTFUL_BELOW),
        "top": [
            [
                plain_name(label),
                label,
                f"{score:.0%}" if probabilities and not word.corrected else "",
            ]
            for label, score in ranked
        ],
    }


def annotated_text(
    key: str,
    annotation: Annotation,
    *,
    probabilities: bool,
    detailed: bool,
    chosen: int | None,
    on_choose: Callable[[int], None],
) -> None:
    sentences = []
    for offset, sentence, words in by_sentence(annotation):
        pieces: list[Any] = []
        position = 0
        for word in words:
            pieces += [
                sentence[position : word.start - offset],
                _piece(word, annotation.labels, probabilities),
            ]
            position = word.end - offset
        new_line = "\n" in annotation.text[max(0, offset - 2) : offset]
        sentences.append({"pieces": [*pieces, sentence[position:]], "newLine": new_line})
    _component("annotated_text")(
        key=key,
        data={"sentences": sentences, "detailed": detailed, "chosen": chosen},
        on_picked_change=lambda: on_choose(st.session_state[key].get("picked")["start"]),
    )
