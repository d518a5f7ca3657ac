"""The ranked words, filling in as they are done."""

from collections.abc import Sequence

import streamlit as st

from interp_core.foundations.progress import Progress
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest, json_line
from interp_core.foundations.wording import percent
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.compare.controls import CompareView
from interp_core.frontends.ui.components import Bar, pick_list
from interp_core.frontends.ui.server import workspace
from interp_core.frontends.ui.text import offer, offer_methods
from interp_core.mathematics.change import SLIGHT_SHIFT
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.compare.comparing import compare_words
from interp_core.tasks.compare.request import CompareRequest
from interp_core.tasks.compare.results import SIGNIFICANT, Comparison, WordChange


def fetch_comparison(
    request: CompareRequest, typed: Sequence[str], *, use_saved: bool
) -> tuple[Comparison | None, bool]:
    """Give what is done so far, and whether that is all. With no words, it takes frequent ones."""
    library = SenseLibrary(workspace())

    def work(job: Job) -> Comparison:
        job.report(Progress("Choosing the words"))
        words = typed or request.frequent_words()
        given = library.listings(map(request.query, words)) if use_saved else {}
        provenance = request.provenance()
        done: list[WordChange] = []
        for result in compare_words(request, words, given, job.report):
            done.append(result)
            job.publish(Comparison.of(done, provenance, pending=len(words) - len(done)))
        return Comparison.of(done, provenance)

    key = digest(request.cache_key("words"), typed, use_saved and library.in_use())
    job = waiting.job_for("compare", key, work)
    is_whole = waiting.outcome("compare", job) is not None
    return job.result, is_whole


def _cells(word: WordChange) -> dict[str, str | Bar]:
    cells: dict[str, str | Bar] = dict.fromkeys(("Word", "Change", "", "Shift", "p", "Verdict"), "")
    if word.change is not None and word.low is not None and word.high is not None:
        cells["Change"] = f"{word.change:.2f}"
        cells[""] = Bar(word.change, (word.low, word.high), is_faint=not word.changed)
        cells["Shift"] = "" if word.shift is None else percent(word.shift)
        cells["p"] = word.p_in_words or ""
    return cells | {"Word": word.word, "Verdict": word.verdict}


def show_ranking(address: Address[CompareView], comparison: Comparison) -> WordChange:
    """Show the table of words, and give the one that is open."""
    words = {word.word: word for word in comparison.words}
    opened = words.get(address.view.word, comparison.words[0])
    rows = {name: _cells(word) for name, word in words.items()}
    pick_list("ranking", rows, opened.word, lambda word: address.change(word=word))
    st.caption(
        "**Change** ranks the words, from 0 to 1; the line is its 95% interval. **Shift** is the "
        "share of uses that moved to another sense, and decides: the senses shifted if **p**, the "
        f"chance of such counts from a shift of only {SLIGHT_SHIFT:.0%}, is under {SIGNIFICANT}. "
        "It is adjusted for the number of words."
    )
    return opened


def show_exports(request: CompareRequest, comparison: Comparison) -> None:
    """Fill the Export menu."""
    name = ("change", *(corpus.name for corpus in request.grouping.corpora))
    words = comparison.words
    offer("Ranking as CSV", lambda: to_csv(map(WordChange.to_row, words)), *name, ending="csv")
    records = [word.to_dict() for word in words]
    offer("Ranking as JSON", lambda: json_line(records), *name, ending="json")
    offer_methods(comparison.methods, *name)
