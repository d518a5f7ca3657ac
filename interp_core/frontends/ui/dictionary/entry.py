"""One word's drafted entry, with a word sketch for each sense."""

from collections.abc import Sequence
from functools import partial
from html import escape
from itertools import count

import streamlit as st

from interp_core.corpora.uses import describe_forms
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import digest
from interp_core.foundations.use import Use
from interp_core.foundations.wording import percent
from interp_core.frontends.figures import style
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.components import pick_list
from interp_core.frontends.ui.dictionary.view import DictionaryAddress, map_view
from interp_core.frontends.ui.server import workspace
from interp_core.frontends.ui.text import first_of, inert, offer, sentence_list
from interp_core.frontends.ui.wordmap.view import EDIT
from interp_core.senses.dictionaries.documents import FORMATS
from interp_core.senses.dictionaries.entry import Entry, EntrySense
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.dictionary.drafting import make_entry
from interp_core.tasks.dictionary.survey import SurveyRequest, survey

_LISTED = 20


def _fetch(request: SurveyRequest, word: str) -> tuple[Entry, Sequence[Use]] | None:
    query = request.query(word)
    given = SenseLibrary(workspace()).listings([query])

    def work(job: Job) -> tuple[Entry, Sequence[Use]]:
        (found,) = survey(request, [word], given, job.report)
        if found.note:
            raise SenseAtlasError(f"{found.note} Try another word or corpus.")
        return make_entry(found, query, request.provenance()), found.uses

    job = waiting.job_for("entry", digest(request.key, word, given), work)
    drafted: tuple[Entry, Sequence[Use]] | None = waiting.outcome("entry", job)
    return drafted


def _sense_html(number: int, sense: EntrySense) -> str:
    share = percent(sense.share.share) if sense.share else "not found"
    examples = [Use(example.text, example.start, example.end) for example in sense.examples]
    definition = f'<p dir="auto"><i>{escape(sense.definition)}</i></p>' if sense.definition else ""
    return (
        f'<article class="sa-card" style="--tint: {style.colour(number - 1)}"><header>'
        f'<b dir="auto">{number}. {escape(sense.name)}</b><span class="sa-faint">{share}</span>'
        f"</header>{definition}"
        f"{sentence_list(examples, (example.source for example in sense.examples))}</article>"
    )


def _entry_html(entry: Entry) -> str:
    parts = []
    numbers = count(1)
    for title, senses in entry.sections().items():
        parts.append(f'<p class="sa-counts"><strong>{title}</strong></p>')
        parts += [_sense_html(next(numbers), sense) for sense in senses]
    return "".join(parts)


def _show_sketch(address: DictionaryAddress, entry: Entry, uses: Sequence[Use]) -> None:
    in_order = (sense for section in entry.sections().values() for sense in section)
    senses = {str(number): sense for number, sense in enumerate(in_order, 1)}
    if not senses:
        return
    titles = {number: f"{number}. {sense.name}" for number, sense in senses.items()}
    number = address.select("Word sketch of", "sense", list(senses), shown=titles.__getitem__)
    sketch = {f"{each.relation}: {each.word}": each for each in senses[number].sketch}
    if not sketch:
        st.caption("No collocate occurs twice with this sense. Draw more uses under Options.")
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
    quoted = [use for use in uses if use.id in sketch[chosen].uses]
    st.html(sentence_list(quoted[:_LISTED], (use.citation for use in quoted)))
    first_of(_LISTED, len(quoted), "")


def _way_to_mend(request: SurveyRequest, word: str) -> None:
    hint = "Edit them on the word map. Come back, and the entry has yours."
    view = map_view(request, word) | {"tab": [EDIT]}
    st.page_link("pages/word_map.py", label="Mend the senses", help=hint, query_params=view)


def show_entry(address: DictionaryAddress, request: SurveyRequest) -> None:
    """Draft the entry of the typed lemma."""
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        word = address.text("Headword", "word", placeholder="such as: run", width=260).strip()
    drafted = _fetch(request, word) if word else None
    if not drafted:
        return
    entry, uses = drafted
    with bar:
        st.caption(f"From {entry.mapped:,} of {entry.total:,} uses.")
        _way_to_mend(request, word)
        with st.popover("Export"):
            for format in FORMATS.values():
                write = partial(format.write, [entry])
                offer(format.title, write, word, "entry", ending=format.ending)
    st.caption(inert(describe_forms(entry.forms, entry.forms_left_out)))
    text, sketch = st.columns([3, 2], gap="large")
    text.html(_entry_html(entry))
    with sketch:
        _show_sketch(address, entry, uses)
