"""Act once on each change to a control.

With every act, the browser sends the values of all its controls. If the server has meanwhile
reset or dropped one, Streamlit takes the old value for a new change. So no callback may set or
remove a control's value: it asks for a new control, with `renew`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends.ui.server import action

Value = TypeVar("Value")


def once(read: Callable[[], Value], step: Callable[[Value], object]) -> Callable[[], None]:
    """A callback that passes on what `read` gives, unless it was already drawn or passed on."""
    last = read()

    def accept() -> None:
        nonlocal last
        value = read()
        if value != last:
            last = value
            action(step, value)()

    return accept


def bound(key: str, first: Any, step: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments for a control that starts at `first`."""
    return {"key": key, "on_change": once(lambda: st.session_state.get(key, first), step)}


def _renewals(name: str) -> int:
    return int(st.session_state.get(f"renewed:{name}", 0))


def current_key(name: str) -> str:
    """The key of the control that now has this name."""
    return f"{name}-{_renewals(name)}"


def key_to_draw(name: str) -> str:
    """Give a control's key, and hide the one before it.

    Streamlit would keep a focused box beside its successor until the page is finished.
    """
    if count := _renewals(name):
        st.html(f"<style>.st-key-{name}-{count - 1} {{ display: none !important }}</style>")
    return current_key(name)


def renew(name: str) -> None:
    """Put a new control in the place of the one that has `current_key(name)`."""
    st.session_state[f"renewed:{name}"] = _renewals(name) + 1


def one_shot(name: str, step: Callable[[str], object]) -> dict[str, Any]:
    """The arguments for a control that is empty again after each use."""

    def use(value: str | None) -> None:
        if value:
            renew(name)
            step(value)

    return bound(key_to_draw(name), None, use)


def showing(name: str, stored: str, step: Callable[[str], object]) -> dict[str, Any]:
    """The arguments for a text box that shows something stored, and may have the focus.

    It is made anew only when what is stored has changed to something that it does not hold.
    """
    state = st.session_state
    held = state.get(current_key(name), stored)
    if state.get(f"stored:{name}", stored) != stored and held.split() != stored.split():
        renew(name)
    state[f"stored:{name}"] = stored

    def store(text: str) -> None:
        try:
            step(text)
        except SenseAtlasError:  # or the box would show as saved what was refused
            renew(name)
            raise

    return bound(key_to_draw(name), stored, store)
