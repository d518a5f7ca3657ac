"""The user's senses on the word map: which are shown, and how a change to them is saved."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from interp_core.foundations.storage import digest
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.server import action, workspace
from interp_core.frontends.ui.wordmap.view import MapAddress
from interp_core.senses.assigning import remembered
from interp_core.senses.division import Division
from interp_core.senses.saved.committing import Step, View
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.word_map import WordMap, analysis_of, with_drafts, with_senses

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

    def with_drafts(self) -> "Shown":
        """Add a language model's drafts once they are there. The map does not wait for them."""
        request = self.word_map.request
        if request.senses.chat_model is None or not self.is_ready or self.saved:
            return self
        key = digest("drafts", request.key, self.detail, request.senses.chat_model)
        job = waiting.job_for(
            "drafts", key, lambda j: with_drafts(self.word_map, self.detail, j.report)
        )
        return replace(self, word_map=waiting.outcome("drafts", job) or self.word_map)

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

    @property
    def _view(self) -> View:
        request = self.word_map.request
        analysis = analysis_of(self.word_map)
        return View(request.senses, request.query, analysis, self.division, self.saved)

    def save(self, edit: Callable[[Step], object], box: str | None = None) -> None:
        """Keep what `edit` does. All that is typed into one `box` in a row is one step to undo."""
        last_box, last_key = st.session_state.get("latest_edit", (None, None))
        amends = last_key if box and box == last_box else None
        saved = self._view.commit(SenseLibrary(workspace()), edit, amends=amends)
        st.session_state["latest_edit"] = box, saved.key

    def edit(self, edit: Callable[[Step], object]) -> Callable[[], None]:
        """Make a callback that saves what `edit` does."""
        return action(self.save, edit)

    def undo(self) -> None:
        """Take the last edit back. It may be one that came together with this click."""
        library = SenseLibrary(workspace())
        _, last_key = st.session_state.get("latest_edit", (None, None))
        own = (
            s for s in library.all() if self.saved and (s.id, s.key) == (self.saved.id, last_key)
        )
        if saved := next(own, self.saved):
            library.undo(saved)

    def start_new_set(self) -> None:
        """Save the model's senses as they are shown, for editing."""
        self.address.change(senses=self._view.start_set(SenseLibrary(workspace())).id)


def _applied(found: WordMap, saved: SavedSenses, key: str) -> WordMap | None:
    listing = saved.listing
    analysis = analysis_of(found)
    known = {*remembered(analysis, listing), *(each.use.id for each in saved.uses if each.decided)}
    if known.issuperset(analysis.ids):  # nothing needs encoding
        return with_senses(found, listing)
    job = waiting.job_for("senses", key, lambda _: with_senses(found, listing))
    applied: WordMap | None = waiting.outcome("senses", job)
    return applied
