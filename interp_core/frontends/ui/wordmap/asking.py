"""Ask which sense one use has."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from interp_core.foundations.use import Use
from interp_core.frontends.ui.server import action
from interp_core.frontends.ui.text import inert, sentence_list
from interp_core.senses.division import Sense

_NUMBER_KEYS = 9


def ask_about(
    use: Use, senses: Sequence[Sense], key: str, answer: Callable[[int], None], *, guess: int | None
) -> DeltaGenerator:
    """Show a use with a button for each sense, and give their row, for any further buttons."""
    st.html(f'<div class="sa-doubt">{sentence_list([use], [use.citation])}</div>')
    buttons = st.container(horizontal=True)
    for sense in senses:
        buttons.button(
            inert(sense.label),
            key=f"settle:{key}:{sense.id}",
            type="primary" if sense.id == guess else "secondary",
            shortcut=str(sense.id + 1) if sense.id < _NUMBER_KEYS else None,
            on_click=action(answer, sense.id),
        )
    return buttons
