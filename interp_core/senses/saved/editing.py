"""The changes that a user can make to senses. A sense's number and a row are those on screen.

An edit changes only the senses that it names, and only among the uses that are on screen.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from interp_core.foundations import limits
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import free_name, name_key
from interp_core.mathematics.clustering import small_groups
from interp_core.mathematics.few_shot import followers, leads
from interp_core.senses.analysis import Analysis
from interp_core.senses.assigning import remember, remembered
from interp_core.senses.cards import describe
from interp_core.senses.division import NEW_SENSE, Division
from interp_core.senses.inventory import ASIDE, MODEL, SET_ASIDE, USER, ListedSense
from interp_core.senses.listing import counterparts
from interp_core.senses.saved.records import SavedSenses, SavedUse

_KEPT_EXAMPLES = 30  # of each sense, besides those that the user decided
_UNSAVED = 10**6  # ids from here on stand for possible new senses


def doubtful_first(analysis: Analysis, division: Division) -> list[int]:
    """The rows that the user has not decided, the least sure of its sense first."""
    assignment = np.array(division.assignment)
    placed = np.flatnonzero(assignment != ASIDE)
    if not len(placed):
        return []
    order = placed[np.argsort(leads(analysis.rows_for_examples[placed], assignment[placed]))]
    return list(order[~np.isin(order, division.decided)].tolist())


def _as_the_corpus_has_them(saved: SavedSenses, analysis: Analysis) -> dict[str, SavedUse]:
    """Give the saved uses by id, with each decision on the use that stands for it here."""
    uses = {each.use.id: each for each in saved.uses}
    decided = (each.use for each in saved.uses if each.decided)
    for id, use in counterparts(decided, analysis.uses, analysis.evidence.lang).items():
        if id != use.id:
            uses[use.id] = replace(uses.pop(id), text=use.text, start=use.start, end=use.end)
    return uses


class Editor:
    """Make changes, then take `result`. An empty `saved` starts from the senses that are shown."""

    def __init__(self, analysis: Analysis, shown: Division, saved: SavedSenses) -> None:
        self._analysis = analysis
        self._shown = shown
        self._saved = saved
        self._senses = {sense.id: sense for sense in saved.senses}
        self._uses = _as_the_corpus_has_them(saved, analysis)
        self._predicted = remembered(analysis, saved.listing)
        cards = shown.every_sense
        self._ids = [card.listed.id if card.listed else _UNSAVED + card.id for card in cards]
        self._labels = np.array([*self._ids, ASIDE])[list(shown.assignment)]
        if not saved.senses:
            for sense in shown.senses:
                self.sense_of(sense.id)

    def sense_of(self, number: int) -> int:
        """The id of a sense that is shown. A possible new sense becomes a saved one."""
        id = self._ids[number]
        if id >= _UNSAVED:
            title = self._shown.senses[number].label.removeprefix(f"{NEW_SENSE}: ")
            self._ids[number] = self._add(self._free_name(title), MODEL)
            self._labels[self._labels == id] = self._ids[number]
        return self._ids[number]

    def _is_taken(self, name: str, but: int | None = None) -> bool:
        names = [sense.name for sense in self._senses.values() if sense.id != but]
        return name_key(name) in map(name_key, [SET_ASIDE, *names])

    def _free_name(self, title: str) -> str:
        return free_name(title, [SET_ASIDE, *(sense.name for sense in self._senses.values())])

    def _checked(self, name: str, sense: int | None = None) -> str:
        name = " ".join(name.split())
        limits.check_limit("characters", len(name), limits.MAX_QUERY_CHARACTERS, "Shorten it.")
        if not name:
            raise SenseAtlasError("A sense needs a name. Type one.")
        if self._is_taken(name, sense):
            raise SenseAtlasError(f"Another sense is called '{name}'. Merge them, or rename one.")
        return name

    def _add(self, name: str, named_by: str) -> int:
        limits.check_limit("senses", len(self._senses) + 1, limits.MAX_SENSES, "Merge some.")
        id = max(self._senses, default=-1) + 1
        self._senses[id] = ListedSense(name, id=id, named_by=named_by)
        return id

    def new_sense(self, name: str) -> int:
        """Add a sense that has no uses yet, and give its id."""
        return self._add(self._checked(name), USER)

    def rename(self, sense: int, name: str) -> None:
        """Give a sense the user's own name."""
        name = self._checked(name, sense)
        if name != self._senses[sense].name:
            self._senses[sense] = replace(self._senses[sense], name=name, named_by=USER)

    def define(self, sense: int, definition: str) -> None:
        """Give a sense the user's own definition."""
        limits.check_limit("characters", len(definition), limits.MAX_DEFINITION, "Shorten it.")
        if definition.strip() != self._senses[sense].definition:
            defined = replace(self._senses[sense], definition=definition.strip())
            self._senses[sense] = replace(defined, defined_by=USER, licence="", defined_in="")

    def put_first(self, sense: int) -> None:
        """Move a sense to the head of the entry."""
        self._senses = {sense: self._senses[sense]} | self._senses

    def merge(self, gone: int, kept: int) -> None:
        """Make two senses one, in every corpus. Neither definition is lost."""
        if gone == kept:
            raise SenseAtlasError("Choose two different senses to merge.")
        defined = [each for each in (self._senses[kept], self._senses.pop(gone)) if each.definition]
        definition = "; ".join(each.definition for each in defined)
        authors = " and ".join(dict.fromkeys(each.defined_by for each in defined))
        self._senses[kept] = replace(self._senses[kept], definition=definition, defined_by=authors)
        self._labels[self._labels == gone] = kept
        self._predicted |= {id: kept for id, sense in self._predicted.items() if sense == gone}
        for id, use in self._uses.items():
            if use.sense == gone:
                self._uses[id] = replace(use, sense=kept)

    def split(self, sense: int) -> None:
        """Divide a sense in two. The part with fewer of the user's decisions leaves them behind."""
        rows = np.flatnonzero(self._labels == sense)
        is_decided = self._is_decided()[rows]
        leaving = rows[:0]
        if len(rows) > 2:
            parts = small_groups(self._analysis.rows[rows], 2)
            decided = np.bincount(parts, is_decided, minlength=2)
            leaving = rows[(parts == int(decided[1] <= decided[0])) & ~is_decided]
        if not 0 < len(leaving) < len(rows):
            raise SenseAtlasError(
                "This sense has too few undecided uses to split. Select some uses, and move them "
                "to a new sense."
            )
        assignment = np.where(self._labels == sense, 0, ASIDE)
        assignment[leaving] = 1
        title = describe(self._analysis, assignment).senses[1].label
        self._labels[leaving] = self._add(self._free_name(title), MODEL)

    def _is_decided(self) -> Array:
        return np.array([id in self._uses and self._uses[id].decided for id in self._analysis.ids])

    def _saved_use(self, row: int) -> SavedUse:
        use = self._analysis.uses[row]
        new = SavedUse(use.text, use.start, use.end, ASIDE, use.full_citation)
        return replace(self._uses.get(use.id, new), sense=int(self._labels[row]))

    def move(self, rows: Sequence[int], sense: int) -> int:
        """Decide that rows have a sense, even if they had it. Say how many others followed them."""
        ids = self._analysis.ids
        sources = set()
        for row in rows:
            use = self._saved_use(row)
            was = use.was if use.decided and use.sense == sense else use.sense
            starred = use.starred and sense != ASIDE
            self._uses[ids[row]] = replace(
                use, sense=sense, chosen_by=USER, starred=starred, was=was
            )
            sources.add(was)
        self._labels[list(rows)] = sense
        if sense == ASIDE:
            return 0
        moved = np.zeros(len(ids), bool)
        for source in sources:
            moved |= self._followers(source, sense)
        self._labels[moved] = sense
        return int(moved.sum())

    def _followers(self, source: int | None, sense: int) -> Array:
        """Mask the uses of `source` that are like those that the user moved from it to `sense`."""
        is_decided = self._is_decided()
        ids = self._analysis.ids
        decisions = {row: self._uses[ids[row]] for row in np.flatnonzero(is_decided)}
        # Decisions of one kind add up, though they are made one at a time.
        leaders = [row for row, use in decisions.items() if (use.was, use.sense) == (source, sense)]
        rows = self._analysis.rows_for_examples
        is_alike = followers(rows, self._labels, np.array(leaders), is_decided)
        return np.asarray(is_alike & (self._labels == source))

    def star(self, rows: Sequence[int], *, starred: bool = True) -> None:
        """Mark examples for the entry, or unmark them. To star one is to vouch for its sense."""
        for row in rows:
            if (number := self._shown.assignment[row]) != ASIDE:
                self.sense_of(number)
                use = self._saved_use(row)
                chosen_by = USER if starred else use.chosen_by
                self._uses[use.use.id] = replace(use, starred=starred, chosen_by=chosen_by)

    def result(self) -> SavedSenses:
        """The senses as they now stand. Where the other uses stand goes into the cache."""
        uses = dict(self._uses)
        predicted = dict(self._predicted)
        for row, id in enumerate(self._analysis.ids):
            if self._labels[row] < _UNSAVED:
                predicted[id] = int(self._labels[row])
                uses[id] = self._saved_use(row)
        undecided = Counter[int]()
        kept = []
        for use in uses.values():
            undecided[use.sense] += not use.decided
            if use.decided or undecided[use.sense] <= _KEPT_EXAMPLES:
                kept.append(use)
        # A sense that has lost its last use goes, unless the user's own words would go with it.
        senses = {
            id: sense
            for id, sense in self._senses.items()
            if id in undecided or sense.definition or sense.named_by != MODEL
        }
        edited = replace(self._saved, senses=tuple(senses.values()), uses=tuple(kept))
        still_there = {id: sense for id, sense in predicted.items() if sense in senses}
        remember(self._analysis, edited.listing, still_there)
        return edited
