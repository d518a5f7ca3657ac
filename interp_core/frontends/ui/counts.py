"""A word's senses, counted in a whole corpus: a line for each, and the sentences behind a dot."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from interp_core.corpora.groups import Grouping
from interp_core.foundations import limits
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest
from interp_core.frontends.figures.counts import MEASURES, counts_figure
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.components import selectable
from interp_core.frontends.ui.server import NO_TOOLS, is_shared
from interp_core.frontends.ui.text import first_of, inert, offer, offer_methods, sentence_list
from interp_core.senses.counts import SenseCounts

SLOT = "counts"


def fetch_counts(key: str, total: int, count: Callable[[Job], SenseCounts]) -> SenseCounts | None:
    """Give the counts, or show how far they have got."""
    if is_shared():
        limits.check_limit("uses", total, limits.MAX_USES, "Narrow it under Options.")
    counts: SenseCounts | None = waiting.outcome(SLOT, waiting.job_for(SLOT, key, count))
    return counts


def show_counts(address: Address[Any], counts: SenseCounts, grouping: Grouping) -> None:
    """Draw the counts, for a view with the fields `measure` and `dot`."""
    measure = address.segments("Measure", "measure", MEASURES, label_visibility="collapsed")

    def open_dot(places: list[list[int]]) -> None:
        for (place,) in places[:1]:
            address.change(dot=place)

    key = f"counts:{digest(address.view)}"  # so that no dot stays selected after Back
    figure = counts_figure(counts.rows, measure, is_ordered=grouping.is_ordered)
    st.plotly_chart(figure, **selectable(key, open_dot), selection_mode="points", config=NO_TOOLS)
    checked = counts.rows[0].checked
    trust = "They leave out the model’s errors: *Check a sample*, under Edit, corrects for those."
    if checked:
        trust = f"Your {checked:,} answers to *Check a sample* correct the figures."
    st.caption(f"Whiskers and bands are 95% intervals. {trust} Click a dot for its sentences.")
    with st.container(horizontal=True):
        table = partial(to_csv, counts.to_dicts())
        offer("Counts as CSV", table, counts.word, "by", grouping.by, ending="csv")
        offer_methods(counts.methods, counts.word, "counts")
    if address.view.dot in range(len(counts.rows)):
        row = counts.rows[address.view.dot]
        st.markdown(f"**{inert(row.sense)}** in {inert(row.group)}: {row.share_in_words or 'none'}")
        quoted = counts.quoted.get((row.sense, row.group), [])
        st.html(sentence_list(quoted, (use.citation for use in quoted)))
        first_of(len(quoted), row.count, "")
