"""What to label, and what to set it against."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st
from natsort import natsorted
from streamlit.delta_generator import DeltaGenerator

from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.groups import Group
from interp_core.corpora.library import list_corpora
from interp_core.foundations import limits
from interp_core.foundations.workspace import name_key
from interp_core.frontends.launch import LAUNCH
from interp_core.frontends.resolve import for_a_corpus, model_of
from interp_core.frontends.ui import needs
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.axes_controls import choose_axes
from interp_core.frontends.ui.corpus_controls import cached_groups, corpus_names, whole_corpus
from interp_core.frontends.ui.server import workspace
from interp_core.frontends.ui.text import inert
from interp_core.labelling.axes import AXES, CALIBRATED
from interp_core.labelling.catalogue import Catalogue
from interp_core.tasks.profile.labelling import LabelRequest
from interp_core.tasks.profile.sides import Side, sides_of
from interp_core.tasks.profile.store import Labelled, Part
from interp_core.text.resources import has_starter

WHOLE = "the whole corpus"
NOTHING = "nothing"
_REST = "a sample of the rest"
_GENERAL = "a sample of the starter corpus"
_FIRST_BOOK = "book: Alice's Adventures in Wonderland"
_BY_COLUMN = "each other, by "
_ANOTHER_CORPUS = "corpus: "
_OPENED = ("group", "label", "word")


@dataclass(frozen=True)
class ProfileView(View):
    """What the address holds."""

    corpus: str = STARTER
    part: str = ""
    against: str = ""
    periods: str = ""
    basis: str = CALIBRATED
    encoder: str = ""
    dictionary: bool = True
    group: str = ""
    label: str = ""
    word: str = ""

    CLEARS = {  # noqa: RUF012
        "corpus": ("part", "against", "periods", *_OPENED),
        "part": ("against", "periods", *_OPENED),
        "against": ("periods", "group", "word"),
        "periods": ("group", "word"),
        "basis": ("encoder", *_OPENED),
        "group": ("word",),
        "label": ("word",),
    }


def part_name(part: Part) -> str:
    """What the list of parts calls one of them."""
    return f"{part.column}: {part.value}" if part.column else WHOLE


def _parts(corpus: Corpus) -> dict[str, Part]:
    """Values that differ only in their capitals are one part."""
    parts = [Part()]
    for column, values in corpus.columns.items():
        spellings = {name_key(value): value for value in reversed(natsorted(values))}
        if len(spellings) > 1:
            parts += [Part(column, value) for value in corpus.in_order(column, spellings.values())]
    return {part_name(part): part for part in parts}


def _references(corpus: Corpus, part: Part) -> list[str]:
    options = [_REST] if part.column else []
    if has_starter(corpus.lang) and corpus.name != STARTER:
        options.append(_GENERAL)
    options.append(NOTHING)
    columns = (name for name, values in corpus.columns.items() if len(values) != 1)
    options += [_BY_COLUMN + name for name in columns if name != part.column]
    return options + [_ANOTHER_CORPUS + name for name in corpus_names() if name != corpus.name]


def choose_sides(address: Address[ProfileView], bar: DeltaGenerator) -> list[Side]:
    """Show the controls in `bar`, and any waiting for a download below it."""
    with bar:
        name = address.select("Corpus", "corpus", corpus_names(), width=190)
    corpus = whole_corpus(name)
    parts = _parts(corpus)
    usual = _FIRST_BOOK if _FIRST_BOOK in parts else WHOLE
    with bar:
        part = parts[address.select("Part", "part", list(parts), usual)]
        against = address.select("Set against", "against", _references(corpus, part))
        with st.popover("Options"), st.container(width=340):
            if against.startswith(_BY_COLUMN):
                hint = "how many, or where they start: 1900, 1980"
                address.text("Periods", "periods", most=200, placeholder=hint)
            choice = choose_axes(address)
            dictionary = address.toggle("Use the dictionary", "dictionary")
    if dictionary:
        needs.require(needs.WORDNET)

    labelled = [(corpus, part)]
    groups: Sequence[Group] = ()
    if against == _REST:
        labelled.append((corpus, replace(part, is_reference=True)))
    elif against == _GENERAL:
        labelled.append((whole_corpus(STARTER), Part(is_reference=True)))
    elif against.startswith(_ANOTHER_CORPUS):
        labelled.append((whole_corpus(against.removeprefix(_ANOTHER_CORPUS)), Part()))
    elif against.startswith(_BY_COLUMN):
        column = against.removeprefix(_BY_COLUMN)
        grouping = cached_groups((corpus,), column, address.view.periods, (), limits.MAX_LABELS)
        groups = grouping.groups
        for note in grouping.notes:
            st.caption(inert(note))
    annotation = for_a_corpus(choice.request(dictionary=dictionary), LAUNCH.runtime)
    return sides_of([LabelRequest(*each, annotation, workspace()) for each in labelled], groups)


def view_of(
    labelled: Labelled, others: Sequence[Labelled], catalogue: Catalogue
) -> dict[str, str] | None:
    """Give the address that shows just these labels; None if their corpus or axes are gone."""
    corpus = next((c for c in list_corpora(workspace()) if c.id == labelled.corpus_id), None)
    axes = next(filter(labelled.was_made_with, catalogue.of_kind(AXES)), None)
    if labelled.part.is_reference or corpus is None or axes is None:
        return None
    rest = (corpus.id, replace(labelled.part, is_reference=True))
    has_rest = labelled.part.column and any(
        (each.corpus_id, each.part) == rest and each.was_made_with(axes) for each in others
    )
    return {
        "corpus": corpus.name,
        "part": part_name(labelled.part),
        "against": _REST if has_rest else NOTHING,
        "basis": axes.name,
        "encoder": model_of(axes) or labelled.model,
        "dictionary": str(labelled.was_made_with(axes, dictionary=[True])).lower(),
    }
