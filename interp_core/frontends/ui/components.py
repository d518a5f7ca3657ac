"""The widgets that Streamlit lacks. Their scripts only ever set text, never HTML."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib import resources
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from interp_core.frontends.ui import changes
from interp_core.frontends.ui.server import PLOTLY_ROUTE


def web_file(name: str) -> str:
    """The text of one of the scripts or style sheets."""
    return (resources.files(__package__) / "web" / name).read_text(encoding="utf-8")


@cache
def _component(name: str) -> Any:
    return st.components.v2.component(name, js=web_file(f"{name}.js"), isolate_styles=False)


def mount(name: str, key: str, data: Any, on_event: Callable[[Any], None]) -> None:
    """Show a script's widget. It stamps each event, so that the same one twice is a change too."""

    def accept(event: dict[str, Any] | None) -> None:
        if event:
            on_event(event["value"])

    changed = changes.once(lambda: st.session_state.get(key, {}).get("event"), accept)
    _component(name)(key=key, data=data, on_event_change=changed)


def replace_address(query: str) -> None:
    """Change the address without a step in the browser's history, which Streamlit cannot do."""
    _component("address")(key=f"address:{time.monotonic_ns()}", data={"query": query})


def open_page(path: str, view: Mapping[str, Sequence[str]]) -> None:
    """Go to a page. Streamlit's own way writes the new view into the history of the page left."""
    data = {"page": path, "query": urlencode(view, doseq=True)}
    _component("address")(key=f"address:{time.monotonic_ns()}", data=data)
    st.stop()


def commas_for_pasted_lines() -> None:
    """Turn a column of words that is pasted into a word box into a list, not one long phrase."""
    with st.container(key="unseen-paste"):
        _component("pasted_lines")(key="pasted_lines")


def layer_map(
    spec: dict[str, Any],
    word: str,
    model: str,
    selected: Sequence[int],
    on_select: Callable[[list[int]], None],
) -> None:
    """A figure whose frames are layers. It keeps its layer and its zoom in the address itself."""
    data = {"figure": spec, "word": word, "model": model, "selected": list(selected)}
    mount("layer_map", "layer_map", data | {"script": PLOTLY_ROUTE}, on_select)


def live_text(
    key: str,
    label: str,
    text: str,
    on_type: Callable[[str, str], None],
    *,
    hint: str,
    most: int,
) -> None:
    """A text box that reports, after a pause in typing, its text and the one that it began from."""

    def accept(edit: dict[str, str]) -> None:
        st.session_state[f"{key}:saved"] = edit["id"]
        st.session_state[f"{key}:pasted"] = bool(edit.get("pasted"))
        on_type(str(edit["text"]), str(edit["base"]))

    saved = st.session_state.get(f"{key}:saved")
    data = {"name": key, "label": label, "text": text, "saved": saved, "most": most, "hint": hint}
    mount("live_text", key, data, accept)


def was_pasted(key: str) -> bool:
    """Say whether the last report of a `live_text` came of a paste, and not of typing alone."""
    return bool(st.session_state.get(f"{key}:pasted"))


@dataclass(frozen=True)
class Bar:
    """A cell of a `pick_list`. Its places lie between 0 and 1."""

    value: float
    interval: tuple[float, float] | None = None
    is_faint: bool = False


def pick_list(
    key: str,
    rows: Mapping[str, Mapping[str, str | Bar]],
    chosen: str,
    on_pick: Callable[[str], None],
) -> None:
    """A table whose rows, by key, are buttons."""
    listed = []
    for name, row in rows.items():
        cells = [asdict(cell) if isinstance(cell, Bar) else cell for cell in row.values()]
        listed.append([name, cells])
    headings = list(next(iter(rows.values()), ()))
    mount("pick_list", key, {"headings": headings, "rows": listed, "chosen": chosen}, on_pick)


def selectable(key: str, on_select: Callable[[list[list[int]]], object]) -> dict[str, Any]:
    """The arguments for a Plotly chart that reports the `customdata` of its selected points."""

    def picked() -> list[list[int]]:
        points = st.session_state.get(key, {}).get("selection", {}).get("points", ())
        places = filter(None, (point.get("customdata") for point in points))
        # Streamlit hands a list back as a list, or as an object with numbered keys.
        listed = (place.values() if isinstance(place, dict) else place for place in places)
        return [list(map(int, place)) for place in listed]

    return {"key": key, "on_select": changes.once(picked, on_select)}
