"""Lay the Axes page out."""

import streamlit as st

from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.axes import gathering, plots, view
from interp_core.frontends.ui.axes_controls import ChosenAxes, choose_axes
from interp_core.frontends.ui.text import introduce
from interp_core.labelling.axes import BUILT_IN, load_axes
from interp_core.tasks.scatter.points import Points


def show_page() -> None:
    """Gather the chosen words, and plot them in the chosen view."""
    introduce(
        "Axes",
        "Each dot is a word in a sentence, placed by how strongly the model reads two meanings "
        "in it.",
    )
    address = Address(view.AxesView)
    with st.container(horizontal=True, vertical_alignment="center"):
        kind = address.segments("View", "view", view.VIEWS, label_visibility="collapsed")
        st.space("stretch")
        address.toggle("Mistakes only", "mistakes", disabled=kind == view.CONFUSION)
        words_menu = st.popover("Words to plot")
        axes_menu = st.popover("Basis")
        export_menu = st.popover("Export")
    with axes_menu, st.container(width=300):
        choice = choose_axes(address)
    with words_menu, st.container(width=360):
        wanted = gathering.choose_words(address, choice)

    with st.container():  # progress comes and goes in it, and so moves no plot below
        groups = gathering.gather(choice, wanted)
    if not groups:
        st.info("Nothing to plot yet. Choose some under “Words to plot”.")
        return
    drawn = plots.Plots(address)
    has_gold = groups[0].gold is not None
    if kind != view.CONFUSION:
        _pairs(drawn, choice, wanted, groups)
    elif has_gold:
        drawn.confusion(load_axes(choice.asset), groups[0])
    if has_gold:
        own = "Each example is placed by a fit that left it out."
        st.caption(plots.ORIGINS.get(groups[0].title, own))
    drawn.list_selected()
    with export_menu:
        drawn.exports()


def _pairs(
    drawn: plots.Plots, choice: ChosenAxes, wanted: view.AxesView, groups: list[Points]
) -> None:
    axes = load_axes(choice.asset)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x, y = plots.choose_pair(drawn.address, axes)
    if wanted.view == view.THREE_PAIRS:
        for column, pair in zip(st.columns(3), plots.three_pairs(axes, x, y), strict=False):
            with column:
                drawn.pair(axes, groups, *pair, 460)
    elif wanted.view == view.THREE_BASES and axes.has_supersenses:
        for column, name in zip(st.columns(3), (*BUILT_IN[1:], BUILT_IN[0]), strict=True):
            with column:
                st.markdown(f"**{name}**")
                other = choice.with_axes(name)
                with st.container():
                    found = gathering.gather(other, wanted, name)
                if found:
                    drawn.pair(load_axes(other.asset), found, x, y, 440)
    else:
        if wanted.view == view.THREE_BASES:
            st.caption("Your own axes have one basis. The three are those of the supersenses.")
        chart, side = st.columns([9, 4], gap="medium")
        with chart:
            drawn.pair(axes, groups, x, y, 470)
        with side:
            plots.axis_ends(groups[0], (x, y))
    st.caption(
        "Colour is the true label. A cross means that another axis, perhaps neither of these, is "
        "the word's largest. On the dotted line the two tie. Draw a loop to read sentences."
    )
