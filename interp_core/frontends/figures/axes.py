"""Words on two named axes, a confusion heat map, and profiles over labels."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from interp_core.foundations.arrays import Array
from interp_core.foundations.supersenses import full_name, plain_name
from interp_core.frontends.figures import style
from interp_core.tasks.scatter.points import Points

_MOST_NAMED_POINTS = 40
_CROWD = 500


@dataclass(frozen=True)
class _Series:
    """The words of one group that share a marker."""

    group: int
    rows: Array
    name: str
    marker: Mapping[str, object]


def _series(
    groups: Sequence[Points], columns: Sequence[int], *, mistakes_only: bool
) -> Iterator[_Series]:
    for number, group in enumerate(groups):
        if group.gold is None:
            size = 8 if len(group.uses) < _CROWD else 4
            marker = {"color": style.colour(2 + number % 3), "symbol": "diamond", "size": size}
            yield _Series(number, np.arange(len(group.uses)), group.title, marker)
            continue
        is_right = group.predicted == group.gold
        for index, column in enumerate(dict.fromkeys(columns)):
            label = plain_name(group.labels[column])
            tint = {"color": style.colour(index)}
            if not mistakes_only:
                right = np.flatnonzero((group.gold == column) & is_right)
                yield _Series(number, right, f"{label}, right ({len(right)})", tint)
            wrong = np.flatnonzero((group.gold == column) & ~is_right)
            cross = {**tint, "symbol": "x-thin-open", "line_width": 2}
            yield _Series(number, wrong, f"{label}, wrong ({len(wrong)})", cross)


def _scatter(
    group: Points, series: _Series, places: Array, selected: Collection[str]
) -> go.Scatter:
    uses = [group.uses[row] for row in series.rows]
    largest = [style.literal(group.labels[best]) for best in group.predicted[series.rows]]
    trace = go.Scatter(
        x=places[:, 0].tolist(),
        y=places[:, 1].tolist(),
        name=style.literal(series.name),
        mode="markers",
        marker={"size": 8, "opacity": 0.85, **series.marker},
        customdata=[[series.group, int(row)] for row in series.rows],
        hovertext=[
            f"{style.hover_text(use)}<br><i>largest: {label}</i>"
            for use, label in zip(uses, largest, strict=True)
        ],
        hoverinfo="text",
    )
    if group.gold is None and len(uses) <= _MOST_NAMED_POINTS:
        # The user's own few words stay in view, whatever is selected.
        words = [style.literal(use.word) for use in uses]
        trace.update(mode="markers+text", text=words, textposition="top center")
        trace.update(unselected_marker_opacity=0.85, unselected_textfont_color=style.GREY)
    if selected:
        trace.update(selectedpoints=[place for place, use in enumerate(uses) if use.id in selected])
    return trace


def pair_figure(
    groups: Sequence[Points],
    x: str,
    y: str,
    *,
    mistakes_only: bool = False,
    height: int = 500,
    selected: Collection[str] = (),
) -> go.Figure:
    """Draw the paper's Figure 2. Each point's `customdata` is its group's index and its own."""
    figure = style.new_figure(
        height,
        dragmode="lasso",
        legend={"y": 0, "yanchor": "bottom", "yref": "container"},  # clear of the toolbar
        xaxis_title=style.literal(full_name(x)),
        yaxis_title=style.literal(full_name(y)),
    )
    columns = [groups[0].labels.index(label) for label in (x, y)]
    drawn = [np.zeros((1, 2))]
    for series in _series(groups, columns, mistakes_only=mistakes_only):
        group = groups[series.group]
        places = group.coordinates[series.rows][:, columns]
        figure.add_trace(_scatter(group, series, places, selected))
        drawn.append(places)
    points = np.concatenate(drawn)
    tie = [float(points.min(0).max()), float(points.max(0).min())]
    line = {"dash": "dot", "color": style.GREY, "width": 1.5}
    return figure.add_scatter(x=tie, y=tie, mode="lines", line=line, name="tie", hoverinfo="skip")


def confusion_figure(counts: Array, labels: Sequence[str]) -> go.Figure:
    """Shares of each gold label's words. A cell's `customdata` is its gold and predicted index."""
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    names = [style.literal(label) for label in labels]
    ticks = {"tickvals": list(range(len(labels))), "ticktext": names, "tickfont_size": 10}
    ticks |= {"showgrid": False, "zeroline": False, "fixedrange": True}
    figure = style.new_figure(
        260 + max(13 * len(labels), 120),
        xaxis={
            **ticks,
            "title": "Largest coordinate",
            "tickangle": -60,
            "range": [-0.5, len(labels) - 0.5],
        },
        yaxis={**ticks, "title": "Gold label", "range": [len(labels) - 0.5, -0.5]},
    )
    marks = np.array([0, 0.05, 0.25, 0.5, 1])
    figure.add_heatmap(
        z=np.sqrt(shares).round(3).tolist(),  # the root keeps rare confusions visible
        colorscale=[[0, "rgba(128,128,128,0.07)"], [0.3, "rgba(86,180,233,0.65)"], [1, "#0060A0"]],
        colorbar={
            "tickvals": np.sqrt(marks),
            "ticktext": [f"{m:.0%}" for m in marks],
            "thickness": 10,
        },
        zmin=0,
        zmax=1,
        xgap=1,
        ygap=1,
        hoverinfo="skip",
    )
    # A heat map's cells cannot be selected, so invisible markers lie over them.
    gold, predicted = (grid.ravel().tolist() for grid in np.indices(counts.shape))
    return figure.add_scatter(
        x=predicted,
        y=gold,
        mode="markers",
        marker={"symbol": "square", "size": max(12, 140 // len(labels)), "color": "rgba(0,0,0,0)"},
        customdata=list(zip(gold, predicted, strict=True)),
        hovertext=[
            f"{names[g]} taken for {names[p]}: {counts[g, p]} of {counts[g].sum()}"
            for g, p in zip(gold, predicted, strict=True)
        ],
        hoverinfo="text",
    )


def profile_figure(
    profiles: Mapping[str, Mapping[str, float]], value_format: str = ".0%"
) -> go.Figure:
    """Bars over labels, for one or more profiles, the largest first."""
    labels = list(dict.fromkeys(label for profile in profiles.values() for label in profile))
    labels.sort(key=lambda label: -sum(profile.get(label, 0) for profile in profiles.values()))
    figure = style.new_figure(
        80 + len(labels) * (8 + 9 * len(profiles)),
        xaxis={"tickformat": value_format, "side": "top"},
        yaxis={"type": "category", "autorange": "reversed", "dtick": 1, "tickfont_size": 11},
        legend={"y": 0, "yanchor": "top"},
    )
    for index, (name, profile) in enumerate(profiles.items()):
        figure.add_bar(
            y=[style.literal(full_name(label)) for label in labels],
            x=[profile.get(label, 0) for label in labels],
            name=name,
            orientation="h",
            marker_color=style.colour(index),
        )
    return figure
