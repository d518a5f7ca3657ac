"""From a group's key labels to one label's words, and from a word to its sentences."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest, json_line
from interp_core.foundations.supersenses import full_name, plain_name
from interp_core.foundations.use import Use
from interp_core.frontends.figures.profile import along_figure
from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.components import Bar, pick_list
from interp_core.frontends.ui.profile.controls import ProfileView
from interp_core.frontends.ui.server import NO_TOOLS, workspace
from interp_core.frontends.ui.text import first_of, inert, offer, offer_methods, sentence_list
from interp_core.labelling.corrections import load_corrections
from interp_core.tasks.profile.keys import KEY_FROM, Profile, Row
from interp_core.tasks.profile.sides import Side

_WORDS = 60
_SENTENCES = 20
_STRETCHES = 40


def profile_of(sides: Sequence[Side]) -> Profile:
    """Count the labels. That takes a while in a large corpus, so the last profile is kept."""
    corrections = load_corrections(workspace(), sides[0].request.axes)
    groups = [group.key for side in sides for group in side.groups]
    states = [(side.request.so_far(), side.within) for side in sides]
    key = digest(states, groups, corrections)
    if st.session_state.get("profile", [None])[0] != key:
        st.session_state["profile"] = key, Profile.of(sides, corrections)
    profile: Profile = st.session_state["profile"][1]
    return profile


def _label_cells(row: Row, longest: float) -> dict[str, str | Bar]:
    cells: dict[str, str | Bar] = {"Label": plain_name(row["label"]), "Count": f"{row['count']:,}"}
    cells["Per 1,000"] = f"{row['per_thousand']:.1f}"
    keyness = row["log_likelihood"]
    if keyness is None:
        cells[""] = Bar(row["count"] / longest)
    else:
        cells["Log-likelihood"] = f"{keyness:,.1f}"
        cells[""] = Bar(keyness / longest, is_faint=keyness < KEY_FROM or row["log_ratio"] < 0)
        cells["Log ratio"] = f"{row['log_ratio']:+.2f}"
    return cells | {"Spread": f"{row['spread']:.0%}"}


def show_labels(address: Address[ProfileView], profile: Profile, group: str) -> str:
    """Show the table of a group's labels, and give the one that is open."""
    rows = [row for row in profile.labels() if row["group"] == group]
    label = address.one_of("the label", "label", [row["label"] for row in rows])
    has_keyness = len(profile.counts) > 1
    longest = max(row["log_likelihood" if has_keyness else "count"] for row in rows) or 1
    cells = {row["label"]: _label_cells(row, longest) for row in rows}
    pick_list("labels", cells, label, lambda picked: address.change(label=picked))
    keyness = ""
    if has_keyness:
        keyness = (
            "Blue marks what it has clearly more of than the rest (p < 0.0001). Each 1 of log "
            "ratio is a doubling. "
        )
    counts = profile.counts[group]
    st.caption(
        f"{keyness}Rates are of its {counts.total:,} labelled words, and spread is "
        f"the share of its {counts.all_documents:,} documents, or else records, that have the "
        "label. Labels are predictions."
    )
    return label


def show_label(address: Address[ProfileView], profile: Profile, group: str, label: str) -> None:
    """Show where in the text a label lies, its words, and one word's sentences."""
    reading = next(reading for reading in profile.readings if group in reading.counts)
    st.markdown(f"**{inert(full_name(label))}** in {inert(group)}")
    if len(reading.counts) == 1 and reading.labelled.done >= 2 * _STRETCHES:
        along = reading.along(_STRETCHES)
        st.plotly_chart(along_figure(along.get(label, [0] * _STRETCHES)), config=NO_TOOLS)
    words = [row for row in profile.words(label) if row["group"] == group]
    if not words:
        st.caption("No word here has this label.")
        return
    words.sort(key=lambda row: -row["count"])
    word = address.one_of("the word", "word", [row["word"] for row in words])
    listing, sentences = st.columns([1, 2], gap="medium")
    with listing, st.container(key="label-words"):
        cells: Any = {
            r["word"]: {"Word": r["word"], "Count": f"{r['count']:,}"} for r in words[:_WORDS]
        }
        pick_list("words", cells, word, lambda picked: address.change(label=label, word=picked))
        first_of(_WORDS, len(words))
        _offer_rows(profile, "Words as CSV", words, group, label, "words")
    with sentences:
        rows = profile.concordance(label, word, group)
        with st.container(horizontal=True, vertical_alignment="center"):
            _offer_rows(profile, "Concordance as CSV", rows, group, label, word)
            view = {"word": word, "corpus": reading.corpus.name, "forms": "true"}
            st.page_link("pages/word_map.py", label="Open its word map", query_params=view)
        uses = [Use(row["sentence"], row["start"], row["end"]) for row in rows[:_SENTENCES]]
        notes = (f"{group} ✎" if row["score"] is None else group for row in rows)
        st.html(sentence_list(uses, notes))
        first_of(len(uses), len(rows))


def _offer_rows(profile: Profile, title: str, rows: Sequence[Row], *name: str) -> None:
    state = "" if profile.is_whole else "unfinished"
    offer(title, lambda: to_csv(profile.as_exported(rows)), *name, state, ending="csv")


def show_exports(profile: Profile, first: Side) -> None:
    """Fill the Export menu."""
    title = first.groups[0].name if len(first.groups) == 1 else first.request.title
    name = ("profile", title, first.request.axes.name)
    state = ""
    if not profile.is_whole:
        state = "unfinished"
        st.caption("These hold only what is labelled so far.")
    _offer_rows(profile, "Profile as CSV", profile.labels(), *name)
    rows = profile.as_exported(profile.labels(), with_provenance=True)
    offer("Profile as JSON", lambda: json_line(rows), *name, state, ending="json")
    offer_methods(profile.provenance.paragraph, *name)
