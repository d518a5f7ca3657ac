"""The plots of the Axes page, with the figures and the selection that they leave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, islice
from typing import Any, Literal

import plotly.graph_objects as go
import streamlit as st

from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest
from interp_core.foundations.supersenses import full_name, plain_name
from interp_core.frontends.figures.axes import confusion_figure, pair_figure
from interp_core.frontends.figures.style import literal, standalone_html
from interp_core.frontends.ui.axes.view import BALANCED, CONFUSION, ONE_PAIR, RUNNING, AxesAddress
from interp_core.frontends.ui.components import selectable
from interp_core.frontends.ui.selection import selected_rows, selection_of
from interp_core.frontends.ui.text import first_of, inert, offer, sentence_list
from interp_core.labelling.axes import Axes
from interp_core.tasks.scatter.points import Drawn, Points, points_csv

PRESETS = {
    "people · things": ("noun.person", "noun.artifact"),
    "moving · saying": ("verb.motion", "verb.communication"),
    "places · time": ("noun.location", "noun.time"),
    "body · materials": ("noun.body", "noun.substance"),
    "groups · places": ("noun.group", "noun.location"),
}
ORIGINS = {
    RUNNING: "Running text from SemCor, labelled by WordNet’s makers. The calibrated basis was not "
    "trained on these documents; the paper’s two were, among all the others.",
    BALANCED: "WordNet’s examples, as many for a rare label as for a common one, so rare labels "
    "are missed far more often than in real text. No basis was fitted on them.",
}
_LISTED = 60


def choose_pair(address: AxesAddress, axes: Axes) -> tuple[str, str]:
    """Show the two lists of labels, and give the chosen pair."""
    usual = PRESETS["people · things"] if axes.has_supersenses else axes.labels[:2]
    x = address.select("Across", "x", axes.labels, usual[0], full_name, width=290)
    y = address.select("Up", "y", axes.labels, usual[1], full_name, width=290)
    if axes.has_supersenses:
        views = {title: dict(zip("xy", pair, strict=True)) for title, pair in PRESETS.items()}
        address.shortcuts("Good pairs", "preset", views, width="stretch")
    return x, y


def three_pairs(axes: Axes, x: str, y: str) -> list[tuple[str, str]]:
    """The chosen pair, and two others."""
    others = PRESETS.values() if axes.has_supersenses else combinations(axes.labels, 2)
    return [(x, y), *islice((pair for pair in others if set(pair) != {x, y}), 2)]


def axis_ends(points: Points, labels: Sequence[str]) -> None:
    """List the words at the two ends of each axis."""
    sizes = points.class_sizes()
    for label in dict.fromkeys(labels):
        high, low = (inert(", ".join(words)) for words in points.ends(label))
        size = f" · {sizes[label]} labelled words" if sizes else ""
        st.markdown(
            f"**{inert(plain_name(label))}**{size}  \nHighest: {high}  \n:gray[Lowest: {low}]"
        )


@dataclass
class Plots:
    """Draws the page's plots, and remembers them for the selection and the exports."""

    address: AxesAddress
    figures: dict[str, go.Figure] = field(default_factory=dict)
    """By a name that says what each shows."""
    drawn: list[Drawn] = field(default_factory=list)
    selected: dict[str, tuple[Points, int]] = field(default_factory=dict)

    def _show(
        self,
        figure: go.Figure,
        axes: Axes,
        name: str,
        on_select: Callable[[list[list[int]]], None],
        *,
        mode: Literal["points"] | None = None,
    ) -> None:
        name = f"{name} in {axes.name} of {axes.model.name}"
        self.figures[name] = figure
        key = f"plot:{digest(name, self.address.view)}"  # a chart's own selection must not linger
        config = {"displaylogo": False, "toImageButtonOptions": {"format": "svg", "filename": name}}
        modes: Any = mode or ("points", "box", "lasso")
        st.plotly_chart(figure, config=config, selection_mode=modes, **selectable(key, on_select))

    def pair(self, axes: Axes, groups: list[Points], x: str, y: str, height: int) -> None:
        """Plot the groups on two axes."""
        view = self.address.view
        chosen = dict[str, tuple[Points, int]]()
        for group in groups:
            rows = group.drawn_rows((x, y), mistakes_only=view.mistakes)
            self.drawn.append(Drawn(axes, group, rows))
            picked = rows[selected_rows(view.selected, [group.uses[row] for row in rows])]
            chosen |= {group.uses[row].id: (group, int(row)) for row in picked}
        if view.within in ("", axes.name):
            self.selected = chosen | self.selected

        def select(places: list[list[int]]) -> None:
            uses = (groups[number].uses[row] for number, row in places)
            self.address.change(selected=selection_of(uses), within=axes.name if places else "")

        figure = pair_figure(
            groups, x, y, mistakes_only=view.mistakes, height=height, selected=chosen
        )
        self._show(figure, axes, f"{x} and {y}", select)

    def confusion(self, axes: Axes, points: Points) -> None:
        """Show which labels are taken for which."""

        def open_cell(places: list[list[int]]) -> None:
            for true, taken in places[:1]:
                self.address.change(x=points.labels[true], y=points.labels[taken], view=ONE_PAIR)

        self.drawn.append(
            Drawn(axes, points, points.drawn_rows(points.labels, mistakes_only=False))
        )
        st.caption("Each row shows where one label's words go. Click a cell to open that pair.")
        figure = confusion_figure(points.confusion(), points.labels)
        self._show(figure, axes, "confusion", open_cell, mode="points")

    def list_selected(self) -> None:
        """List the selected words, as the plot that they were selected in sees them."""
        rows = [group.row(row) for group, row in self.selected.values()]
        if not rows:
            return
        uses = [group.uses[row] for group, row in self.selected.values()]
        is_wrong = [row["gold"] not in (None, row["largest"]) for row in rows]
        order = sorted(range(len(rows)), key=lambda n: not is_wrong[n])[:_LISTED]
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(f"{len(rows)} selected, {sum(is_wrong)} of them mistakes", width="content")
            name = self._name(self.address.view.within or self.address.view.basis)
            offer("Selection as CSV", partial(to_csv, rows), *name, "selection", ending="csv")
            self.address.button("Clear", {"selected": "", "within": ""}, type="tertiary")
        first_of(len(order), len(rows), "Mistakes come first, and the CSV has them all.")
        notes = (f"{rows[n]['gold'] or 'unlabelled'} → {rows[n]['largest']}" for n in order)
        st.html(sentence_list((uses[n] for n in order), notes))

    def _name(self, axes: str) -> tuple[str, ...]:
        view = self.address.view
        pair = () if view.view == CONFUSION else (view.x, view.y)
        return (view.view, *pair, axes, "mistakes" if view.mistakes else "")

    def exports(self) -> None:
        """Fill the Export menu."""
        names = {each.axes.name for each in self.drawn}
        table = partial(points_csv, self.drawn, self.selected)
        of_table = self._name(names.pop() if len(names) == 1 else "")
        offer("Coordinates as CSV", table, *of_table, ending="csv")
        for number, (name, figure) in enumerate(self.figures.items(), 1):
            title = f"Figure {number} as HTML" if len(self.figures) > 1 else "Figure as HTML"
            offer(title, partial(_titled_html, figure, name), *name.split(" "), ending="html")
        st.caption("They hold the words that are drawn. The camera on a plot saves it as SVG.")


def _titled_html(figure: go.Figure, name: str) -> str:
    return standalone_html(go.Figure(figure).update_layout(title=literal(name), margin_t=50))
