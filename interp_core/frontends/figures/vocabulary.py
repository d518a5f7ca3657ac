"""A vocabulary's words, by how common and how divided they are."""

from collections.abc import Sequence

import plotly.graph_objects as go

from interp_core.frontends.figures import style
from interp_core.tasks.dictionary.vocabulary import VocabularyWord

_NAMED = 12  # words; more names would cover one another


def vocabulary_figure(ranked: Sequence[VocabularyWord]) -> go.Figure:
    """Draw a dot for each word, with its place in `ranked` as its `customdata`."""
    names = [style.literal(word.word) for word in ranked]
    figure = style.new_figure(
        480,
        margin_t=10,
        dragmode=False,
        xaxis={"title": "Uses in the corpus", "type": "log", "minorloglabels": "complete"},
        yaxis={"title": "Effective senses"},
    )
    totals = [word.total for word in ranked]
    effective_senses = [word.effective_senses for word in ranked]
    return figure.add_scatter(
        x=totals,
        y=effective_senses,
        customdata=[[place] for place in range(len(ranked))],
        text=names[:_NAMED] + [""] * len(names[_NAMED:]),
        hovertext=names,
        hoverinfo="text",
        textposition="top center",
        cliponaxis=False,
        mode="markers+text",
        marker={"color": style.colour(0), "size": 9, "opacity": 0.75},
    )
