"""What to compare."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.query import Drawing
from interp_core.foundations import limits
from interp_core.frontends.figures.counts import SHARE
from interp_core.frontends.ui import needs
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.corpus_controls import (
    cached_groups,
    columns_to_divide_by,
    corpus_names,
    sense_model_for,
    whole_corpus,
)
from interp_core.frontends.ui.model_controls import choose_care
from interp_core.frontends.ui.server import is_shared
from interp_core.frontends.ui.word_lists import typed_words
from interp_core.tasks.compare.request import DEFAULT_USES, FEWEST_USES, CompareRequest

_MOST_USES = 300
_OPENED = ("word", "group", "sense", "counted", "dot")


@dataclass(frozen=True)
class CompareView(View):
    """What the address holds."""

    corpus: str = STARTER
    by: str = ""
    """A column, or "corpus: NAME"."""
    periods: str = ""
    only: tuple[str, ...] = ()
    words: str = ""
    frequent: bool = False
    limit: int = DEFAULT_USES
    forms: bool = False
    saved: bool = True
    word: str = ""
    group: str = ""
    sense: str = ""
    counted: bool = False
    measure: str = SHARE
    dot: int = -1

    CLEARS = {  # noqa: RUF012
        "corpus": ("by", "periods", "only", "frequent", *_OPENED),
        "by": ("periods", "only", *_OPENED[1:]),
        **dict.fromkeys(("periods", "only", "limit", "forms", "saved", "word"), _OPENED[1:]),
        "words": ("frequent", *_OPENED),
    }


def _ways_to_divide(corpus: Corpus) -> list[str]:
    return columns_to_divide_by(corpus) + [
        f"corpus: {name}" for name in corpus_names() if name != corpus.name
    ]


def choose_words(address: Address[CompareView]) -> list[str]:
    """Show the box for the words."""
    most = limits.MAX_SHARED_COMPARED_WORDS if is_shared() else limits.MAX_COMPARED_WORDS
    return typed_words(address, "such as: plane, mouse, gay, colour/color", most)


def choose_groups(address: Address[CompareView]) -> Callable[[], CompareRequest]:
    """Show the controls for the groups, and give a function that makes the request.

    The request is made later, since that may stop the page while a model is fetched.
    """
    corpus = whole_corpus(address.select("Corpus", "corpus", corpus_names(), width=190))
    offered = _ways_to_divide(corpus) or ["source"]
    by = address.select("Divide by, or set against", "by", offered, width=210)
    column = by if by in corpus.columns else None
    with st.popover("Options"), st.container(width=340):
        hint = "how many, or where they start: 1900, 1980"
        periods = column and address.text("Periods", "periods", most=200, placeholder=hint)
        only: tuple[str, ...] = ()
        if column and not periods:
            title = "Only these values, in this order"
            only = address.several(title, "only", corpus.columns[column], placeholder="all")
        title = "Most uses from each group"
        limit = address.number(title, "limit", FEWEST_USES, _MOST_USES, step=50)
        inflections = address.toggle("All inflections", "forms")
        address.toggle("Your saved senses", "saved", help="For the words that you have edited.")
        choose_care()

    def request() -> CompareRequest:
        corpora = (corpus,) if column else (corpus, whole_corpus(by.removeprefix("corpus: ")))
        groups = cached_groups(corpora, column, periods, only)
        model = needs.require_usual_model(corpora)
        drawing = Drawing(limit=limit, inflections=inflections)
        return CompareRequest(groups, sense_model_for(model, corpus.lang), drawing)

    return request
