"""Choose a model: one of a short list, or any other by its name."""

from functools import partial
from typing import Any, get_args

import streamlit as st

from interp_core.encoders.models import SUGGESTED_MODELS
from interp_core.foundations.choices import Care, load_choices
from interp_core.foundations.paths import typed_path
from interp_core.frontends.ui import changes, needs
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.server import is_shared, workspace
from interp_core.research.evaluation.results import load_results

AUTOMATIC = "automatic"
_YARDSTICK = "coarsewsd-natural"  # a model that was scored on this test set shows its score


@st.cache_resource(show_spinner=False)
def _scores() -> dict[str, float]:
    runs = (run for run in load_results() if (run["study"], run["data"]) == ("senses", _YARDSTICK))
    return {run["model"]["name"]: run["b_cubed"] for run in runs}


def _described(name: str) -> str:
    if name not in SUGGESTED_MODELS:
        return name
    megabytes, languages = SUGGESTED_MODELS[name]
    facts = [name.rpartition("/")[2], f"{megabytes:,} MB", languages]
    if name in _scores():
        facts.append(f"senses {_scores()[name]:.2f}")
    return " · ".join(facts)


def _use_typed(address: Address[Any], field: str, typed: str) -> None:
    if name := typed.strip():
        address.change(**{field: name})
        needs.allow_download(name)


def choose_care() -> None:
    """Show the choice of a quick or a careful model, which is remembered."""
    care = load_choices(workspace()).care
    hint = "A careful model finds better senses outside English, but takes longer."
    bound = changes.bound(f"care:{care}", care, needs.keep_care)
    st.segmented_control("Senses", get_args(Care), default=care, required=True, help=hint, **bound)


def choose_model(address: Address[Any], title: str, field: str) -> str:
    """Show the list of models. A visitor sees only those that are on the server."""
    names = [AUTOMATIC, *needs.available_models()]
    if not is_shared():
        given: str = getattr(address.view, field)
        folders = [given] if (typed_path(given) / "config.json").exists() else []
        names = list(dict.fromkeys([*names, *SUGGESTED_MODELS, *folders]))
    return address.select(title, field, names, shown=_described)


def another_model(address: Address[Any], field: str) -> None:
    """Show the box for any other model, to the machine's owner."""
    if not is_shared():
        bound = changes.one_shot(f"typed_{field}", partial(_use_typed, address, field))
        st.text_input("Another model", placeholder="hub name or folder", **bound)
