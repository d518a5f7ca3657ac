"""The word map's figure."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use
from interp_core.foundations.wording import shortened
from interp_core.frontends.figures import style
from interp_core.frontends.figures.label_placement import LARGE, place_labels
from interp_core.senses.division import OTHER_USES, Division
from interp_core.senses.inventory import SET_ASIDE
from interp_core.tasks.wordmap.explore import GLOSSED, POSITION, SENSE, UNKNOWN, glossed
from interp_core.tasks.wordmap.own_sentence import Landing
from interp_core.tasks.wordmap.word_map import WordMap

_MOST_CATEGORIES = 20
_MOST_SVG_POINTS = 2500  # above this, only WebGL is quick enough
_MARGIN = 0.05
_TOOLBAR_PIXELS = 28  # a point under the toolbar could not be reached
_MOST_STRETCH = 1.6  # of one axis against the other
_LEGEND_LETTERS = 48
_OTHER = "other"


def as_seen(spec: dict[str, Any], layer: int, selected: Sequence[int], zoom: str) -> dict[str, Any]:
    """Put a figure at a layer, with a selection, and zoomed to "left,right,bottom,top"."""
    frame = spec["frames"][layer]
    chosen = set(selected)
    data = [trace | places for trace, places in zip(spec["data"], frame["data"], strict=True)]
    if chosen:
        for trace in data:
            rows = trace["customdata"]
            trace["selectedpoints"] = [place for place, row in enumerate(rows) if row in chosen]
    layout = spec["layout"] | frame["layout"]
    edges = [float(edge) for edge in re.findall(r"-?\d+\.?\d*", zoom)]
    if len(edges) == 4:
        layout["xaxis"] = {"visible": False, "range": edges[:2]}
        layout["yaxis"] = {"visible": False, "range": edges[2:]}
    return spec | {"data": data, "layout": layout}


def with_slider(spec: dict[str, Any], word_map: WordMap, layer: int) -> go.Figure:
    """Make a figure that stands alone, with Plotly's own slider over the layers."""
    glide = {
        "frame": {"duration": 700, "redraw": False},
        "transition": {"duration": 500},
        "mode": "immediate",
    }
    steps = [
        {"label": title.removeprefix("Layer "), "method": "animate", "args": [[str(n)], glide]}
        for n, title in enumerate(spec["titles"])
    ]
    play = {"label": "▶", "method": "animate", "args": [[str(n) for n in word_map.layers], glide]}
    return go.Figure(spec["data"], spec["layout"], spec["frames"]).update_layout(
        template="plotly_white",
        height=640,
        title=style.literal(f"“{word_map.word}” in {word_map.model}"),
        margin_t=50,
        sliders=[
            {
                "steps": steps,
                "active": word_map.layers[layer],
                "x": 0.07,
                "len": 0.9,
                "currentvalue_prefix": "Layer ",
            }
        ],
        updatemenus=[{"type": "buttons", "buttons": [play], "x": 0.05, "y": -0.08}],
    )


def _groups(values: Sequence[Any], order: Sequence[str] = ()) -> dict[str, list[int]]:
    counts = Counter(value for value in values if value is not None)
    kept = order or [value for value, _ in counts.most_common(_MOST_CATEGORIES)]
    groups: dict[str, list[int]] = {name: [] for name in (*kept, _OTHER, UNKNOWN)}
    for row, value in enumerate(values):
        name = value if value in groups else _OTHER
        groups[UNKNOWN if value is None else name].append(row)
    return {name: rows for name, rows in groups.items() if rows}


def _fill_unit_square(xy: Array) -> Array:
    span = np.maximum(np.ptp(xy, axis=0), 1e-6)
    span = np.maximum(span, span.max(-1, keepdims=True) / _MOST_STRETCH)
    middle = (xy.min(0) + xy.max(0)) / 2
    return np.asarray(0.5 + (xy - middle) / span * (1 - 2 * _MARGIN), float).round(4)


def _trace(
    uses: Sequence[Use], name: str, rows: list[int], marker: Mapping[str, Any], *, listed: bool
) -> dict[str, Any]:
    size = 9
    if len(uses) >= 150:
        size = 7 if len(uses) < 1500 else 4
    return {
        "type": "scatter" if len(uses) <= _MOST_SVG_POINTS else "scattergl",
        "mode": "markers",
        "name": style.literal(shortened(name, _LEGEND_LETTERS)),
        "showlegend": listed,
        "customdata": rows,
        "hovertext": [style.hover_text(uses[row]) for row in rows],
        "hoverinfo": "text",
        "marker": {"size": size, "opacity": 0.85, **marker},
    }


