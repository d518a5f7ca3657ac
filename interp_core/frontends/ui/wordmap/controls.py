"""The word map's search box and folded-away options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Unpack, cast

import streamlit as st

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.library import find_starter_so_far, list_corpora, open_corpus
from interp_core.corpora.query import Drawing
from interp_core.corpora.uses import Tally
from interp_core.foundations import limits
from interp_core.foundations.assets import Asset
from interp_core.frontends.resolve import forms_left_out
from interp_core.frontends.ui import needs
from interp_core.frontends.ui.corpus_controls import corpus_names, narrow_uses, sense_model_for
from interp_core.frontends.ui.looks import Look
from interp_core.frontends.ui.model_controls import (
    AUTOMATIC,
    another_model,
    choose_care,
    choose_model,
)
from interp_core.frontends.ui.server import is_shared, workspace
from interp_core.frontends.ui.text import inert
from interp_core.frontends.ui.wordmap.view import MapAddress
from interp_core.labelling.axes import AXES, BUILT_IN, load_axes
from interp_core.labelling.catalogue import Catalogue
from interp_core.mathematics.projection import Projection
from interp_core.senses.finding import DETAILS
from interp_core.tasks.wordmap.explore import colourings, labels_in
from interp_core.tasks.wordmap.request import MapRequest, Space
from interp_core.tasks.wordmap.word_map import WordMap

_EXAMPLES = ("bank", "class", "spring", "buy, purchase")
_DETAILS = dict(zip(("coarsest", "coarser", "auto", "finer", "finest"), DETAILS, strict=True))
_FORMS_SHOWN = 30
_MOST_SEED = 10**6
_PROJECTIONS = {"UMAP": "umap", "UMAP by umap-learn (slow to start)": "umap-learn", "PCA": "pca"}
_SPACES = {
    "layers": "the model’s layers",
    "branch": "its layers, then the sense branch",
    "probe": "its layers, through the semantic probe",
}


@dataclass(frozen=True, kw_only=True)
class MapOptions:
    """What the Options menu says. Corpora and the model are still names."""

    corpora: list[str]
    drawing: Drawing
    model: str
    space: Space
    projection: Projection
    exact: bool

    def request(self, typed: str) -> MapRequest:
        """Look the names up. It stops the page while anything is still being fetched."""
        also = [needs.FIRST_PART] if STARTER in self.corpora else []
        if self.model == AUTOMATIC:
            model = needs.require_usual_model(_listed(self.corpora), *also)
        else:
            model = needs.require_model(self.model, *also)
        corpora = tuple(_snapshot(name, typed) for name in self.corpora)
        senses = sense_model_for(model, corpora[0].lang, exact=self.exact)
        query = senses.query(typed, corpora, self.drawing)
        return MapRequest(query, senses, self.space, self.projection)


def _listed(names: Sequence[str]) -> list[Corpus]:
    return [corpus for corpus in list_corpora(workspace()) if corpus.name in names]


def _snapshot(name: str, typed: str) -> Corpus:
    """A growing corpus stays as it was for this word, until the user asks for a refresh."""
    if name == STARTER and (starter := find_starter_so_far()):
        return starter
    corpus = open_corpus(name, workspace())
    pinned: dict[tuple[str, str], Corpus] = st.session_state.setdefault("snapshots", {})
    if corpus.growth:
        pinned.setdefault((corpus.id, typed), corpus)
    return pinned.get((corpus.id, typed), corpus)


def _drawing(address: MapAddress, corpora: list[Corpus]) -> Drawing:
    columns: dict[str, list[str]] = {"source": []}
    for corpus in corpora:
        for column, values in corpus.columns.items():
            columns[column] = sorted({*columns.get(column, ()), *values})
    column = address.select("Compare and sample evenly by", "by", list(columns))
    only = address.several("Only these", "only", columns[column], placeholder="all")
    narrowing = narrow_uses(address, corpora)
    most = limits.MAX_SHARED_USES if is_shared() else limits.MAX_USES
    with st.container(horizontal=True, wrap=False):
        limit = address.number("Most uses", "limit", 10, most, step=100)
        seed = address.number("Seed", "seed", 0, _MOST_SEED, step=1)
    inflections = address.toggle("All inflections", "forms")
    without = forms_left_out(address.several("Forms left out", "without", [], placeholder="none"))
    also = address.several("Forms added", "also", [], placeholder="none")
    return Drawing(
        limit=limit,
        inflections=inflections,
        balance_by=column,
        only=only,
        without=without,
        also=also,
        seed=seed,
        pos=narrowing.pos,
        where=narrowing.where,
    )


def _projection(address: MapAddress) -> Projection:
    method: Any = _PROJECTIONS[address.select("Projection", "projection", list(_PROJECTIONS))]
    is_pca = method == "pca"
    neighbours = address.slider("Neighbours", "neighbours", 5, 100, step=1, disabled=is_pca)
    spacing = address.slider("Minimum distance", "spacing", 0.0, 1.0, step=0.05, disabled=is_pca)
    return Projection(method, neighbours, spacing)


def map_options(address: MapAddress) -> MapOptions:
    """Show the Options menu: which uses on the left, and how to read them on the right."""
    left, right = st.columns(2, gap="medium")
    with left:
        names = corpus_names()
        first = address.select("Corpus", "corpus", names)
        second = address.select_or_not("Compare with", "versus", names, blank="none")
        corpora = list(dict.fromkeys([first, second or first]))
        drawing = _drawing(address, _listed(corpora))
    with right:
        model = choose_model(address, "Model", "model")
        if model == AUTOMATIC:
            choose_care()
        another_model(address, "model")
        space = address.select("Picture", "space", list(_SPACES), shown=_SPACES.__getitem__)
        projection = _projection(address)
        hint = "Whole sentences at full precision: about half as fast."
        exact = address.toggle("Exact (float32)", "exact", help=hint)
    return MapOptions(
        corpora=corpora,
        drawing=drawing,
        model=model,
        space=cast(Space, space),
        projection=projection,
        exact=exact,
    )


def word_pills(
    address: MapAddress, title: str, words: Sequence[str], key: str, **look: Unpack[Look]
) -> None:
    """Show words that can be mapped with one click."""
    address.shortcuts(title, key, {word: {"word": word} for word in words}, **look)


def word_box(address: MapAddress) -> str:
    """Show the search box with its examples, and give what is typed there."""
    typed = address.text(
        "Word",
        "word",
        width=290,
        placeholder="a word, a phrase, or two, with a comma",
        icon=":material/search:",
        label_visibility="collapsed",
    )
    word_pills(address, "Examples", _EXAMPLES, "example", label_visibility="collapsed")
    return typed


@dataclass(frozen=True)
class Colouring:
    """What the "Colour and detail" menu says."""

    attribute: str
    own_axes: Asset | None
    detail: int

    def own_labels(self, word_map: WordMap) -> dict[str, list[str]]:
        """The attribute's values, if it is the user's own axes."""
        if self.own_axes is None:
            return {}
        return {self.attribute: labels_in(word_map, load_axes(self.own_axes))}


def colour_and_detail(
    address: MapAddress, request: MapRequest, *, has_own_senses: bool
) -> Colouring:
    """Show the "Colour and detail" menu."""
    fitting = Catalogue(workspace()).of_kind(AXES, request.senses.model.id)
    own = {f"axes: {asset.name}": asset for asset in fitting if asset.name not in BUILT_IN}
    attribute = address.select("Colour by", "colour", [*colourings(request.query), *own])
    detail = 0
    if has_own_senses:
        st.caption("Your own senses are shown. Merge or split them under Edit.")
    else:
        detail = _DETAILS[address.scale("Senses", "detail", list(_DETAILS))]
    return Colouring(attribute, own.get(attribute), detail)


def _with_form(address: MapAddress, form: str) -> dict[str, tuple[str, ...]]:
    view = address.view
    if form in view.without:
        return {"without": tuple(each for each in view.without if each != form)}
    return {"also": (*view.also, form)}


def forms(address: MapAddress, tally: Tally) -> None:
    """Show which forms were matched, and which were left out, each with a way to change that."""
    if len(tally.forms) > 1:
        views = {
            f"{form} {count:,} ✕": {"without": (*address.view.without, form)}
            for form, count in list(tally.forms.items())[:_FORMS_SHOWN]
        }
        address.shortcuts("Forms matched. Click one to leave it out.", "dropped", views)
    if unsought := [form for form in tally.left_out if form not in tally.forms]:
        views = {
            f"{form} {tally.left_out[form]:,} +": _with_form(address, form)
            for form in unsought[:_FORMS_SHOWN]
        }
        address.shortcuts("Forms left out. Click one to take it in.", "added", views)
    if shared := [f"{form} {n:,}" for form, n in tally.left_out.items() if form in tally.forms]:
        st.caption(inert(f"Read as another word, and left out: {', '.join(shared)}."))
    if tally.misses_inflections:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Other forms of this word have many more uses.", width="content")
            address.button("Include all inflections", {"forms": True})
