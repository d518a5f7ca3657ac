"""All about one annotated word."""

import html
from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from interp_core.corpora.library import list_corpora
from interp_core.foundations.passages import targets_of
from interp_core.foundations.supersenses import full_name
from interp_core.foundations.use import Use
from interp_core.frontends.figures.axes import profile_figure
from interp_core.frontends.ui.annotate.correcting import CorrectedText, show_correction_box
from interp_core.frontends.ui.annotate.labelled_text import NO_LABEL, label_colour
from interp_core.frontends.ui.corpus_controls import sense_model_for
from interp_core.frontends.ui.server import NO_TOOLS, workspace
from interp_core.frontends.ui.text import sentence_list
from interp_core.labelling.annotation import Annotation, Word
from interp_core.labelling.annotator import Annotator
from interp_core.labelling.labeller import Labeller
from interp_core.senses.model import SenseModel
from interp_core.tasks.annotate.defining import sense_of_word
from interp_core.tasks.annotate.similar import similar_examples
from interp_core.text.resources import ENGLISH
from interp_core.wordnet.dictionary import find_wordnet


def summary_html(annotation: Annotation, word: Word, labeller: Labeller, model: SenseModel) -> str:
    """Say what a word's labels and its definition are."""
    number_format = ".0%" if labeller.gives_probabilities else ".3g"
    lines = [
        f'{html.escape(full_name(label))} <span class="sa-faint">{score:{number_format}}</span>'
        for label, score in word.top
    ] or ["Read as a function word or punctuation."]
    if word.corrected:
        own = f"<b>{html.escape(full_name(word.label or NO_LABEL))} ✎</b> your label"
        lines = [own, *(f'<span class="sa-faint">The model: {line}</span>' for line in lines[:1])]
    if sense := sense_of_word(word, annotation.text, model):
        source = html.escape(", ".join(filter(None, [sense.wordnet_key, sense.credit])))
        lines.append(
            f'<i>{html.escape(sense.definition)}</i> <span class="sa-faint">{source}</span>'
        )
    elif word.label and model.reference and not word.corrected:
        lines.append(
            f'<span class="sa-faint">No sense of {html.escape(model.reference.name)} fits.</span>'
        )
    tint = label_colour(word.label or "", annotation.labels)
    return (
        f'<article class="sa-card" style="--tint: {tint}">'
        f'<header><b dir="auto">{html.escape(word.text)}</b>'
        f'<span class="sa-faint">{html.escape(word.lang or "")}</span></header>'
        f"{''.join(f'<p>{line}</p>' for line in lines)}</article>"
    )


def show_word(text: CorrectedText, word: Word, annotator: Annotator) -> None:
    """Show a word's labels and gloss, the way to correct it, and examples that are like it."""
    annotation = text.annotation
    labeller = annotator.labeller
    axes = annotator.request.labels.axes
    assert axes
    model = sense_model_for(annotator.request.model, word.lang or ENGLISH)
    model = replace(model, model=annotator.request.model)  # that runtime is loaded already
    if annotator.request.labels.dictionary is None:
        model = replace(model, labels=annotator.request.labels, dictionary=None)
    st.html(summary_html(annotation, word, labeller, model))
    show_correction_box(text, word, axes)
    wordnet = find_wordnet()
    examples = similar_examples(word, labeller.space, wordnet) if labeller.space and wordnet else []
    if examples:
        labels = (target.labels[0] for target in targets_of(examples))
        uses = (Use(*example.place) for example in examples)
        st.html("<b>Similar labelled examples</b>" + sentence_list(uses, labels))
    if word.coordinates is not None:
        with st.expander(f"All {len(annotation.labels)} coordinates"):
            values = dict(zip(annotation.labels, word.coordinates.tolist(), strict=True))
            st.plotly_chart(profile_figure({"coordinate": values}, ".2~g"), config=NO_TOOLS)
    corpus = next((c for c in list_corpora(workspace()) if c.lang == word.lang), None)
    if corpus:
        st.link_button(
            "Open its word map", f"./?{urlencode({'word': word.text, 'corpus': corpus.name})}"
        )
    elif word.label:
        st.caption("For its word map, add a corpus in its language on the Corpora page.")