def _dots(
    word_map: WordMap, division: Division, colour: str, values: Sequence[Any]
) -> list[dict[str, Any]]:
    """A trace for each group of one colour."""
    uses = word_map.uses
    if colour == POSITION:
        bar = {"thickness": 10, "len": 0.6, "title": {"text": "word no."}}
        scale = {"colorscale": "Viridis", "cmin": 1, "cmax": float(np.percentile(values, 92))}
        marker = {"color": list(values), "colorbar": bar, **scale}
        return [_trace(uses, colour, list(range(len(uses))), marker, listed=False)]
    if colour in GLOSSED:
        values = glossed(word_map, values)
    is_by_sense = colour == SENSE
    order = [*(sense.label for sense in division.senses), SET_ASIDE] if is_by_sense else []
    traces = []
    for index, (name, rows) in enumerate(_groups(values, order).items()):
        is_blank = name == (SET_ASIDE if is_by_sense else UNKNOWN)
        is_grey = is_blank or (name == _OTHER and not is_by_sense)
        hollow = [is_by_sense and division.between[row] >= 0 for row in rows]
        symbols = [style.symbol(index) + ("-open" if each else "") for each in hollow]
        marker = {
            "color": style.GREY if is_grey else style.colour(index),
            "symbol": symbols,
            "opacity": 0.35 if is_blank else 0.85,
        }
        traces.append(_trace(uses, name, rows, marker, listed=not is_by_sense))
    return traces


def _stars(word_map: WordMap, landings: Sequence[Landing]) -> dict[str, Any]:
    uses = [*word_map.uses, *(landing.use for landing in landings)]
    rows = list(range(len(word_map.uses), len(uses)))
    outline = {"width": 1.5, "color": "#000"}
    marker = {"symbol": "star", "size": 22, "color": "#F0E442", "opacity": 1, "line": outline}
    trace = _trace(uses, "your sentence", rows, marker, listed=False)
    if len(rows) > 1:
        numbers = [f"<b>{number + 1}</b>" for number in range(len(rows))]
        trace |= {"mode": "markers+text", "text": numbers, "textposition": "top right"}
    return trace


def _small_labels(word_map: WordMap, division: Division) -> dict[str, list[int]]:
    labels = {}
    for sense in division.senses:
        rows = division.rows_of(sense.id)
        for pattern in sense.patterns:
            labels[pattern.label] = [row for row in rows if division.patterns[row] == pattern.id]
    labels.pop(OTHER_USES, None)
    return labels | word_map.phrases


def map_spec(
    word_map: WordMap,
    colour: str,
    values: Sequence[Any],
    detail: int,
    layer: int,
    landings: Sequence[Landing] = (),
) -> dict[str, Any]:
    """Make the figure as plain data, which is many times quicker than with Plotly's objects."""
    division = word_map.division(detail)
    traces = _dots(word_map, division, colour, values)
    if landings:
        traces.append(_stars(word_map, landings))
    xy = _fill_unit_square(np.concatenate([word_map.xy, *(each.xy[None] for each in landings)]))
    senses = {sense.label: division.rows_of(sense.id) for sense in division.senses}
    small_labels = _small_labels(word_map, division)

    frames: list[dict[str, Any]] = []
    for number in word_map.layers:
        places = []
        for trace in traces:
            x, y = xy[trace["customdata"], number].T.tolist()
            places.append({"type": trace["type"], "x": x, "y": y})
        labels = _annotations(xy[:, number], senses, small_labels)
        frames.append({"name": str(number), "data": places, "layout": {"annotations": labels}})
    axis = {"visible": False, "range": [0, 1]}
    layout = {
        "xaxis": axis,
        "yaxis": axis,
        "dragmode": "lasso",
        "hovermode": "closest",
        "margin": {"l": 0, "r": 0, "t": _TOOLBAR_PIXELS, "b": 0},
        "hoverlabel": {"align": "left"},
        "legend": {"itemsizing": "constant", "orientation": "h", "x": 0, "y": 0, "yanchor": "top"},
    }
    titles = [word_map.layer_name(number) for number in word_map.layers]
    spec = {"data": traces, "layout": layout, "frames": frames, "titles": titles}
    return as_seen(spec, layer, (), "")


def _annotations(
    points: Array, senses: Mapping[str, Sequence[int]], phrases: Mapping[str, Sequence[int]]
) -> list[dict[str, Any]]:
    return [
        {
            "x": round(float(label.xy[0]), 4),
            "y": round(float(label.xy[1]), 4),
            "text": style.literal(label.text),
            "showarrow": False,
            "font": {"size": label.size, "weight": 700 if label.size == LARGE else 400},
            "bgcolor": "rgba(255,255,255,0.72)",
        }
        for label in place_labels(points, senses, phrases)
    ]
