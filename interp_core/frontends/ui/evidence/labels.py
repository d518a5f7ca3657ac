"""How often the labels of Annotate and Profile are right."""

import numpy as np
import streamlit as st

from interp_core.frontends.figures.axes import confusion_figure
from interp_core.frontends.ui.evidence.choosing import Results, made_by, show_table
from interp_core.frontends.ui.server import NO_TOOLS
from interp_core.frontends.ui.text import inert
from interp_core.labelling.axes import CALIBRATED
from interp_core.research.evaluation import published, tables
from interp_core.research.evaluation.tables import Result

_TERMS = {
    "Top-1, Top-3": "how often the right label is the first, or among the first three, in percent.",
    "Raw text": "the program finds the words and their dictionary forms itself, as on your text.",
    "Given lemma and part of speech": "the test tells it those, as published systems are told.",
    "Coordinates alone": "no dictionary is used, as in the paper.",
    "Strict": "for a word such as “food”, only WordNet’s noun.Tops counts, and not noun.food.",
    "Calibration error": "how far stated confidence lies from accuracy; 0 is perfect.",
    "WordNet key F1": "how often a word’s exact WordNet sense is right. It says nothing of a "
    "word map’s senses, which have the first tab.",
    "ALL, ALL-dev": "five public test sets, and the same less the one used to choose settings.",
}


def _in_short(result: Result) -> None:
    """Give the figure from raw text, which is what a user's own text gets."""
    raw = tables.row_of(result, CALIBRATED, tables.RAW)
    if raw is None:
        return
    told = [
        f"**On your own English text, expect about {raw['top1']['ALL-dev']:.0f} labels in 100 to "
        "be right.** That is for edited prose, such as news."
    ]
    if first := tables.row_of(result, tables.FIRST_SENSE, tables.GIVEN):
        told.append(
            f"Always taking the dictionary’s first sense gets {first['top1']['ALL-dev']:.0f}, even "
            "when told each word’s dictionary form."
        )
    told.append("Expect fewer in chat, in other languages, and for rare labels.")
    st.markdown(" ".join(told))


def show_english_tab(results: Results) -> None:
    """Show one model's accuracy on the standard test sets: by label, overall, and its mistakes."""
    result = results.pick(results.of("accuracy", on_raganato=True))
    if result is None:
        return
    _in_short(result)
    if by_label := tables.reliability_table(result):
        st.subheader("How far to trust each label")
        st.caption("From raw text, on the words that the test sets label. Small counts say little.")
        st.table(by_label, hide_index=True, height=390)
    st.subheader("Overall")
    st.markdown(
        f"On {result['words']['ALL-dev']:,} English test words. The paper's best interpretable "
        f"result, from coordinates alone, is {published.TABLE_2['SenseBERT base'][1]}."
    )
    show_table(tables.accuracy_table(result))
    st.caption("  \n".join(f"**{term}**: {meaning}" for term, meaning in _TERMS.items()))
    made_by(result)
    confusion = result["confusion"]
    st.subheader(f"Confusions of {inert(confusion['basis'])}, from coordinates alone")
    counts = np.array([row.split() for row in confusion["counts"]], int)
    st.plotly_chart(confusion_figure(counts, confusion["labels"]), config=NO_TOOLS)


def show_languages_tab(results: Results) -> None:
    """Show the accuracy on the test sets of other languages."""
    st.markdown(
        "Nouns and verbs, with bases fitted on English alone. The paper's method is "
        "`hellinger-sparse`; the default is `calibrated` with the dictionary. The Japanese set and "
        "the Japanese dictionary come from one wordnet, which flatters those rows."
    )
    if result := results.pick(results.of("accuracy")):
        show_table(tables.accuracy_table(result))
        made_by(result)
