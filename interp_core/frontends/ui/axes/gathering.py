"""Gather the words that the Axes page plots, queueing any that need encoding."""

from dataclasses import replace

import streamlit as st

from interp_core.corpora.groups import Group
from interp_core.corpora.library import list_corpora
from interp_core.corpora.query import Drawing
from interp_core.foundations.downloads.nltk_data import fetch_data_sets
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.storage import digest
from interp_core.frontends.ui import axes_controls, needs, waiting
from interp_core.frontends.ui.address import NO_CHOICE
from interp_core.frontends.ui.axes.view import BALANCED, CONFUSION, RUNNING, AxesAddress, AxesView
from interp_core.frontends.ui.axes_controls import ChosenAxes
from interp_core.frontends.ui.corpus_controls import corpus_names, sense_model_for, whole_corpus
from interp_core.frontends.ui.drafted import drafted_text
from interp_core.frontends.ui.server import show_error, workspace
from interp_core.frontends.ui.text import inert
from interp_core.labelling.axes import Axes, load_axes
from interp_core.tasks.profile.reading import Reading
from interp_core.tasks.profile.store import Labelled, list_labelled
from interp_core.tasks.scatter import sample
from interp_core.tasks.scatter.points import Points
from interp_core.wordnet.dictionary import fetch_wordnet

_USES = 150
_OWN_TEXT_BOX = "text on the axes"
_LONGEST_TEXT = 2000
_MOST_OF_A_CORPUS = 3000


def _labelled_corpora(choice: ChosenAxes) -> dict[str, Labelled]:
    """Those that were labelled with these axes, by id."""
    found = list_labelled(workspace())
    return {each.id: each for each in found if each.was_made_with(choice.asset)}


def choose_words(address: AxesAddress, choice: ChosenAxes) -> AxesView:
    """Show the "Words to plot" menu, and give the view with the user's own text in it."""
    address.toggle("The labelled sample", "sample")
    address.select("taken from", "words", [RUNNING, BALANCED])
    address.text("The uses of a word", "uses", placeholder="such as chicken")
    address.select("from the corpus", "corpus", corpus_names())
    text = drafted_text(
        address, "Your own text", "text", _OWN_TEXT_BOX, most=_LONGEST_TEXT, area=True
    )
    titles = {NO_CHOICE: "(none)"}
    titles |= {id: each.title for id, each in _labelled_corpora(choice).items()}
    title = "A corpus labelled on Profile"
    address.select(title, "labelled", list(titles), shown=titles.__getitem__)
    return replace(address.view, text=text)


def _sample(choice: ChosenAxes, axes: Axes, kind: str, slot: str) -> Points | None:
    if "held_out_examples" in axes.info:
        return Points.of_own_examples(axes)
    if kind == RUNNING:
        needs.require(needs.SEMCOR)
        words = sample.running_text(fetch_data_sets(["semcor"])["semcor"])
    else:
        needs.require(needs.WORDNET)
        words = sample.labelled_sample(fetch_wordnet())
    coordinates = sample.stored_coordinates(
        words, axes, choice.catalogue.of_kind("sample", axes.model)
    )
    if coordinates is None:
        model = needs.require_model(choice.model)
        key = sample.sample_key(words, axes)
        job = waiting.job_for(
            slot, key, lambda own: sample.compute_coordinates(words, axes, model, own.report)
        )
        coordinates = waiting.outcome(slot, job)
    return None if coordinates is None else Points.of_sample(kind, words, axes, coordinates)


def _uses(choice: ChosenAxes, axes: Axes, wanted: AxesView, slot: str) -> Points | None:
    model = needs.require_model(choice.model)
    try:
        corpora = (whole_corpus(wanted.corpus),)
        senses = sense_model_for(model, corpora[0].lang).without_branch()
        query = senses.query(wanted.uses, corpora, Drawing(limit=_USES))
        uses = query.draw_uses()
    except SenseAtlasError as error:
        if slot == "uses":  # once, however many plots are drawn
            show_error(error)
        return None
    key = digest("axes", query.key, senses.reader.key)
    job = waiting.job_for("uses", key, lambda own: senses.reader.encode(uses, own.report))
    encoded = waiting.outcome(slot, job)
    return None if encoded is None else Points.of_uses(wanted.uses, uses, encoded.vectors, axes)


def _corpus(choice: ChosenAxes, id: str) -> Points | None:
    labelled = _labelled_corpora(choice).get(id)
    corpora = {corpus.id: corpus for corpus in list_corpora(workspace())}
    corpus = corpora.get(labelled.corpus_id) if labelled else None
    if labelled is None or corpus is None:
        st.caption(
            inert(
                f"That corpus is not labelled with {choice.asset.name}, or is not in your corpora."
            )
        )
        return None
    uses, coordinates = Reading(labelled, corpus, [Group("", corpus)]).points()
    step = len(uses) // _MOST_OF_A_CORPUS + 1
    title = f"a sample of {labelled.title}"
    return Points(title, labelled.labels, uses[::step], coordinates[::step])


def gather(choice: ChosenAxes, wanted: AxesView, panel: str = "") -> list[Points]:
    """Collect each chosen group of words.

    The labelled words come first. Those that are still being encoded are left out.
    """
    axes = load_axes(choice.asset)
    groups = []
    if wanted.sample or wanted.view == CONFUSION:
        groups.append(_sample(choice, axes, wanted.words, f"sample{panel}"))
    if wanted.labelled:
        groups.append(_corpus(choice, wanted.labelled))
    if wanted.uses.strip():
        groups.append(_uses(choice, axes, wanted, f"uses{panel}"))
    if wanted.text.strip():
        passage = Passage(wanted.text)
        annotation = axes_controls.annotate(f"axes-text{panel}", choice.annotator(), passage)
        groups.append(Points.of_annotation(annotation) if annotation else None)
        if annotation and not (annotation.labelled_words or panel):
            st.info(
                "Your text has no content words, so none of it is plotted. Add a noun or a verb."
            )
    return [group for group in groups if group and len(group.uses)]
