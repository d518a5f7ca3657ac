"""Lay the Profile page out."""

import streamlit as st

from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.profile import controls, panels
from interp_core.frontends.ui.profile.running import run_labelling
from interp_core.frontends.ui.text import introduce


def show_page() -> None:
    """List a group's key labels on the left, and open one of them on the right."""
    introduce(
        "Profile", "Label every word of a book or a corpus, and see which meanings set it apart."
    )
    address = Address(controls.ProfileView)
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    sides = controls.choose_sides(address, bar)
    export_menu = bar.popover("Export")
    can_be_read = run_labelling([side.request for side in sides])
    profile = panels.profile_of(sides) if can_be_read else None
    if profile is None or not profile.counts:
        export_menu.caption("Nothing is labelled yet.")
        return

    listing, opened = st.columns(2, gap="large")
    with listing:
        names = list(profile.counts)
        if len(sides[0].groups) > 1:
            group = address.select("Group", "group", names)
        else:
            group = address.one_of("the group", "group", names)
        label = panels.show_labels(address, profile, group)
    with opened:
        panels.show_label(address, profile, group, label)
    with export_menu:
        panels.show_exports(profile, sides[0])
