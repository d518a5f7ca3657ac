"""A box for the user's own text. It is kept as a draft, and enters the address only on request."""

from typing import Any

import streamlit as st

from interp_core.foundations import limits
from interp_core.foundations.drafts import Draft, load_drafts, save_draft
from interp_core.foundations.storage import digest
from interp_core.frontends.ui import changes
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.looks import ButtonLook
from interp_core.frontends.ui.server import workspace


def drafted_text(
    address: Address[Any], title: str, field: str, box: str, *, most: int, area: bool = False
) -> str:
    """Show the text that a shared link gives in `field`, or else the draft called `box`."""
    shared: str = getattr(address.view, field)
    text = shared or load_drafts(workspace()).get(box, Draft()).text

    def keep(typed: str) -> None:
        save_draft(workspace(), box, typed, replaces=bool(shared))
        if shared:
            address.change(**{field: ""})

    control = st.text_area if area else st.text_input
    control(title, text, **changes.showing(f"{field}-{digest(box)[:8]}", text, keep))
    if len(text) > most:
        address.notify(f"{title}: {limits.too_many('characters', len(text), most)} Shorten it.")
        return ""
    if text.strip() and not shared:
        hint = "A link to this page leaves your text out, until you ask for it here."
        look: ButtonLook = {"type": "tertiary", "help": hint, "key": f"share-{field}"}
        address.button("Put it in the link", {field: text}, **look)
    return text
