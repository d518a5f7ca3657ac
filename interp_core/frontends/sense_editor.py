"""Edit a word's senses from Python, as the Edit tab does."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace, name_key
from interp_core.frontends.published import PublishedMap
from interp_core.senses.division import ASIDE
from interp_core.senses.saved.editing import Editor
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.wordmap.word_map import analysis_of


class SenseEditor:
    """A sense is given by its cluster's `label` or `id`, and a use by its context's `id`.

    Nothing is stored until `save`.
    """

    def __init__(self, start: PublishedMap, detail: int) -> None:
        self.word_map = start
        """The map with the edits so far."""
        self._detail = detail
        self._stored = start.saved if start.saved and start.saved.id else None

    @contextlib.contextmanager
    def _editing(self) -> Iterator[Editor]:
        source = self.word_map.source
        query = source.request.query
        empty = SavedSenses(query.headword, query.headword, (), (), query.lang)
        editor = Editor(
            analysis_of(source), source.division(self._detail), self.word_map.saved or empty
        )
        yield editor
        self.word_map = self.word_map.with_senses(editor.result())

    def _number(self, sense: str | int) -> int | None:
        cards = self.word_map.source.division(self._detail).senses
        if isinstance(sense, str):
            return next((c.id for c in cards if name_key(c.label) == name_key(sense)), None)
        return sense if 0 <= sense < len(cards) else None

    def _id(self, editor: Editor, sense: str | int) -> int:
        number = self._number(sense)
        if number is None:
            labels = "; ".join(c.label for c in self.word_map.clustering(self._detail).clusters)
            raise SenseAtlasError(f"There is no sense '{sense}'. Choose from: {labels}.")
        return editor.sense_of(number)

    def _rows(self, uses: str | Sequence[str]) -> list[int]:
        row_of = {use.id: row for row, use in enumerate(self.word_map.contexts)}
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

    def save(self, name: str | None = None) -> PublishedMap:
        """Store the senses, for the app and for later maps, and give the map that has them.

        Without `name`, saved senses that the map started from are brought up to date.
        """
        library = SenseLibrary(Workspace.local())
        with self._editing() as editor:
            edited = editor.result()
        if self._stored and name in (None, self._stored.name):
            library.update(self._stored, edited)
            self._stored = library.open(edited.name)
        else:
            self._stored = library.add(replace(edited, name=name or library.free_name(edited.name)))
        self.word_map = self.word_map.with_senses(self._stored)
        return self.word_map
