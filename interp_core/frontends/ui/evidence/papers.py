"""The two papers' results, made again and set beside the published ones."""

import streamlit as st

from interp_core.frontends.figures import evidence
from interp_core.frontends.ui.evidence.choosing import Results, made_by, show_table
from interp_core.frontends.ui.server import NO_TOOLS
from interp_core.frontends.ui.text import inert
from interp_core.research.evaluation import published, tables


def show_ficsor_tab(results: Results) -> None:
    """Show Tables 1 to 3 and Figure 1 of Ficsor and Berend."""
    found = results.of("ficsor", on_raganato=True)
    st.markdown("**Table 2.** Accuracy on ALL-dev: ours, with the paper's in brackets.")
    st.table(tables.models_table(found), hide_index=True)
    made_by(*found)
    st.markdown(
        "**Table 3.** Rank correlation of the sparse basis with Sparsity Makes Sense, and the "
        "p-value of its lead in accuracy."
    )
    show_table([row for result in found for row in tables.agreement_table(result)])
    if result := results.pick(found):
        show_table(tables.methods_table(result))
        st.markdown("**Each step left out**, on ALL-dev.")
        show_table(tables.ablation_table(result))
        st.markdown(
            "**Figure 1.** How far the two bases agree on each axis's top words. A lower p looks "
            "at fewer."
        )
        st.plotly_chart(evidence.overlap_figure(result), config=NO_TOOLS)
    for result in results.of("grid", on_raganato=True):
        st.markdown(
            f"**Table 1.** {inert(result['model']['name'])} on SemEval-2007, fitted on a sample of "
            f"{result['sample_words']:,} words."
        )
        show_table(tables.grid_table(result))
        made_by(result)


def show_coenen_tab(results: Results) -> None:
    """Show the nearest-centroid results of Coenen et al."""
    st.markdown(
        "WordNet senses by the nearest centroid, on ALL, given lemma and part of speech. The paper "
        f"has {published.CENTROID_F1}; with its probe, {published.PROBE_F1[768]}, and "
        f"{published.PROBE_F1[128]} at m = 128."
    )
    if result := results.pick(results.of("coenen", on_raganato=True)):
        st.markdown(
            f"Ours: {result['by_layer'][-1]['plain']} at the last layer, and "
            f"{result['any_pos']} without the part of speech."
        )
        left, right = st.columns(2, gap="large")
        left.plotly_chart(evidence.layers_figure(result), config=NO_TOOLS)
        right.plotly_chart(evidence.probe_size_figure(result), config=NO_TOOLS)
        made_by(result)
