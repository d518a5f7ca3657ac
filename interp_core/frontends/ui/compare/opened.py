"""One compared word: its verdict, its senses in each group, and its sentences."""

from collections import Counter
from functools import partial

import streamlit as st

from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.storage import digest
from interp_core.frontends.figures.senses import shares_figure
from interp_core.frontends.jobs import Job
from interp_core.frontends.ui import counts, waiting
from interp_core.frontends.ui.address import NO_CHOICE, Address
from interp_core.frontends.ui.compare.controls import CompareView
from interp_core.frontends.ui.components import selectable
from interp_core.frontends.ui.server import NO_TOOLS, workspace
from interp_core.frontends.ui.text import first_of, inert, offer, sentence_list
from interp_core.frontends.ui.wordmap.view import EDIT
from interp_core.senses.counts import SenseCounts
from interp_core.senses.saved.answers import load_answers
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.compare.comparing import count_word
from interp_core.tasks.compare.request import FEWEST_USES, CompareRequest
from interp_core.tasks.compare.results import WordChange

_LISTED = 20


def _verdict(word: WordChange) -> str:
    name = f"**{inert(word.word)}**"
    if word.change is None:
        return name
    first, second = map(inert, word.between)
    if word.changed:
        verdict = f"The senses of {name} shifted, most between {first} and {second}."
    elif word.p is None:
        verdict = f"No senses of {name} could be told apart, so no shift can be tested."
        verdict += (
            " Its contexts differ more than those of words as frequent." * word.contexts_differ
        )
    elif word.contexts_differ:
        verdict = (
            f"The senses of {name} did not clearly shift, but its contexts differ more than "
            "those of words as frequent."
        )
    else:
        verdict = f"{name} shows no clear change, in its senses or in its contexts."
    findings = filter(None, (sense.finding for sense in word.senses))
    told = (inert(f"{finding[0].upper()}{finding[1:]}.") for finding in findings)
    return " ".join([verdict, *told, f"Change: {word.with_interval}."])


def _shares(address: Address[CompareView], word: WordChange, groups: list[str]) -> None:
    labels = [sense.label for sense in word.senses]
    shares = {}
    for group in groups:
        number = word.groups.index(group)
        shares[group] = Counter({sense.label: sense.counts[number] for sense in word.senses})

    def open_bar(places: list[list[int]]) -> None:
        for group, sense in places[:1]:
            address.change(group=groups[group], sense=labels[sense])

    key = f"shares:{digest(address.view)}"  # so that no bar stays selected after Back
    figure = shares_figure(shares, labels, has_legend=True)
    st.plotly_chart(figure, **selectable(key, open_bar), selection_mode="points", config=NO_TOOLS)


def _sentences(address: Address[CompareView], word: WordChange, groups: list[str]) -> None:
    labels = [sense.label for sense in word.senses]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        group = address.select_or_not("Group", "group", groups, blank="all")
        sense = address.select_or_not("Sense", "sense", labels, blank="all")
        in_group = (
            each for each in word.sentences if group in (NO_CHOICE, word.groups[each.group])
        )
        uses = [each for each in in_group if sense in (NO_CHOICE, labels[each.sense])]
        table = partial(to_csv, word.sentence_rows(uses))
        offer("Sentences as CSV", table, word.word, group, sense, ending="csv", disabled=not uses)
    glosses = {each.label: each.gloss for each in word.senses}
    if gloss := glosses.get(sense):
        st.caption(inert(gloss))
    shown = uses[:_LISTED]
    notes = (
        " · ".join(dict.fromkeys([word.groups[each.group], labels[each.sense], each.use.citation]))
        for each in shown
    )
    st.html(sentence_list((each.use for each in shown), notes))
    first_of(len(shown), len(uses))


def _count_every_use(
    address: Address[CompareView], request: CompareRequest, word: WordChange
) -> None:
    query = request.query(word.word)
    given = SenseLibrary(workspace()).listings([query]) if address.view.saved else {}
    answers = load_answers(workspace(), query.headword, query.lang).answers
    key = digest(request.cache_key("counts", word.word), given, answers)
    total = sum(search.sentences() for search in query.searches())

    def work(job: Job) -> SenseCounts:
        return count_word(request, word.word, given.get(word.word), answers, job.report)

    if found := counts.fetch_counts(key, total, work):
        counts.show_counts(address, found, request.grouping)


def _way_to_mend(request: CompareRequest, word: WordChange) -> None:
    first, *others = request.grouping.corpora
    view = {"word": word.word, "corpus": first.name, "tab": EDIT}
    if others:
        view["versus"] = others[0].name
    else:
        view["by"] = request.grouping.groups[0].column
    if request.drawing.inflections:
        view["forms"] = "true"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(inert(f"These senses are {word.whose_senses}."), width="content")
        hint = "Edit them on the word map. Come back to Compare, and it uses yours."
        st.page_link("pages/word_map.py", label="Mend them", help=hint, query_params=view)


def show_compared_word(
    address: Address[CompareView], request: CompareRequest, word: WordChange
) -> None:
    """Show all about one word of the ranking."""
    st.markdown(_verdict(word))
    if word.note:
        st.caption(inert(word.note))
    if word.senses:
        sizes = dict(zip(word.groups, word.uses, strict=True))
        hint = "Label every use of the word, and not only those that were drawn."
        if address.toggle("Count every use", "counted", help=hint):
            _count_every_use(address, request, word)
            _way_to_mend(request, word)
            return
        waiting.forget(counts.SLOT)
        _shares(address, word, [group for group, size in sizes.items() if size >= FEWEST_USES])
        _way_to_mend(request, word)
        _sentences(address, word, [group for group, size in sizes.items() if size])
