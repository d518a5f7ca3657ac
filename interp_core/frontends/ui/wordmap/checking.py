"""Check a sample: the user judges random uses blind, and learns how far to trust the senses."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.wording import percent
from interp_core.frontends.ui.server import action, workspace
from interp_core.frontends.ui.text import offer
from interp_core.frontends.ui.wordmap.asking import ask_about
from interp_core.frontends.ui.wordmap.own_senses import Shown
from interp_core.mathematics.correction import Estimate
from interp_core.senses.checking import (
    FEWEST_CHECKED,
    Check,
    answer_on,
    check_answers,
    judged_rows,
    sample_to_check,
)
from interp_core.senses.inventory import ASIDE
from interp_core.senses.saved.answers import add_answers, load_answers


def _range(estimate: Estimate, write: Callable[[float], str]) -> str:
    return f"{write(estimate.value)} ({write(estimate.low)} to {write(estimate.high)})"


def _report(shown: Shown, check: Check) -> None:
    kappa = _range(check.kappa, "{:.2f}".format) if check.kappa else "not defined"
    st.markdown(
        f"You agree with **{_range(check.agreement, percent)}** of {len(check.rows)} uses. "
        f"Cohen’s kappa is {kappa}."
    )
    table = [
        {"Sense": label, "On the map": percent(before), "Corrected": _range(after, percent)}
        for label, before, after in zip(check.labels, check.shares, check.corrected, strict=True)
    ]
    st.dataframe(table, height="content")
    st.caption("Brackets hold 95% intervals. They narrow as you judge more uses.")
    name = (shown.word_map.word, "check")
    with st.container(horizontal=True):
        offer("Shares as CSV", partial(to_csv, check.share_rows()), *name, "shares", ending="csv")
        judged = partial(to_csv, check.use_rows(shown.word_map.uses))
        offer("Answers as CSV", judged, *name, "answers", ending="csv")


def show_check(shown: Shown) -> None:
    """Ask about the next use of the sample, and report on the answers so far."""
    tally = shown.word_map.tally
    assert tally, "the Edit tab waits for the whole map"
    query = shown.word_map.request.query
    division = shown.division
    uses = shown.word_map.uses
    stored = load_answers(workspace(), query.headword, query.lang)
    judged = judged_rows(division, uses, stored.answers)
    waiting = [row for row in sample_to_check(division, uses, tally) if row not in judged]

    def answer(sense: int) -> None:
        given = answer_on(division, uses, waiting[0], sense)
        add_answers(workspace(), replace(stored, answers=(given,)))

    if waiting:
        use = uses[waiting[0]]
        key = f"check:{shown.key}:{use.id}"
        with ask_about(use, division.senses, key, answer, guess=None):
            st.button("None of these", f"none:{key}", shortcut="0", on_click=action(answer, ASIDE))
    if len(judged) >= FEWEST_CHECKED or (judged and not waiting):
        _report(shown, check_answers(division, tally, judged))
    else:
        st.caption(
            "Uses come at random, with the model’s answer hidden, and no sense is changed. "
            f"Figures follow after {FEWEST_CHECKED} answers; you have given {len(judged)}."
        )
