"""The words of a corpus, the most divided first."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

import streamlit as st

from interp_core.foundations import limits
from interp_core.foundations.progress import Progress
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest, json_line
from interp_core.foundations.wording import shortened
from interp_core.frontends.figures.vocabulary import vocabulary_figure
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import components, waiting
from interp_core.frontends.ui.components import Bar, pick_list
from interp_core.frontends.ui.dictionary.view import DictionaryAddress, map_view
from interp_core.frontends.ui.looks import ButtonLook
from interp_core.frontends.ui.server import NO_TOOLS, action, is_shared, workspace
from interp_core.frontends.ui.text import first_of, offer, offer_methods
from interp_core.frontends.ui.word_lists import typed_words
from interp_core.labelling.labeller import open_dictionary
from interp_core.senses.dictionaries.documents import FORMATS
from interp_core.senses.dictionaries.entry import Entry
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.dictionary.drafting import draft_entries
from interp_core.tasks.dictionary.lemmas import commonest_lemmas
from interp_core.tasks.dictionary.survey import SurveyRequest, survey
from interp_core.tasks.dictionary.vocabulary import VocabularyWord, most_divided_first

_LISTED = 300
_TOPS = (30, 100, 1000)
_LONGEST_SENSES = 70  # characters in a row of the list
_OPENED = "opened_word"


def most_words() -> int:
    """How many words this user may have read at once."""
    return limits.MAX_SHARED_SURVEYED_WORDS if is_shared() else limits.MAX_SURVEYED_WORDS


def _fetch(
    request: SurveyRequest, typed: Sequence[str], top: int
) -> tuple[list[VocabularyWord], bool]:
    """Give what is done so far, and whether that is all."""
    library = SenseLibrary(workspace())

    def work(job: Job) -> list[VocabularyWord]:
        job.report(Progress("Choosing the words"))
        wordnet = open_dictionary(request.senses.labels)
        words = typed or commonest_lemmas(request.corpora, top, wordnet)
        done: list[VocabularyWord] = []
        given = library.listings(map(request.query, words))
        for found in survey(request, words, given, job.report):
            done.append(VocabularyWord.of(found))
            job.publish(done[:])
        return done

    key = digest(request.key, typed, top, library.in_use())
    job = waiting.job_for("vocabulary", key, work)
    is_whole = waiting.outcome("vocabulary", job) is not None
    return most_divided_first(job.result or []), is_whole


def _cells(word: VocabularyWord, most: float) -> dict[str, str | Bar]:
    senses = word.effective_senses
    return {
        "Word": word.word,
        "Uses": f"{word.total:,}",
        "Senses": f"{senses:.1f}" if senses else "",
        "": Bar(senses / most) if senses else "",
        "The commonest": shortened(str(word.to_row()["senses"]), _LONGEST_SENSES),
    }


def _show_words(ranked: Sequence[VocabularyWord]) -> None:
    def open_word(word: str) -> None:
        st.session_state[_OPENED] = word

    def open_dot(places: list[list[int]]) -> None:
        for (place,) in places[:1]:
            open_word(ranked[place].word)

    listing, plot = st.columns([3, 2], gap="large")
    with listing:
        most = ranked[0].effective_senses or 1
        rows = {word.word: _cells(word, most) for word in ranked[:_LISTED]}
        pick_list("vocabulary", rows, "", open_word)
        first_of(_LISTED, len(ranked))
        st.caption(
            "**Senses** is the effective number: so many senses of equal size would be as "
            "divided. Click a word to open its map."
        )
    bound = components.selectable(f"words:{digest([word.word for word in ranked])}", open_dot)
    plot.plotly_chart(vocabulary_figure(ranked), **bound, selection_mode="points", config=NO_TOOLS)


def _show_exports(request: SurveyRequest, ranked: Sequence[VocabularyWord]) -> None:
    name = (request.corpora[0].name, "vocabulary")
    record = {"provenance": request.provenance().to_dict()}
    with st.container(horizontal=True):
        offer("List as CSV", lambda: to_csv(word.to_row() for word in ranked), *name, ending="csv")
        records = [asdict(word) | record for word in ranked]
        offer("List as JSON", lambda: json_line(records), *name, ending="json")
        offer_methods(request.provenance().paragraph, *name)
    words = [word.word for word in ranked]
    saved = SenseLibrary(workspace()).listings(map(request.query, words))
    key = digest("draft", request.key, words, saved)

    def work(job: Job) -> list[Entry]:
        return draft_entries(request, words, saved, job.report)[0]

    st.caption("**A draft dictionary**, with an entry for each word")
    job = waiting.current_job("draft", key)
    if job is None:
        st.button("Draft the entries", on_click=action(waiting.job_for, "draft", key, work))
    elif entries := waiting.outcome("draft", job):
        with st.container(horizontal=True):
            for format in FORMATS.values():
                offer(
                    format.title,
                    partial(format.write, entries),
                    name[0],
                    "draft",
                    ending=format.ending,
                )


def show_vocabulary(address: DictionaryAddress, request: SurveyRequest) -> None:
    """Rank the typed words, or the corpus's commonest."""
    if opened := st.session_state.pop(_OPENED, None):  # a callback cannot leave the page
        components.open_page("", map_view(request, opened))
    top = address.view.top
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = typed_words(address, "such as: run, hold, light", most_words())
        for count in (each for each in _TOPS if each <= most_words()):
            kind: ButtonLook = {"type": "primary" if count == top else "secondary"}
            address.button(f"Top {count:,}", {"top": count}, **kind)
        export_menu = st.popover("Export")
    components.commas_for_pasted_lines()
    limits.check_limit("words", top, most_words(), "Take fewer at once.")
    ranked: list[VocabularyWord] = []
    is_whole = False
    if typed or top > 0:
        ranked, is_whole = _fetch(request, typed, top)
    else:
        waiting.forget("vocabulary")
        st.caption(
            "Type some words, or take the corpus’s commonest. They are ranked as they are read."
        )
    if ranked:
        _show_words(ranked)
    with export_menu, st.container(width=440):
        if ranked and is_whole:
            _show_exports(request, ranked)
        else:
            st.caption("The list can be exported when it is finished.")
