"""Charts of saved evaluation results."""

import numpy as np
import plotly.graph_objects as go

from interp_core.frontends.figures import style
from interp_core.research.evaluation import published
from interp_core.research.evaluation.tables import Result


def _lines(title: str, rows: list[Result], x: str, series: dict[str, str]) -> go.Figure:
    figure = style.new_figure(330, xaxis={"title": title, "type": "category"}, yaxis_title="F1")
    for index, (key, name) in enumerate(series.items()):
        places = {"x": [row[x] for row in rows], "y": [row[key] for row in rows]}
        figure.add_scatter(**places, name=name, line_color=style.colour(index), marker_symbol=index)
    note = {"annotation_text": f"paper: {published.CENTROID_F1}", "annotation_position": "top left"}
    return figure.add_hline(published.CENTROID_F1, line_dash="dot", line_color=style.GREY, **note)


def layers_figure(result: Result) -> go.Figure:
    """Sense F1 at each layer, with and without a probe."""
    return _lines(
        "Layer", result["by_layer"], "layer", {"plain": "plain", "probe": "with a probe (m = 128)"}
    )


def probe_size_figure(result: Result) -> go.Figure:
    """Sense F1 for probes of each size, trained and random."""
    return _lines(
        "Probe size m", result["by_size"], "m", {"trained": "trained", "random": "random"}
    )


def overlap_figure(result: Result) -> go.Figure:
    """The paper's Figure 1: for each p, the axes in order of how well the two bases agree."""
    overlap = result["overlap"]
    labels = list(overlap["by_axis"])
    scores = np.array(list(overlap["by_axis"].values()))
    order = np.argsort(-scores.mean(1))
    figure = style.new_figure(
        420, yaxis_title="Rank-biased overlap", xaxis={"tickangle": -60, "dtick": 1}
    )
    for index, p in enumerate(overlap["p"]):
        places = {"x": [labels[row] for row in order], "y": scores[order, index].tolist()}
        figure.add_scatter(
            **places, name=f"p = {p:g}", line_color=style.colour(index), mode="lines"
        )
    return figure
