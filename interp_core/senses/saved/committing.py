"""Save an edit that was made on a view, which another tab may have made stale."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from interp_core.corpora.query import Query
from interp_core.foundations.errors import SenseAtlasError
from interp_core.senses.analysis import Analysis
from interp_core.senses.division import Division, Sense
from interp_core.senses.inventory import ASIDE
from interp_core.senses.model import SenseModel
from interp_core.senses.saved.editing import Editor
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses

_LOOK_AGAIN = "Look again, and repeat the step if it is still needed."


@dataclass(frozen=True)
class Step:
    """An editor on the senses as they are stored, for a user who saw others."""

    editor: Editor
    seen: Division
    now: Division

    def card(self, number: int) -> Sense:
        """Find what has become of a sense that was seen."""
        seen = self.seen.every_sense[number]
        for card in self.now.every_sense:
            if seen.listed and card.listed and seen.listed.id == card.listed.id:
                return card
            if not seen.listed and self.now.rows_of(card.id) == self.seen.rows_of(number):
                return card
        raise SenseAtlasError(
            f"'{seen.label}' has been merged or changed, perhaps in another tab, so nothing was "
            f"done. {_LOOK_AGAIN}"
        )

    def sense(self, number: int) -> int:
        """Give the editor's id of a sense that was seen, or of `ASIDE`."""
        return ASIDE if number == ASIDE else self.editor.sense_of(self.card(number).id)

    def reword(self, number: int, part: str, text: str, over: Collection[str]) -> None:
        """Set a sense's name or definition, if what stands there is one that the user saw."""
        card = self.card(number)
        stands = card.label if part == "name" else card.own_definition
        if stands.split() not in [each.split() for each in (*over, text)]:
            raise SenseAtlasError(
                f"That {part} has been changed, perhaps in another tab, so yours was not saved: "
                f"“{text}” {_LOOK_AGAIN}"
            )
        change = self.editor.rename if part == "name" else self.editor.define
        change(self.sense(number), text)

    def same_sense(self, number: int) -> int:
        """As `sense`, for a step that must not be taken twice: its uses must be those seen."""
        if self.now.rows_of(self.card(number).id) != self.seen.rows_of(number):
            raise SenseAtlasError(f"That sense has changed since it was shown. {_LOOK_AGAIN}")
        return self.sense(number)


@dataclass(frozen=True)
class View:
    """What a user has in front of them."""

    model: SenseModel
    query: Query
    analysis: Analysis
    division: Division
    saved: SavedSenses | None

    def commit(
        self, library: SenseLibrary, edit: Callable[[Step], object], *, amends: str | None = None
    ) -> SavedSenses:
        """Make an edit on what is stored now, and keep it. The first edit starts a set.

        It is undone together with the last one if that left the set with the key `amends`.
        """
        sets = library.of_word(self.query)
        stored = next((s for s in sets if self.saved is None or s.id == self.saved.id), None)
        if self.saved and stored is None:
            raise SenseAtlasError(f"'{self.saved.name}' has been removed. {_LOOK_AGAIN}")
        now = self.division
        if stored and stored != self.saved:
            now = self.model.assign(self.analysis, stored.listing)
        editor = Editor(self.analysis, now, stored or self._empty(library))
        edit(Step(editor, self.division, now))  # a refusal comes before any set is made
        stored = stored or self.start_set(library)
        edited = replace(editor.result(), name=stored.name, id=stored.id)
        library.update(stored, edited, amends=amends == stored.key)
        return library.open(stored.name)

    def _empty(self, library: SenseLibrary) -> SavedSenses:
        word = self.query.headword
        return SavedSenses(library.free_name(word), word, self.query.lang)

    def start_set(self, library: SenseLibrary) -> SavedSenses:
        """Save the model's senses as they are shown, and put them in use."""
        saved = library.add(Editor(self.analysis, self.division, self._empty(library)).result())
        library.choose(saved)
        return saved
