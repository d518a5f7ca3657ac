"""The Edit tab: name, merge and split senses, and settle their uses."""

from dataclasses import replace
from functools import partial

import streamlit as st

from interp_core.foundations import limits
from interp_core.foundations.wording import counted, shortened
from interp_core.frontends.ui import changes, components, uploads
from interp_core.frontends.ui.server import action, workspace
from interp_core.frontends.ui.text import first_of, inert, sentence_list
from interp_core.frontends.ui.wordmap import view
from interp_core.frontends.ui.wordmap.asking import ask_about
from interp_core.frontends.ui.wordmap.checking import show_check
from interp_core.frontends.ui.wordmap.own_senses import Shown, offered, title_of
from interp_core.senses.division import Sense
from interp_core.senses.inventory import ASIDE, Inventory
from interp_core.senses.saved.committing import Step
from interp_core.senses.saved.editing import doubtful_first
from interp_core.senses.saved.importing import as_saved, read_senses
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.wordmap.word_map import analysis_of

_LISTED = 12
_TEMPLATE = "sentence,sense\nShe sat on the bank.,river\nThe bank lent him money.,money"


def _move_to(number: int, rows: list[int], step: Step) -> None:
    st.session_state["followed"] = step.editor.move(rows, step.sense(number))


def _star(row: int, step: Step, *, starred: bool) -> None:
    step.editor.star([row], starred=starred)


def _reword(shown: Shown, sense: Sense) -> None:
    which = f"{shown.key}-{sense.id}"
    box = f"definition-{which}"

    def rename(name: str) -> None:
        shown.save(lambda step: step.reword(sense.id, "name", name, [sense.label]))

    def define(text: str, began_from: str) -> None:
        seen = [began_from, st.session_state.get(f"typed:{box}", began_from)]
        shown.save(lambda step: step.reword(sense.id, "definition", text, seen), box)
        st.session_state[f"typed:{box}"] = text

    # Each box has a place of its own, so that nothing above it can move it.
    with st.container():
        st.text_input("Name", sense.label, **changes.showing(f"name-{which}", sense.label, rename))
    with st.container(key="definition"):
        hint = sense.definition or "Definition"
        components.live_text(
            box, "Definition", sense.own_definition, define, hint=hint, most=limits.MAX_DEFINITION
        )


def _restructure(shown: Shown, sense: Sense) -> None:
    def split(step: Step) -> None:
        step.editor.split(step.same_sense(sense.id))

    def merge(kept: int, step: Step) -> None:
        step.editor.merge(step.sense(sense.id), step.sense(kept))
        shown.address.change(sense="")

    def put_first(step: Step) -> None:
        step.editor.put_first(step.sense(sense.id))
        shown.address.change(sense="")

    others = [other for other in shown.division.every_sense if other.id != sense.id]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Split in two", key=f"split:{shown.key}", on_click=shown.edit(split))
        with st.popover("Merge into", disabled=not others, key=f"merging:{shown.key}"):
            for other in others:
                step = shown.edit(partial(merge, other.id))
                st.button(inert(other.label), key=f"merge:{shown.key}:{other.id}", on_click=step)
        if sense.id:
            st.button("Put first", key=f"first:{shown.key}", on_click=shown.edit(put_first))


def _star_list(shown: Shown, rows: list[int]) -> None:
    division = shown.division
    for row in rows:
        is_starred = row in division.starred
        note = division.label_of(division.assignment[row])
        if row in division.decided:
            note += " ✎"
        with st.container(horizontal=True, wrap=False):
            st.button(
                "★" if is_starred else "☆",
                key=f"star:{shown.key}:{row}",
                help="Take the star away" if is_starred else "Star it, as an example for the entry",
                type="tertiary",
                disabled=division.assignment[row] == ASIDE,
                on_click=shown.edit(partial(_star, row, starred=not is_starred)),
            )
            st.html(sentence_list([shown.word_map.uses[row]], [note]))


def _one_sense(shown: Shown) -> None:
    division = shown.division
    senses = {str(sense.id + 1): sense for sense in division.every_sense}
    if not senses:
        st.caption("Every use is set aside. Select some, and move them to a sense.")
        return
    sense = senses[shown.address.one_of("the sense", "sense", list(senses))]
    # Buttons, since a list would have to be made anew, perhaps while open, after each renaming.
    with st.container(horizontal=True, key="sense-list"):
        for number, each in senses.items():
            shown.address.button(
                inert(f"{shortened(each.label, 24)} ({each.size})"),
                {"sense": number},
                key=f"sense:{shown.key}:{number}",
                type="primary" if each is sense else "secondary",
            )
    _reword(shown, sense)
    _restructure(shown, sense)
    starred = (row for row in division.starred if division.assignment[row] == sense.id)
    _star_list(shown, sorted({*starred, *sense.typical}))


