"""Colours, safe text and export, shared by all figures."""

import html
import re

import plotly.graph_objects as go

from interp_core.foundations.use import Use

# Okabe and Ito's palette, then some of Paul Tol's: both were made for colour-blind readers.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9"),
    *("#D55E00", "#999933", "#8866CC", "#AA3355", "#44AA99"),
)
GREY = "#949494"
_SYMBOLS = ("circle", "diamond", "square", "triangle-up")
_HOVER_REACH = 140
_HOVER_LINE = re.compile(r"\S.{0,55}(?=\s|$)|\S.{0,34}")


def colour(index: int) -> str:
    """The colour of the group with this number."""
    return PALETTE[index % len(PALETTE)]


def symbol(index: int) -> str:
    """The marker of the group with this number. Changes each time the colours run out."""
    return _SYMBOLS[index // len(PALETTE) % len(_SYMBOLS)]


def literal(text: object) -> str:
    """Escape a text for a figure.

    Plotly renders tags, and in a notebook mathematics too; this keeps text as text.
    """
    return html.escape(str(text), quote=False).replace("$", "&#36;")


def hover_text(use: Use) -> str:
    """The sentence around the word, wrapped, with the word marked."""
    start = max(0, use.start - _HOVER_REACH)
    end = use.end + _HOVER_REACH
    parts = (use.text[start : use.start], use.word, use.text[use.end : end])
    before, word, after = (re.sub(r"[\s\x01\x02]+", " ", part) for part in parts)
    opening = "…" if start > 0 else ""
    closing = "…" if end < len(use.text) else ""
    marked = f"{opening}{before}\x01{word}\x02{after}{closing}"
    lines = "<br>".join(map(literal, _HOVER_LINE.findall(marked)))
    return lines.replace("\x01", "<b><u>").replace("\x02", "</u></b>")


def new_figure(height: int, **layout: object) -> go.Figure:
    """An empty figure in the house style."""
    figure = go.Figure(layout={"template": "plotly_white", "height": height})
    legend = {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "title": None}
    figure.update_layout(
        margin={"l": 10, "r": 10, "t": 30, "b": 10}, legend=legend, hoverlabel_align="left"
    )
    return figure.update_layout(**layout)


def standalone_html(figure: go.Figure) -> str:
    """One file that works offline."""
    config = {"displaylogo": False, "toImageButtonOptions": {"format": "svg"}}
    return str(figure.to_html(include_plotlyjs=True, auto_play=False, config=config))
