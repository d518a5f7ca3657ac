"""Check a sample: the user judges random uses blind, and learns how far to trust the senses."""

import re
from collections.abc import Callable
from functools import partial

import streamlit as st

from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.wording import percent
from interp_core.frontends.ui.server import action
from interp_core.frontends.ui.text import offer
from interp_core.frontends.ui.wordmap.asking import ask_about
from interp_core.frontends.ui.wordmap.own_senses import Shown
from interp_core.mathematics.correction import Estimate
from interp_core.senses.checking import FEWEST_CHECKED, Check, check_answers, sample_to_check
from interp_core.senses.division import ASIDE

_ANSWER = re.compile(r"-?\d{1,3}")


def _answers(shown: Shown) -> list[int]:
    """The address holds the answers, after a key for the senses that they were given about."""
    key, *given = shown.address.view.checked.split("_")
    allowed = range(ASIDE, len(shown.division.senses))
    answers = [int(each) for each in given if _ANSWER.fullmatch(each)]
    return answers if key == shown.key and all(each in allowed for each in answers) else []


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
    order = sample_to_check(shown.division, tally)
    answers = _answers(shown)[: len(order)]

    def answer(number: int) -> None:
        shown.address.change(checked="_".join([shown.key, *map(str, [*answers, number])]))

    if len(answers) < len(order):
        use = shown.word_map.uses[order[len(answers)]]
        key = f"check:{shown.key}:{len(answers)}"
        with ask_about(use, shown.division, key, answer, guess=None):
            st.button("None of these", f"none:{key}", shortcut="0", on_click=action(answer, ASIDE))
    if len(answers) >= min(FEWEST_CHECKED, len(order)) > 0:
        _report(shown, check_answers(shown.division, tally, order, answers))
    else:
        st.caption(
            "Uses come at random, with the model’s answer hidden, and no sense is changed. "
            f"Figures follow after {FEWEST_CHECKED} answers; you have given {len(answers)}."
        )
