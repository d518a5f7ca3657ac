"""How far the senses of the word map, and the scores of Compare, can be trusted."""

from collections.abc import Sequence

import streamlit as st

from interp_core.frontends.ui.evidence.choosing import Results, made_by, show_table
from interp_core.research.evaluation import tables


def _in_all(runs: Sequence[tables.Result], figure: str) -> tuple[int, int]:
    """Add up a figure that says "so many of so many"."""
    pairs = [run[figure] for run in runs if figure in run]
    return sum(some for some, _ in pairs), sum(every for _, every in pairs)


def show_senses_tab(results: Results) -> None:
    """Show the senses' agreement with people's, for each test set."""
    runs = sorted(results.of("senses"), key=lambda run: (run["is_tuned_on"], run["data"]))
    missed, divided = _in_all(runs, "left_undivided")
    kept, whole = _in_all(runs, "kept_whole")
    st.markdown(
        f"**In these tests, a map missed a real division in {missed} of {divided} cases,** and a "
        f"change between such senses can be missed too. It divided a word that has one sense in "
        f"{whole - kept} of {whole}. To measure it on your own corpus, choose *Check a sample* "
        "under Edit on the word map."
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
    found, changed = _in_all(runs, "most_changed_found")
    false, stable = _in_all(runs, "stable_called_changed")
    st.markdown(
        f"**Compare missed {changed - found} of the {changed} words that people judged most "
        f"changed,** and called {false} of {stable} stable words changed. It misses smaller "
        "changes more often."
    )
    show_table([row for run in runs for row in tables.change_table(run)])
    st.caption(
        "**Spearman** is the agreement of two rankings: 0 by chance, 1 if they are the same. "
        "The baseline ranks by the difference in the words around each use.  \n"
        "Change has been measured in the languages above alone. Expect less in any other."
    )
    made_by(*runs)
