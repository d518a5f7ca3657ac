"""The panels beside and below the word map."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from interp_core.corpora.groups import groups_to_count
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest
from interp_core.frontends.figures.senses import separation_figure, shares_figure
from interp_core.frontends.ui import counts, waiting
from interp_core.frontends.ui.corpus_controls import columns_to_divide_by
from interp_core.frontends.ui.selection import selected_rows, selection_of
from interp_core.frontends.ui.server import NO_TOOLS, show_error, workspace
from interp_core.frontends.ui.text import inert, offer, sentence_list
from interp_core.frontends.ui.wordmap.own_senses import Shown
from interp_core.frontends.ui.wordmap.view import EDIT, SELECTED, SENTENCES, MapAddress
from interp_core.senses.saved.answers import load_answers
from interp_core.tasks.wordmap import explore
from interp_core.tasks.wordmap.word_map import WordMap, counts_of

_LISTED = 12
_BEFORE = 70  # characters that fit in the concordance's first column


def _sentences(word_map: WordMap, rows: Sequence[int]) -> None:
    uses = [word_map.uses[row] for row in rows]
    st.html(sentence_list(uses, (use.citation for use in uses)))


def select(address: MapAddress, word_map: WordMap, rows: list[int]) -> None:
    """Select some uses, and show them in the tab that fits what the user is doing."""
    uses = [word_map.uses[row] for row in rows if row < len(word_map.uses)]
    place = {"task": SELECTED} if address.view.tab == EDIT else {"tab": SENTENCES}
    address.change(selected=selection_of(uses), search="", **(place if uses else {}))


def selection(address: MapAddress, word_map: WordMap) -> list[int]:
    """The rows that the search or the lasso found."""
    if wanted := address.view.search.strip():
        return explore.search(word_map, wanted)
    rows = selected_rows(address.view.selected, word_map.uses)
    if address.view.selected and not rows and word_map.tally:
        address.notify("The uses that the address selects are not on this map. Select some again.")
    return rows


def show_selection(address: MapAddress, word_map: WordMap, detail: int, rows: list[int]) -> None:
    """Show the Sentences tab: the search box, the selected uses and their neighbours."""
    wanted = address.text("Search the sentences", "search").strip()
    if not rows:
        hint = "Draw a loop around some points, click one, or search."
        st.caption("No sentence on this map has that." if wanted else hint)
        if between := explore.between_senses(word_map, detail):
            st.button(
                f"List the {len(between)} uses that lie between senses",
                help="They are the hollow dots.",
                on_click=partial(select, address, word_map, between),
            )
        return
    more = " The table under the map has them all." if len(rows) > _LISTED else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{len(rows)} selected.**{more}", width="stretch")
        address.button("Clear", {"selected": "", "search": ""}, type="tertiary")
    _sentences(word_map, rows[:_LISTED])
    if close := explore.neighbours(word_map, rows):
        st.markdown("**Nearest neighbours** outside the selection")
        _sentences(word_map, close)


def concordance(shown: Shown, rows: Sequence[int]) -> None:
    """Show every selected use, with the word in a column of its own."""
    uses = shown.word_map.uses
    cells = shown.division.cells_by_row()
    table = [
        {
            "Before": uses[row].text[: uses[row].start][-_BEFORE:],
            "Word": uses[row].word,
            "After": uses[row].text[uses[row].end :],
            "Sense": cells[row]["sense"],
            "Source": uses[row].citation,
        }
        for row in rows
    ]
    columns = {
        "Before": st.column_config.TextColumn(alignment="right", width="large"),
        "After": st.column_config.TextColumn(width="large"),
    }
    st.subheader("Concordance")
    st.dataframe(table, column_config=columns)
    write = partial(to_csv, [uses[row].to_row(cells[row]) for row in rows])
    offer("Concordance as CSV", write, shown.word_map.word, "concordance", ending="csv")


def _count_every_use(shown: Shown) -> bool:
    """Offer to count the senses in the whole corpus. Say whether the user has asked for that."""
    address = shown.address
    word_map = shown.word_map
    query = word_map.request.query
    columns = ["corpus"] if query.corpora[1:] else columns_to_divide_by(query.corpora[0])
    if not (columns and word_map.tally and shown.is_ready):
        return False
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = f"Count all {word_map.tally.total:,} uses by"
        by = address.select_or_not(title, "count_by", columns, blank="nothing yet")
        hint = "each year, or how many"
        periods = by and address.text("Periods", "periods", most=200, placeholder=hint, width=170)
    if not by:
        waiting.forget(counts.SLOT)
        return False
    answers = load_answers(workspace(), query.headword, query.lang).answers
    try:
        grouping = groups_to_count(query.corpora, None if query.corpora[1:] else by, periods)
        labels = [sense.label for sense in shown.division.senses]
        key = digest("counts", shown.key, labels, by, periods, answers)
        found = counts.fetch_counts(
            key,
            word_map.tally.total,
            lambda job: counts_of(word_map, shown.detail, grouping, answers, job.report),
        )
    except SenseAtlasError as error:
        show_error(error)
        return True
    if found:
        counts.show_counts(address, found, grouping)
    return True


def charts(shown: Shown, columns: explore.Columns) -> None:
    """Show the Charts tab: the senses' shares by group, and how well each layer separates them."""
    word_map = shown.word_map
    with st.container():
        if not _count_every_use(shown):
            compared, shares = explore.sense_shares(word_map.request.query, columns)
            st.markdown(f"**Each sense's share** on the map, by {inert(compared)}")
            names = [sense.label for sense in shown.division.senses]
            st.plotly_chart(shares_figure(shares, names), config=NO_TOOLS)
    st.markdown("**How well the senses separate** at each layer")
    if word_map.separation:
        st.plotly_chart(separation_figure(word_map), config=NO_TOOLS)
        st.caption("The senses were found above the last layers, which favours those.")
    else:
        st.caption("There is only one sense.")
