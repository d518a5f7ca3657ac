"""A label along the length of a text."""

from collections.abc import Iterable

import numpy as np
import plotly.graph_objects as go

from interp_core.frontends.figures import style


def along_figure(shares: Iterable[float]) -> go.Figure:
    """A bar for each stretch of a text, from its start to its end."""
    rates = [round(1000 * float(share), 1) for share in shares]
    places = (np.arange(len(rates)) + 0.5) / len(rates)
    figure = style.new_figure(
        130,
        margin_t=0,
        bargap=0.1,
        xaxis={
            "tickvals": [0.02, 0.5, 0.98],
            "ticktext": ["start", "middle", "end"],
            "fixedrange": True,
        },
        yaxis={"title": "Per 1,000", "fixedrange": True},
    )
    return figure.add_bar(x=places.tolist(), y=rates, marker_color=style.colour(0), hoverinfo="y")
