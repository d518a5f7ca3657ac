"""Edit a word's senses from Python, as the Edit tab does."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Generic, Self, TypeVar

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace, name_key
from interp_core.senses.inventory import ASIDE
from interp_core.senses.listing import Listing
from interp_core.senses.saved.editing import Editor
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.wordmap.word_map import WordMap, analysis_of, with_senses

Published = TypeVar("Published")


class SenseEditor(Generic[Published]):
    """A sense is given by its cluster's `label` or `id`, and a use by its context's `id`.

    Nothing is stored until `save`.
    """

    def __init__(
        self, start: WordMap, detail: int, publish: Callable[[WordMap], Published]
    ) -> None:
        self._map = start
        self._detail = detail
        self._publish = publish
        self._library = SenseLibrary(Workspace.local())
        query = start.request.query
        listing = start.division().listing
        self._stored = next((s for s in self._library.all() if s.listing == listing), None)
        unsaved = listing or Listing(query.headword, (), "")
        self._edited = self._stored or SavedSenses.of(unsaved, query.headword, query.lang)

    @property
    def word_map(self) -> Published:
        """The map with the edits so far."""
        return self._publish(self._map)

    @contextlib.contextmanager
    def _editing(self) -> Iterator[Editor]:
        editor = Editor(analysis_of(self._map), self._map.division(self._detail), self._edited)
        yield editor
        self._show(editor.result())

    def _show(self, senses: SavedSenses) -> None:
        self._edited = senses
        self._map = with_senses(self._map, senses.listing)

    def _number(self, sense: str | int) -> int | None:
        cards = self._map.division(self._detail).every_sense
        if isinstance(sense, str):
            return next((c.id for c in cards if name_key(c.label) == name_key(sense)), None)
        return sense if 0 <= sense < len(cards) else None

    def _id(self, editor: Editor, sense: str | int) -> int:
        number = self._number(sense)
        if number is None:
            labels = "; ".join(c.label for c in self._map.division(self._detail).senses)
            raise SenseAtlasError(f"There is no sense '{sense}'. Choose from: {labels}.")
        return editor.sense_of(number)

    def _rows(self, uses: str | Sequence[str]) -> list[int]:
        row_of = {use.id: row for row, use in enumerate(self._map.uses)}
        ids = [uses] if isinstance(uses, str) else list(uses)
        if unknown := [id for id in ids if id not in row_of]:
            raise SenseAtlasError(f"No use has the id '{unknown[0]}'. Give ids of the contexts.")
        return [row_of[id] for id in ids]

    def rename(self, sense: str | int, name: str) -> Self:
        """Give a sense your own name."""
        with self._editing() as editor:
            editor.rename(self._id(editor, sense), name)
        return self

    def define(self, sense: str | int, definition: str) -> Self:
        """Give a sense your own definition."""
        with self._editing() as editor:
            editor.define(self._id(editor, sense), definition)
        return self

    def merge(self, sense: str | int, into: str | int) -> Self:
        """Make two senses one."""
        with self._editing() as editor:
            editor.merge(self._id(editor, sense), self._id(editor, into))
        return self

    def split(self, sense: str | int) -> Self:
        """Divide a sense in two."""
        with self._editing() as editor:
            editor.split(self._id(editor, sense))
        return self

    def put_first(self, sense: str | int) -> Self:
        """Move a sense to the head of the entry."""
        with self._editing() as editor:
            editor.put_first(self._id(editor, sense))
        return self

    def move(self, uses: str | Sequence[str], sense: str | int) -> Self:
        """Decide the sense of some uses; like ones follow. A new name makes a new sense."""
        with self._editing() as editor:
            is_new = isinstance(sense, str) and self._number(sense) is None
            id = editor.new_sense(str(sense)) if is_new else self._id(editor, sense)
            editor.move(self._rows(uses), id)
        return self

    def set_aside(self, uses: str | Sequence[str]) -> Self:
        """Count some uses in no sense."""
        with self._editing() as editor:
            editor.move(self._rows(uses), ASIDE)
        return self

    def star(self, uses: str | Sequence[str]) -> Self:
        """Mark some uses as examples for the entry."""
        with self._editing() as editor:
            editor.star(self._rows(uses))
        return self

    def save(self, name: str | None = None) -> Published:
        """Store the senses, for the app and for later maps, and give the map that has them.

        Without `name`, saved senses that the map started from are brought up to date.
        """
        library = self._library
        with self._editing() as editor:
            edited = editor.result()
        if self._stored and name in (None, self._stored.name):
            library.update(self._stored, edited)
            self._stored = library.open(edited.name)
        else:
            self._stored = library.add(replace(edited, name=name or library.free_name(edited.name)))
        self._library.choose(self._stored)
        self._show(self._stored)
        return self.word_map
