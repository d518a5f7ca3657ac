"""How far the senses of the word map, and the scores of Compare, can be trusted."""

import streamlit as st

from interp_core.frontends.ui.evidence.choosing import Results, made_by, show_table
from interp_core.research.evaluation import tables


def show_senses_tab(results: Results) -> None:
    """Show the senses' agreement with people's, for each test set."""
    runs = sorted(results.of("senses"), key=lambda run: (run["is_tuned_on"], run["data"]))
    st.markdown(
        "**How well do the senses of a word map match those that people gave the same uses?** "
        "To measure it on your own corpus, choose *Check a sample* under Edit on the word map."
    )
    show_table([row for run in runs for row in tables.senses_table(run)])
    st.caption(
        "**B-cubed** is about how often two uses that share a sense here share one for people, "
        "and the reverse; 1 is perfect. Most words have one dominant sense, so giving each word "
        "one sense already scores well: look at the gap.  \n"
        "**Adjusted Rand**, of the words with several senses, is 0 by chance and 1 if perfect.  \n"
        "**Kept whole** counts the words with one sense that were not divided.  \n"
        "Where a set helped to choose settings, its figures are optimistic."
    )
    made_by(*runs)


def show_change_tab(results: Results) -> None:
    """Show how Compare's ranking and verdicts agree with people's scores."""
    runs = results.of("change")
    st.markdown("**Does Compare rank and judge words as people do?**")
    show_table([row for run in runs for row in tables.change_table(run)])
    st.caption(
        "**Spearman** is the agreement of two rankings: 0 by chance, 1 if they are the same. "
        "The baseline ranks by the difference in the words around each use.  \n"
        "Change has been measured in the languages above alone. Expect less in any other."
    )
    made_by(*runs)
