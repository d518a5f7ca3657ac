"""Two readings of the same uses, as two pictures and as two lines over the layers."""

from collections.abc import Collection
from itertools import count

import numpy as np
import plotly.graph_objects as go

from interp_core.foundations.wording import shortened
from interp_core.frontends.figures import style
from interp_core.tasks.wordmap.side_by_side import Side, SideBySide

_LEGEND_LETTERS = 34


def colours_on_the_right(pair: SideBySide) -> dict[int, int]:
    """A sense takes its match's colour, or else one that the left does not use."""
    unused = count(len(pair.left.division.senses))
    senses = (sense.id for sense in pair.right.division.senses)
    return {each: pair.matches[each] if each in pair.matches else next(unused) for each in senses}


def side_figure(pair: SideBySide, side: Side, selected: Collection[int]) -> go.Figure:
    """Draw one side. A use on which the two differ is hollow."""
    colours = colours_on_the_right(pair) if side is pair.right else {}
    differing = set(pair.differing)
    reach = 1.05 * max(np.abs(each.xy).max() for each in (pair.left, pair.right))
    axis = {"visible": False, "range": [-reach, reach]}
    legend = {"y": 0, "yanchor": "top", "itemsizing": "constant"}
    figure = style.new_figure(480, xaxis=axis, yaxis=axis, dragmode="lasso", legend=legend)
    for sense in side.division.senses:
        rows = np.flatnonzero(side.senses == sense.id).tolist()
        index = colours.get(sense.id, sense.id)
        symbols = [style.symbol(index) + ("-open" if row in differing else "") for row in rows]
        chosen = [place for place, row in enumerate(rows) if row in selected]
        hover_texts = [style.hover_text(pair.uses[row]) for row in rows]
        figure.add_scatter(
            x=side.xy[rows, 0],
            y=side.xy[rows, 1],
            mode="markers",
            name=style.literal(shortened(sense.label, _LEGEND_LETTERS)),
            marker={"color": style.colour(index), "symbol": symbols, "size": 7},
            customdata=[[row] for row in rows],
            hovertext=hover_texts,
            hoverinfo="text",
            selectedpoints=chosen if selected else None,
            showlegend=True,
        )
    return figure


def separation_lines(pair: SideBySide) -> go.Figure:
    """A line for each model: how well each of its layers separates its own senses."""
    figure = style.new_figure(260, xaxis={"title": "Layer", "dtick": 1}, yaxis_title="Silhouette")
    maps = {side.word_map.model: side.word_map for side in (pair.left, pair.right)}
    for index, (model, word_map) in enumerate(maps.items()):
        look = {"line_color": style.colour(index), "marker_symbol": index, "showlegend": True}
        figure.add_scatter(y=word_map.separation, name=style.literal(model), **look)
    return figure
