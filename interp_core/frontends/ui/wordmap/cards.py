"""A card for each sense, under the word's counts."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from interp_core.foundations.supersenses import full_name
from interp_core.foundations.use import Use
from interp_core.foundations.wording import percent
from interp_core.frontends.figures import style
from interp_core.frontends.ui.text import credit_definitions, definition_html, inert, sentence_list
from interp_core.senses.division import OTHER_USES, Division, Sense, firmness_in_words
from interp_core.senses.shares import Share
from interp_core.tasks.wordmap.word_map import WordMap

_PATTERNS_SHOWN = 4
_COLLOCATES_SHOWN = 3
_FIRMNESS = {
    "firm": "Other samples of the uses give this sense too.",
    "fairly firm": "Other samples of the uses give much the same sense.",
    "weak": "Other samples of the uses often divide it differently.",
}


def _share(share: Share | None, size: int) -> str:
    if share is None:
        return f"{size} so far"
    low = percent(share.low)
    high = percent(share.high)
    if low == high:
        return percent(share.share)
    return f"{percent(share.share)} ({low.removesuffix('%')}–{high})"


def _line(title: str, items: Iterable[str]) -> str:
    listed = escape(", ".join(items))
    return f'<p dir="auto"><span class="sa-faint">{title}</span> {listed}</p>' if listed else ""


def _header(sense: Sense, share: Share | None) -> str:
    tags = ""
    if sense.phrase:
        tags = '<span class="sa-tag" title="A fixed phrase with a meaning of its own">phrase</span>'
    elif sense.is_mixed and not sense.listed:
        tags = '<span class="sa-tag" title="Its uses have little in common.">mixed</span>'
    elif firmness := firmness_in_words(sense.firmness):
        tags = f'<span class="sa-tag" title="{_FIRMNESS[firmness]}">{firmness}</span>'
    return (
        f'<header><div><b dir="auto">{escape(sense.label)}</b>{tags}</div>'
        '<span class="sa-faint" title="Share of all uses, and its 95% interval">'
        f"{_share(share, sense.size)}</span></header>"
    )


def _details(sense: Sense, more_examples: str) -> str:
    patterns = [pattern for pattern in sense.patterns if pattern.label != OTHER_USES]
    summary = " · ".join(pattern.label for pattern in patterns[:_PATTERNS_SHOWN])
    summary = summary or ", ".join(sense.collocates[:_COLLOCATES_SHOWN]) or "more"
    firmness = firmness_in_words(sense.firmness)
    lines = [
        _line("In its place:", sense.substitutes),
        _line("Patterns:", (f"{pattern.label} ({pattern.size})" for pattern in patterns)),
        _line("Collocates:", sense.collocates),
        _line(f"{sense.size} on the map:", [full_name(sense.supersense or "")]),
        f'<p class="sa-faint">{_FIRMNESS[firmness]}</p>' if firmness else "",
    ]
    return f"<details><summary>{escape(summary)}</summary>{''.join(lines)}{more_examples}</details>"


def _card(uses: Sequence[Use], sense: Sense, share: Share | None, starred: Sequence[int]) -> str:
    rows = list(dict.fromkeys([*starred, *sense.typical]))
    examples = [uses[row] for row in rows]
    notes = ["★" if row in starred else "" for row in rows]
    classes = "sa-card sa-weak" if sense.is_doubtful else "sa-card"
    parts = [
        _header(sense, share),
        definition_html(sense.defined),
        sentence_list(examples[:1], notes[:1]),
        _details(sense, sentence_list(examples[1:], notes[1:])),
    ]
    tint = style.colour(sense.id)
    return f'<article class="{classes}" style="--tint: {tint}">{"".join(parts)}</article>'


def _verdict(division: Division, saved_as: str | None) -> str:
    if saved_as:
        return f"Your senses, “{escape(saved_as)}”"
    if len(division.senses) == 1:
        return "One sense: these uses do not divide"
    return f"{len(division.senses)} senses"


def show_cards(word_map: WordMap, detail: int, saved_as: str | None) -> None:
    """Show the word's counts, and its senses from the largest down."""
    division = word_map.division(detail)
    counts = " so far"
    if tally := word_map.tally:
        counts = f" · {tally.total:,} uses, {tally.per_million:,.1f} per million words"
    shares = dict(enumerate(word_map.shares(detail)))
    cards = []
    for sense in division.senses:
        starred = [row for row in division.starred if division.assignment[row] == sense.id]
        cards.append(_card(word_map.uses, sense, shares.get(sense.id), starred))
    heading = f'<p class="sa-counts"><strong>{_verdict(division, saved_as)}</strong>{counts}</p>'
    st.html(heading + "".join(cards))
    credit_definitions(sense.defined.credit for sense in division.senses if sense.defined)
    if division.note:
        st.caption(inert(division.note))
    if not any(word_map.supersenses):
        st.caption("This model has no glosses or supersenses. `sense-atlas fit` makes them.")
