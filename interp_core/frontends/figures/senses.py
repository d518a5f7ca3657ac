"""Small charts of a word's senses."""

from collections import Counter
from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from interp_core.foundations.arrays import Array
from interp_core.frontends.figures import style
from interp_core.senses.inventory import SET_ASIDE
from interp_core.tasks.wordmap.word_map import WordMap


def separation_figure(word_map: WordMap) -> go.Figure:
    """A bar for each layer: how well it separates the senses."""
    figure = style.new_figure(
        180, xaxis={"title": "Layer", "dtick": 1}, yaxis_title="Silhouette", margin_t=0
    )
    return figure.add_bar(y=word_map.separation, marker_color=style.colour(0))


def nearness_figure(nearness: Array, labels: Sequence[str]) -> go.Figure:
    """A line for each sense, from the (senses, layers) nearness of one use."""
    figure = style.new_figure(
        190 + 8 * len(labels), xaxis={"title": "Layer", "dtick": 2}, yaxis_title="Nearness"
    )
    for index, (label, values) in enumerate(zip(labels, nearness, strict=True)):
        look = {"line_color": style.colour(index), "marker_symbol": index}
        figure.add_scatter(y=values.round(4).tolist(), name=style.literal(label), **look)
    return figure.update_layout(showlegend=True)


def shares_figure(
    shares: Mapping[str, Counter[str]], senses: Sequence[str], *, has_legend: bool = False
) -> go.Figure:
    """A bar for each group, divided among the senses."""
    figure = style.new_figure(
        40 + 26 * len(shares) + (30 + 8 * len(senses) if has_legend else 0),
        margin_t=0,
        barmode="stack",
        xaxis_tickformat=".0%",
        showlegend=has_legend,
        legend_traceorder="normal",
    )
    names = [style.literal(f"{group[:30]} ({counts.total()})") for group, counts in shares.items()]
    for index, sense in enumerate([*senses, SET_ASIDE]):
        values = [counts[sense] / counts.total() for counts in shares.values()]
        texts = [f"{style.literal(sense)} {value:.0%}" for value in values]
        colour = style.GREY if sense == SET_ASIDE else style.colour(index)
        figure.add_bar(
            y=names,
            x=values,
            name=style.literal(sense),
            showlegend=any(values),
            orientation="h",
            text=texts,
            textposition="inside",
            textangle=0,
            hoverinfo="text",
            customdata=[[group, index] for group in range(len(shares))],
            marker_color=colour,
        )
    uniform = {"minsize": 10, "mode": "hide"}
    return figure.update_layout(
        yaxis={"type": "category", "autorange": "reversed"}, uniformtext=uniform
    )
