"""The user's senses on the word map: which are shown, and how a change to them is saved."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import digest
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.server import action, workspace
from interp_core.frontends.ui.wordmap.view import MapAddress
from interp_core.senses.assigning import remembered
from interp_core.senses.division import Division
from interp_core.senses.saved.editing import Editor
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.word_map import WordMap, analysis_of, with_senses

MODELS_OWN = "model"  # no saved set has this id


def offered(request: MapRequest) -> dict[str, SavedSenses | None]:
    """The senses that could be shown, by id. Those in use come first."""
    saved = SenseLibrary(workspace()).of_word(request.query)
    return {**{each.id: each for each in saved}, MODELS_OWN: None}


def title_of(senses: SavedSenses | None) -> str:
    """What the list of senses calls one of its options."""
    return f"Saved as “{senses.name}”" if senses else "The model’s senses"


def chosen(address: MapAddress, request: MapRequest) -> SavedSenses | None:
    """The saved senses that the address names, or else the word's that are in use."""
    options = offered(request)
    titles = {id: title_of(senses) for id, senses in options.items()}
    return options[address.one_of("the senses", "senses", list(titles), shown=titles.__getitem__)]


@dataclass(frozen=True)
class Shown:
    """The map as it is on screen, with the senses that an edit would start from."""

    address: MapAddress
    word_map: WordMap
    detail: int
    saved: SavedSenses | None
    is_ready: bool
    """Until the map is whole and the saved senses are laid over it, it has the model's."""

    @classmethod
    def of(
        cls, address: MapAddress, found: WordMap, saved: SavedSenses | None, detail: int
    ) -> "Shown":
        """Lay the saved senses over a map, in the background if that takes any encoding."""
        if saved is None or found.tally is None:
            return cls(address, found, detail, None, is_ready=found.tally is not None)
        state = st.session_state
        key = digest("senses", found.request.key, saved.key)
        if state.get("applied", [None])[0] != key:
            applied = _applied(found, saved, key)
            if applied is None:
                return cls(address, found, detail, None, is_ready=False)
            state["applied"] = key, applied
        return cls(address, state["applied"][1], detail, saved, is_ready=True)

    @property
    def division(self) -> Division:
        """The senses on screen."""
        return self.word_map.division(self.detail)

    @property
    def key(self) -> str:
        """A key for which use lies in which sense, for the keys of controls.

        A new name leaves it alone, so that the box beside it keeps the focus. A split changes it,
        so that a second click finds nothing to act on.
        """
        return digest(self.word_map.request.key, self.division.assignment)[:8]

    def edit(self, step: Callable[[Editor], object]) -> Callable[[], None]:
        """Make a callback that saves what `step` does."""
        return action(self._save, step)

    def undo(self) -> None:
        """Take the last edit back."""
        if saved := self._caught_up().saved:
            SenseLibrary(workspace()).undo(saved)

    def start_new_set(self) -> SavedSenses:
        """Save the model's senses as they are shown, for editing."""
        library = SenseLibrary(workspace())
        query = self.word_map.request.query
        empty = SavedSenses(library.free_name(query.headword), query.headword, query.lang)
        saved = library.add(Editor(analysis_of(self.word_map), self.division, empty).result())
        library.choose(saved)
        if "senses" in st.query_params:
            self.address.change(senses=saved.id)
        return saved

    def _caught_up(self) -> "Shown":
        """Leaving a text box by clicking a button makes two changes to what was shown once."""
        library = SenseLibrary(workspace())
        key, latest = st.session_state.get("latest_edit", (None, None))
        is_newer = key == (self.key, self.saved and self.saved.id) and latest != self.saved
        if not (is_newer and library.has(latest.name) and library.open(latest.name) == latest):
            return self
        newer = replace(self, saved=latest, word_map=with_senses(self.word_map, latest.listing))
        return newer if newer.key == self.key else self

    def _save(self, step: Callable[[Editor], object]) -> None:
        library = SenseLibrary(workspace())
        now = self._caught_up()
        query = self.word_map.request.query
        headword = query.headword
        if now.saved is None and library.of_word(query):
            raise SenseAtlasError(
                f"You have saved senses of '{headword}' by now, so nothing was done. Look again, "
                "and repeat the step if it is still needed."
            )
        start = now.saved or SavedSenses("", headword, query.lang)
        editor = Editor(analysis_of(now.word_map), now.division, start)
        step(editor)  # a refusal comes before any set is made
        saved = now.saved or self.start_new_set()
        edited = replace(editor.result(), name=saved.name, id=saved.id)
        library.update(saved, edited)
        st.session_state["latest_edit"] = (
            (self.key, self.saved and self.saved.id),
            library.open(saved.name),
        )


def _applied(found: WordMap, saved: SavedSenses, key: str) -> WordMap | None:
    listing = saved.listing
    analysis = analysis_of(found)
    known = {*remembered(analysis, listing), *(each.use.id for each in saved.uses if each.decided)}
    if known.issuperset(analysis.ids):  # nothing needs encoding
        return with_senses(found, listing)
    job = waiting.job_for("senses", key, lambda _: with_senses(found, listing))
    applied: WordMap | None = waiting.outcome("senses", job)
    return applied
