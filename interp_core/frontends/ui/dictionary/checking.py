"""A queue of what a corpus has to say against a dictionary."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import IO

import streamlit as st

from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import limits
from interp_core.foundations.paths import slug
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest
from interp_core.foundations.wording import counted, percent
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import changes, uploads, waiting
from interp_core.frontends.ui.components import Bar, pick_list
from interp_core.frontends.ui.dictionary.view import DictionaryAddress
from interp_core.frontends.ui.dictionary.vocabulary import most_words
from interp_core.frontends.ui.server import action, workspace
from interp_core.frontends.ui.text import confirm_removal, first_of, inert, offer, sentence_list
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.tasks.dictionary.checking import CheckedEntry, check_dictionary, most_in_need_first
from interp_core.tasks.dictionary.decisions import (
    REMOVED,
    CheckedDictionary,
    Decision,
    DictionaryLibrary,
)
from interp_core.tasks.dictionary.findings import ORDER, UNCOVERED, UNSEEN, Finding
from interp_core.tasks.dictionary.survey import SurveyRequest

_LISTED = 300
_ACCEPTING = {UNCOVERED: "Add the sense", UNSEEN: "Add a note", ORDER: "Order by frequency"}
_TEMPLATE = (
    "headword,sense,definition,example\n"
    "bank,money,a place that keeps money,The bank lent him money.\n"
    "bank,river,the side of a river,She sat on the bank."
)


def _read(most: int, file: IO[bytes], options: ReadOptions) -> Dictionary:
    dictionary = Dictionary.read(file, options)
    limits.check_limit("entries", len(dictionary.entries), most, "Check a part of it.")
    return dictionary


def _add_dictionary(address: DictionaryAddress, library: DictionaryLibrary) -> None:
    def add(dictionary: Dictionary) -> None:
        address.change(dictionary=library.add(dictionary))

    title = "A dictionary: TEI Lex-0, LIFT, or a table like this"
    if found := uploads.read_upload(title, "dictionary-file", partial(_read, most_words())):
        changes.renew("dictionary-file")
        action(add, found)()
        st.rerun()
    st.code(_TEMPLATE, language=None)


def _fetch(request: SurveyRequest, checked: CheckedDictionary) -> tuple[list[CheckedEntry], bool]:
    """Give the entries that are done so far with their open findings, and whether that is all."""

    def work(job: Job) -> list[CheckedEntry]:
        done: list[CheckedEntry] = []
        for entry in check_dictionary(request, checked, job.report):
            done.append(entry)
            job.publish(done[:])
        return done

    # A decision does not start the check again, so that the queue keeps its order.
    key = digest(request.key, checked.dictionary.key, workspace().root)
    job = waiting.job_for("check", key, work)
    is_whole = waiting.outcome("check", job) is not None
    ranked = most_in_need_first(job.result or [])
    return [
        replace(e, findings=tuple(filter(checked.is_open, e.findings))) for e in ranked
    ], is_whole


def _show_finding(finding: Finding, checked: CheckedDictionary, library: DictionaryLibrary) -> None:
    key = digest(checked.id, finding.word, finding.message)

    def decide(*, is_accepted: bool, kind: str = finding.kind) -> None:
        decided = finding
        if finding.new_sense and is_accepted:
            name = st.session_state[f"name-{key}"].strip() or finding.new_sense.name
            definition = st.session_state[f"definition-{key}"].strip()
            worded = replace(finding.new_sense, name=name, definition=definition)
            decided = replace(finding, new_sense=worded)
        decision = Decision.on(decided, is_accepted=is_accepted)
        library.decide(checked.id, replace(decision, kind=kind))

    # A form sends what was typed together with the click.
    with st.form(key, enter_to_submit=False):
        st.markdown(f"**{inert(finding.message)}**")
        st.html(sentence_list(finding.quoted, (use.citation for use in finding.quoted)))
        if finding.new_sense:
            with st.container(horizontal=True):
                st.text_input("Name", finding.new_sense.name, key=f"name-{key}", width=180)
                st.text_input("Definition", finding.new_sense.definition, key=f"definition-{key}")
        with st.container(horizontal=True):
            accept = action(decide, is_accepted=True)
            st.form_submit_button(_ACCEPTING[finding.kind], type="primary", on_click=accept)
            st.form_submit_button("Dismiss", on_click=action(decide, is_accepted=False))
            if finding.kind == UNSEEN:
                remove = action(decide, is_accepted=True, kind=REMOVED)
                hint = "A sense that is rare here may be common elsewhere."
                st.form_submit_button("Remove the sense", hint, remove, type="tertiary")


def _cells(entry: CheckedEntry) -> dict[str, str | Bar]:
    return {
        "Entry": entry.word,
        "Not covered": percent(entry.uncovered),
        "": Bar(entry.uncovered),
        "Findings": ", ".join(dict.fromkeys(each.kind for each in entry.findings)) or "a note",
    }


def _show_queue(
    address: DictionaryAddress, entries: list[CheckedEntry], checked: CheckedDictionary
) -> None:
    waiting_entries = [entry for entry in entries if entry.findings]
    noted = [entry for entry in entries if entry.note and not entry.findings]
    queue = {entry.word: entry for entry in (waiting_entries + noted)[:_LISTED]}
    if not queue:
        st.caption(f"Nothing is left to decide in {counted(len(entries), 'headword')}.")
        return
    # An entry stays open while later ones arrive above it, since the user may be typing in it.
    wanted = (address.view.headword, st.session_state.get("opened-entry"), *queue)
    opened = next(queue[word] for word in wanted if word in queue)
    st.session_state["opened-entry"] = opened.word
    listing, findings = st.columns([2, 3], gap="large")
    with listing:
        rows = {word: _cells(entry) for word, entry in queue.items()}
        pick_list("queue", rows, opened.word, lambda word: address.change(headword=word))
        first_of(_LISTED, len(waiting_entries + noted))
    with findings:
        if opened.note:
            st.caption(inert(opened.note))
        for finding in opened.findings:
            _show_finding(finding, checked, DictionaryLibrary(workspace()))


def _show_decisions(library: DictionaryLibrary, checked: CheckedDictionary) -> None:
    def take_back(decision: Decision) -> None:
        library.take_back(checked.id, decision.id)
        waiting.forget("check")  # it may have started after that decision, and so lack its finding

    for decision in checked.decisions[::-1][:_LISTED]:
        told = "{decision}: {finding}".format(**decision.to_row())
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{inert(decision.word)}**, {inert(told)}", width="stretch")
            st.button("Take back", f"back:{decision.id}", on_click=action(take_back, decision))
    first_of(_LISTED, len(checked.decisions), "`sense-atlas dictionary decisions` lists them all.")


def show_check(address: DictionaryAddress, request: SurveyRequest) -> None:
    """Check the chosen dictionary, or ask for one."""
    library = DictionaryLibrary(workspace())
    stored = {checked.id: checked for checked in library.all()}
    if not stored:
        _add_dictionary(address, library)
        return
    titles = {id: checked.dictionary.name for id, checked in stored.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        id = address.select(
            "Dictionary", "dictionary", list(stored), shown=titles.__getitem__, width=260
        )
        checked = stored[id]
        with st.popover("Add another"), st.container(width=520):
            _add_dictionary(address, library)
        confirm_removal(titles[id], id, action(library.remove, id))
        st.space("stretch")
        counts = "{accepted} accepted, {dismissed} dismissed".format(**checked.summary())
        with (
            st.popover(counts, disabled=not checked.decisions, key="decisions"),
            st.container(width=620),
        ):
            _show_decisions(library, checked)
        export_menu = st.popover("Export")
    if checked.dictionary.left_out:
        st.caption(inert(checked.dictionary.left_out))
    entries, is_whole = _fetch(request, checked)
    if entries:
        _show_queue(address, entries, checked)
    name = PurePath(titles[id])
    with export_menu:
        offer(
            "The mended dictionary",
            checked.mended,
            name.stem,
            "mended",
            ending=slug(name.suffix[1:]),
        )
        table = partial(to_csv, [entry.to_row() for entry in entries])
        offer("Findings as CSV", table, name.stem, "findings", ending="csv", disabled=not is_whole)
