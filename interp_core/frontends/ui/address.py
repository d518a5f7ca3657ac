"""A page's view is one record, kept in the address.

Controls show the record and write to the address. Figures, lists and exports read the record.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar, Unpack
from urllib.parse import urlencode

import msgspec
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from interp_core.foundations import limits
from interp_core.frontends.ui import changes, components, recent
from interp_core.frontends.ui.looks import ButtonLook, Look, TextLook
from interp_core.frontends.ui.server import FAILURE, show_error
from interp_core.frontends.ui.text import inert

NO_CHOICE = ""
"""The option for "none" or "all", which no corpus or value of a user's can be mistaken for."""
_LONGEST_VALUE = 2500  # a server refuses a very long address
_AN_HOUR = 3600


@dataclass(frozen=True)
class View:
    """Each field is a parameter of the address: a string, a number, a switch or strings."""

    CLEARS: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For a field, those that lose their meaning when it changes."""


Shown = TypeVar("Shown", bound=View)
Number = TypeVar("Number", int, float)


def _as_text(value: object) -> list[str]:
    if isinstance(value, tuple | list):
        return [str(item) for item in value]
    return [str(value).lower() if isinstance(value, bool) else str(value)[:_LONGEST_VALUE]]


def remember_view(page: str) -> None:
    """Give a page that is opened from the menu its last view back: the menu's links have none."""
    state = st.session_state
    views: dict[str, str] = state.setdefault("views", {})
    is_arrival = state.get("page") != page
    state["page"] = page
    if is_arrival and not st.query_params and views.get(page):
        components.replace_address(views[page])
        st.stop()
    views[page] = urlencode(recent.parameters(), doseq=True)
    recent.forget_if_left()
    # Only a page with a timer is drawn again when a lost connection returns. Until then its
    # buttons would belong to a session that the server may have forgotten.
    with st.container(key="unseen"):
        st.fragment(lambda: None, run_every=_AN_HOUR)()