def _selected(shown: Shown, rows: list[int]) -> None:
    if not rows:
        st.caption("Draw a loop around some points, click one, or search under Sentences.")
        return
    numbers = {sense.label: sense.id for sense in shown.division.every_sense}

    def move(name: str, step: Step) -> None:
        sense = step.sense(numbers[name]) if name in numbers else step.editor.new_sense(name)
        st.session_state["followed"] = step.editor.move(rows, sense)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            f"Move the {len(rows)} selected to",
            list(numbers),
            None,
            placeholder="a sense, or type a new name",
            accept_new_options=True,
            **changes.one_shot("move", lambda name: shown.save(partial(move, name))),
        )
        aside = shown.edit(partial(_move_to, ASIDE, rows))
        st.button("Set aside", key=f"aside:{shown.key}", on_click=aside)
    _star_list(shown, rows[:_LISTED])
    first_of(_LISTED, len(rows), "The table under the map has them all.")


def _doubtful(shown: Shown) -> list[int]:
    """Ask about the most doubtful use, and give its row."""
    skipped: set[str] = st.session_state.setdefault("skipped", set())
    division = shown.division
    uses = shown.word_map.uses
    ranked = doubtful_first(analysis_of(shown.word_map), division)
    row = next((row for row in ranked if uses[row].id not in skipped), None)
    if row is None:
        st.caption("You have settled or skipped every use on this map.")
        return []

    def settle(number: int) -> None:
        shown.edit(partial(_move_to, number, [row]))()

    key = f"{shown.key}:{uses[row].id}"
    with ask_about(uses[row], division.every_sense, key, settle, guess=division.assignment[row]):
        st.button("Set aside", key=f"aside:{key}", shortcut="0", on_click=action(settle, ASIDE))
        skip = action(skipped.add, uses[row].id)
        st.button("Skip", key=f"skip:{key}", shortcut="S", on_click=skip)
    st.caption(
        "The most doubtful come first, with the model’s guess in blue. "
        f"You have decided {len(division.decided)}."
    )
    return [row]


def _from_file(shown: Shown) -> None:
    query = shown.word_map.request.query
    matcher = query.matcher_of_all_forms()
    library = SenseLibrary(workspace())

    def add(inventory: Inventory) -> None:
        senses = as_saved(inventory, query.headword, matcher)
        saved = library.add(replace(senses, name=library.free_name(senses.name)))
        library.choose(saved)
        shown.address.change(word=saved.word, senses=saved.id, task=view.DESCRIBE, tab=view.SENSES)

    read = partial(read_senses, word=query.headword, matcher=matcher)
    title = "A few examples of each sense, a dictionary, or exported senses"
    if found := uploads.read_upload(title, "senses-file", read):
        changes.renew("senses-file")
        action(add, found)()
        st.rerun()
    st.code(_TEMPLATE, language=None)
    reference = shown.word_map.request.senses.reference
    if reference and reference.senses_of(query.headword, query.lang):
        st.button(f"Start from {inert(reference.name)}", on_click=action(add, reference))


def _choose_set(shown: Shown, options: dict[str, SavedSenses | None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if len(options) > 1:
            titles = {id: title_of(senses) for id, senses in options.items()}
            shown.address.select(
                "Senses shown",
                "senses",
                list(titles),
                shown=titles.__getitem__,
                label_visibility="collapsed",
            )
        else:
            st.caption("Each change is saved at once, and can be undone.")
        if shown.saved:
            can_undo = SenseLibrary(workspace()).can_undo(shown.saved)
            st.button("Undo", key="undo", on_click=action(shown.undo), disabled=not can_undo)


def show_editor(shown: Shown, selected: list[int]) -> list[int]:
    """Show the Edit tab, and give the rows to mark on the map."""
    if not shown.is_ready:
        st.caption("You can edit the senses when the map is finished.")
        return selected
    options = offered(shown.word_map.request)
    _choose_set(shown, options)
    with st.container():
        task = shown.address.segments("Task", "task", view.TASKS, label_visibility="collapsed")
        if followed := st.session_state.pop("followed", 0):
            st.toast(f"{counted(followed, 'similar use')} followed.")
    if task == view.CHECK:
        show_check(shown)
        return []
    if task == view.FROM_FILE:
        _from_file(shown)
    elif shown.saved is None and len(options) > 1:
        st.caption("These are the model’s senses. Choose yours above to go on editing them.")
        st.button("Start another set from these", on_click=action(shown.start_new_set))
    elif task == view.DOUBTFUL:
        return _doubtful(shown)
    elif task == view.SELECTED:
        _selected(shown, selected)
    else:
        _one_sense(shown)
    return selected
