"""One word's drafted entry, with a word sketch for each sense."""

from functools import partial
from html import escape
from itertools import count

import streamlit as st

from interp_core.corpora.uses import describe_forms
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.foundations.wording import percent
from interp_core.frontends.figures import style
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.components import pick_list
from interp_core.frontends.ui.dictionary.view import DictionaryAddress, map_view
from interp_core.frontends.ui.server import workspace
from interp_core.frontends.ui.text import credit_definitions, first_of, inert, offer, sentence_list
from interp_core.frontends.ui.wordmap.view import EDIT
from interp_core.senses.dictionaries.documents import FORMATS
from interp_core.senses.dictionaries.entry import Entry, EntrySense
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.dictionary.drafting import draft_entries
from interp_core.tasks.dictionary.survey import SurveyRequest


def _fetch(request: SurveyRequest, word: str) -> Entry | None:
    given = SenseLibrary(workspace()).listings([request.query(word)])

    def work(job: Job) -> Entry:
        (entry,), _ = draft_entries(request, [word], given, job.report)
        return entry

    job = waiting.job_for("entry", digest(request.key, word, given), work)
    drafted: Entry | None = waiting.outcome("entry", job)
    return drafted


def _sense_html(heading: str, sense: EntrySense, tint: str) -> str:
    share = percent(sense.share.share) if sense.share else "not found"
    examples = [Use(example.text, example.start, example.end) for example in sense.examples]
    definition = ""
    if sense.definition:
        credit = escape(sense.credits)
        definition = f'<p dir="auto" title="{credit}"><i>{escape(sense.definition)}</i></p>'
    return (
        f'<article class="sa-card" style="--tint: {tint}"><header>'
        f'<b dir="auto">{escape(heading)}</b><span class="sa-faint">{share}</span>'
        f"</header>{definition}"
        f"{sentence_list(examples, (example.source for example in sense.examples))}</article>"
    )


def _entry_html(entry: Entry) -> str:
    parts = []
    colours = map(style.colour, count())
    for title, senses in entry.sections().items():
        parts.append(f'<p class="sa-counts"><strong>{title}</strong></p>')
        for number, sense in senses:
            tint = style.GREY if sense.is_only_a_note else next(colours)
            parts.append(_sense_html(sense.heading(number), sense, tint))
    return "".join(parts)


def _show_sketch(address: DictionaryAddress, entry: Entry) -> None:
    in_order = (pair for section in entry.sections().values() for pair in section)
    senses = {str(place): pair for place, pair in enumerate(in_order, 1)}
    if not senses:
        return
    names = {place: f"{number} {sense.name}".lstrip() for place, (number, sense) in senses.items()}
    place = address.select("Word sketch of", "sense", list(names), shown=names.__getitem__)
    _, sense = senses[place]
    sketch = {f"{each.relation}: {each.word}": each for each in sense.sketch}
    if not sketch:
        st.caption("No word stands with this sense more often than chance would have it.")
        return
    chosen = address.view.collocate if address.view.collocate in sketch else next(iter(sketch))
    rows = {
        key: {
            "Collocate": c.word,
            "Relation": c.relation,
            "Uses": str(c.count),
            "logDice": f"{c.log_dice}",
        }
        for key, c in sketch.items()
    }
    with st.container(key="label-words"):
        pick_list("sketch", rows, chosen, lambda key: address.change(collocate=key))
    quoted = sketch[chosen].uses
    st.html(sentence_list(quoted, (use.citation for use in quoted)))
    first_of(len(quoted), sketch[chosen].count, "")


def _way_to_mend(request: SurveyRequest, word: str) -> None:
    hint = "Edit them on the word map. Come back, and the entry has yours."
    view = map_view(request, word) | {"tab": [EDIT]}
    st.page_link("pages/word_map.py", label="Mend the senses", help=hint, query_params=view)


def show_entry(address: DictionaryAddress, request: SurveyRequest) -> None:
    """Draft the entry of the typed lemma."""
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        word = address.text("Headword", "word", placeholder="such as: run", width=260).strip()
    entry = _fetch(request, word) if word else None
    if not entry:
        return
    with bar:
        st.caption(f"From {entry.mapped:,} of {entry.total:,} uses.")
        _way_to_mend(request, word)
        with st.popover("Export"):
            for format in FORMATS.values():
                write = partial(format.write, [entry])
                offer(format.title, write, word, "entry", ending=format.ending)
    st.caption(inert(describe_forms(entry.forms, entry.forms_left_out)))
    text, sketch = st.columns([3, 2], gap="large")
    with text:
        st.html(_entry_html(entry))
        credit_definitions(
            f"{s.defined_by} ({s.licence})" if s.licence else s.defined_by for s in entry.senses
        )
    with sketch:
        _show_sketch(address, entry)