class Address(Generic[Shown]):
    """A page's view, with the controls that show it and change it."""

    def __init__(self, kind: type[Shown]) -> None:
        self._defaults = kind()
        self._notices = st.container(key="notices")
        if failure := st.session_state.pop(FAILURE, None):
            with self._notices:
                show_error(failure)
        self.view = kind()
        given = recent.parameters()
        for field in fields(kind):
            if field.name in given:
                self._read(field.name, given[field.name])

    def _read(self, name: str, stated: list[str]) -> None:
        default = getattr(self._defaults, name)
        if isinstance(default, tuple):
            self._settle(name, tuple(filter(None, stated)))
            return
        try:
            self._settle(name, msgspec.convert(stated[-1], type(default), strict=False))
        except msgspec.ValidationError:
            self._refuse(name, stated[-1], default)

    def _settle(self, name: str, value: Any) -> None:
        self.view = replace(self.view, **{name: value})

    def _refuse(self, title: str, value: object, instead: object) -> None:
        self.notify(
            f"The address gives {title} as '{str(value)[:80]}', which is not there to choose. "
            f"You see '{instead}' instead."
        )

    def notify(self, message: str) -> None:
        """Show a warning at the top of the page."""
        self._notices.warning(inert(message))

    def change(self, **values: object) -> None:
        """Set fields from a callback, as one step in the browser's history."""
        parameters = recent.latest()
        for name, value in values.items():
            if _as_text(value) != _as_text(getattr(self.view, name)):
                for other in set(self.view.CLEARS.get(name, ())) - values.keys():
                    parameters.pop(other, None)
            parameters[name] = _as_text(value)
            if parameters[name] == _as_text(getattr(self._defaults, name)):
                del parameters[name]
        recent.go_to(parameters)

    def _bound(self, name: str, offered: object = None) -> dict[str, Any]:
        """A control that disagrees with the address, as after Back, is made anew."""
        state = st.session_state
        value = getattr(self.view, name)
        held = state.get(changes.current_key(name), value)
        if state.get(f"offered:{name}", offered) != offered or _as_text(held) != _as_text(value):
            changes.renew(name)
        state[f"offered:{name}"] = offered
        key = changes.key_to_draw(name)
        first = list(value) if isinstance(value, tuple) else value
        return changes.bound(key, first, lambda chosen: self.change(**{name: chosen}))

    def text(self, title: str, name: str, *, most: int = 0, **look: Unpack[TextLook]) -> str:
        """Show a text box. Streamlit's own limit would drop a long paste without a word."""
        value: str = getattr(self.view, name)
        st.text_input(title, value, **self._bound(name), **look)
        if most and len(value) > most:
            self.notify(f"{title}: {limits.too_many('characters', len(value), most)} Shorten it.")
            self._settle(name, "")
            return ""
        return value

    def toggle(self, title: str, name: str, *, help: str = "", disabled: bool = False) -> bool:
        """Show a switch."""
        value: bool = getattr(self.view, name)
        st.toggle(title, value, **self._bound(name), help=help or None, disabled=disabled)
        return value

    def _within(self, title: str, name: str, low: Number, high: Number) -> Number:
        value: Number = getattr(self.view, name)
        allowed = min(high, max(low, value))
        if allowed != value:
            self._refuse(title, value, allowed)
            self._settle(name, allowed)
        return allowed

    def number(self, title: str, name: str, low: int, high: int, *, step: int) -> int:
        """Show a box for a whole number."""
        value = self._within(title, name, low, high)
        st.number_input(title, low, high, value, step, **self._bound(name))
        return value

    def slider(
        self, title: str, name: str, low: Number, high: Number, *, step: Number, disabled: bool
    ) -> Number:
        """Show a slider."""
        value = self._within(title, name, low, high)
        st.slider(title, low, high, value, step, **self._bound(name), disabled=disabled)
        return value

    def one_of(
        self,
        title: str,
        name: str,
        options: Sequence[str],
        default: str | None = None,
        shown: Callable[[str], str] = str,
    ) -> str:
        """Read a field that must be one of some options, without showing a control."""
        value: str = getattr(self.view, name)
        usual = getattr(self._defaults, name)
        if value not in options:
            instead = default or (usual if usual in options else options[0])
            if value != usual:
                self._refuse(title, value, shown(instead))
            value = instead
        self._settle(name, value)
        return value

    def select(
        self,
        title: str,
        name: str,
        options: Sequence[str],
        default: str | None = None,
        shown: Callable[[str], str] = str,
        **look: Unpack[Look],
    ) -> str:
        """Show a list to choose one option from."""
        value = self.one_of(title, name, options, default, shown)
        bound = self._bound(name, offered=list(map(shown, options)))
        st.selectbox(title, options, options.index(value), shown, **bound, **look)
        return value

    def select_or_not(self, title: str, name: str, options: Sequence[str], *, blank: str) -> str:
        """Show a list whose first option is `NO_CHOICE`, under the title `blank`."""
        # The word joiner keeps it apart from an option that reads the same.
        titles = {NO_CHOICE: f"({blank})\u2060"} | {option: option for option in options if option}
        return self.select(title, name, list(titles), shown=titles.__getitem__)

    def segments(self, title: str, name: str, options: Sequence[str], **look: Unpack[Look]) -> str:
        """Show a row of buttons, of which one is pressed."""
        value = self.one_of(title, name, options)
        bound = self._bound(name)
        st.segmented_control(title, options, default=value, required=True, **bound, **look)
        return value

    def scale(self, title: str, name: str, options: Sequence[str]) -> str:
        """Show a slider over named steps."""
        value = self.one_of(title, name, options)
        st.select_slider(title, options, value, **self._bound(name))
        return value

    def several(
        self,
        title: str,
        name: str,
        options: Sequence[str],
        *,
        placeholder: str,
        may_be_typed: bool = False,
    ) -> tuple[str, ...]:
        """Show a list to choose any options from. Where there are none, they can be typed."""
        values: tuple[str, ...] = getattr(self.view, name)
        offered = list(dict.fromkeys([*options, *values]))
        is_open = may_be_typed or not options
        look: dict[str, Any] = {"placeholder": placeholder, "accept_new_options": is_open}
        st.multiselect(title, offered, values, **self._bound(name), **look)
        return values

    def tabs(self, name: str, titles: Sequence[str]) -> dict[str, DeltaGenerator]:
        """Show tabs, and give each one's container by its title."""
        value = self.one_of("the tab", name, titles)
        bound = self._bound(name, offered=list(titles))
        # Streamlit makes tabs anew when their default changes, and would lose a click on its way.
        if bound["key"] not in st.session_state:
            st.session_state[f"first:{name}"] = value
        tabs = st.tabs(titles, default=st.session_state[f"first:{name}"], **bound)
        return dict(zip(titles, tabs, strict=True))

    def button(self, title: str, values: Mapping[str, object], **look: Unpack[ButtonLook]) -> None:
        """Show a button that sets some fields."""
        st.button(title, on_click=partial(self.change, **values), **look)

    def shortcuts(
        self, title: str, key: str, views: Mapping[str, Mapping[str, object]], **look: Unpack[Look]
    ) -> None:
        """Show pills that each set some fields, and do not stay pressed."""
        bound = changes.one_shot(key, lambda chosen: self.change(**views.get(chosen, {})))
        st.pills(title, list(views), format_func=inert, **bound, **look)
