"""Counts by sense, as a line for each sense."""

from collections.abc import Sequence

import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from interp_core.frontends.figures import style
from interp_core.senses.counts import SenseCount

SHARE = "Share"
MEASURES = (SHARE, "Per million words")
_FEWEST_FOR_A_SHARE = 5  # uses in a group; the share of fewer would be drawn as if it meant much
_BAND_OPACITY = 0.14
_MOST_TICKS = 8  # years, that each get their own
_LONGEST_NAME = 30  # characters


def _figures(row: SenseCount, measure: str) -> tuple[float, float, float]:
    if measure == SHARE:
        return row.share or 0, row.low or 0, row.high or 0
    return row.per_million, row.per_million_low, row.per_million_high


def _described(row: SenseCount) -> str:
    counted = f"{row.count:,} of {row.total:,} uses, {row.per_million:,.1f} per million"
    place = style.literal(f"{row.sense}, {row.group}")
    return f"<b>{place}</b><br>{row.share_in_words or ''}<br>{counted}"


def counts_figure(rows: Sequence[SenseCount], measure: str, *, is_ordered: bool) -> go.Figure:
    """Draw a dot for each sense in each group. Where the groups have an order, lines join them."""
    senses = list(dict.fromkeys(row.sense for row in rows))
    groups = list(dict.fromkeys(row.group for row in rows))
    are_years = is_ordered and all(map(str.isdecimal, groups))
    xaxis = {"type": "linear" if are_years else "category", "automargin": True}
    yaxis = {"tickformat": ".0%" if measure == SHARE else ",", "rangemode": "tozero"}
    figure = style.new_figure(
        300 + 10 * len(senses),
        showlegend=True,
        scattermode="overlay" if is_ordered else "group",
        xaxis=xaxis,
        yaxis=yaxis,
    )
    if are_years:
        is_short = abs(int(groups[-1]) - int(groups[0])) < _MOST_TICKS
        figure.update_xaxes(tickformat="d", dtick=1 if is_short else None)
    fewest = _FEWEST_FOR_A_SHARE if measure == SHARE else 0
    for index, sense in enumerate(senses):
        own = {n: row for n, row in enumerate(rows) if row.sense == sense and row.total >= fewest}
        if not own:
            continue
        places = [int(row.group) if are_years else style.literal(row.group) for row in own.values()]
        values, lows, highs = zip(*(_figures(row, measure) for row in own.values()), strict=True)
        colour = style.colour(index)
        if is_ordered:
            fill = "rgba({}, {}, {}, {})".format(*hex_to_rgb(colour), _BAND_OPACITY)
            band = {"x": [*places, *places[::-1]], "y": [*lows, *highs[::-1]], "fill": "toself"}
            look = {"mode": "none", "fillcolor": fill, "hoverinfo": "skip", "showlegend": False}
            figure.add_scatter(**band, **look, legendgroup=str(index))
        whiskers = {
            "array": [high - value for value, high in zip(values, highs, strict=True)],
            "arrayminus": [value - low for value, low in zip(values, lows, strict=True)],
            "visible": not is_ordered,
        }
        figure.add_scatter(
            x=places,
            y=values,
            name=style.literal(sense[:_LONGEST_NAME]),
            legendgroup=str(index),
            mode="lines+markers" if is_ordered else "markers",
            marker={"color": colour, "size": 8, "symbol": index % 5},
            error_y=whiskers,
            hovertext=list(map(_described, own.values())),
            hoverinfo="text",
            customdata=[[number] for number in own],
        )
    return figure
