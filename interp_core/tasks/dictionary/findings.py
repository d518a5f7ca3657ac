"""What a corpus has to say against one entry of a dictionary."""

import math
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import combinations

from interp_core.foundations.supersenses import pos_of
from interp_core.foundations.use import Use
from interp_core.foundations.wording import counted, percent
from interp_core.senses.dictionaries.mending import pos_meant
from interp_core.senses.division import NEW_SENSE, Sense
from interp_core.senses.inventory import ListedExample, ListedSense
from interp_core.senses.shares import Share
from interp_core.tasks.dictionary.survey import Surveyed

UNCOVERED = "uncovered"
UNSEEN = "unseen"
ORDER = "order"
KINDS = (UNCOVERED, UNSEEN, ORDER)
_FEWEST_FOR_UNSEEN = 30  # uses; in fewer, a sense with a tenth of the uses is often missed
_UNSEEN_AT_MOST = 3  # uses: with more expected, a sample has none under one time in twenty
_QUOTED = 8


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that may need mending."""

    word: str
    kind: str
    message: str
    uses: int
    """How many of the drawn uses it rests on."""
    quoted: tuple[Use, ...] = ()
    senses: tuple[int, ...] = ()
    """By their places in the entry: the one that is unseen, or all in their better order."""
    about: tuple[ListedSense, ...] = ()
    """The same senses, themselves."""
    new_sense: ListedSense | None = None

    def to_dict(self) -> dict[str, object]:
        """The finding as the command writes it."""
        found = {"kind": self.kind, "message": self.message, "uses": self.uses}
        found |= {"examples": [use.text for use in self.quoted], "senses": list(self.senses)}
        if self.new_sense:
            found |= {"label": self.new_sense.name, "gloss": self.new_sense.definition or None}
        return found


def _quoted(found: Surveyed, sense: Sense) -> tuple[Use, ...]:
    rows = dict.fromkeys([*sense.typical, *found.division.rows_of(sense.id)])
    return tuple(found.uses[row] for row in list(rows)[:_QUOTED])


def _uncovered(found: Surveyed, sense: Sense, share: Share) -> Finding:
    name = sense.label.removeprefix(f"{NEW_SENSE}: ")
    typical = (found.uses[row] for row in sense.typical)
    examples = tuple(ListedExample(use.text, (use.start, use.end)) for use in typical)
    pos = pos_of(sense.supersense) if sense.supersense else ""
    return Finding(
        word=found.word,
        kind=UNCOVERED,
        message=f"No sense covers {counted(sense.size, 'use')} ({percent(share.share)}): {name}.",
        uses=sense.size,
        quoted=_quoted(found, sense),
        new_sense=ListedSense(name, sense.definition or "", examples, pos),
    )


def _unseen(found: Surveyed, place: int, sense: ListedSense) -> Finding:
    """A sample cannot show that a sense is unused, only that it is rare."""
    how_rare = "which are all that were found"
    if sum(found.tally.copies) < found.tally.total:
        how_rare = f"so under {math.ceil(100 * _UNSEEN_AT_MOST / len(found.uses))}% of them all"
    return Finding(
        word=found.word,
        kind=UNSEEN,
        message=f"“{sense.title}” was not seen in {len(found.uses):,} uses, {how_rare}.",
        uses=0,
        quoted=tuple(each.use for each in sense.examples[:_QUOTED]),
        senses=(place,),
        about=(sense,),
    )


def _out_of_order(found: Surveyed, listed: dict[int, ListedSense]) -> Iterator[Finding]:
    """Within a part of speech, find a sense that is surely commoner than one before it."""
    cards = {sense.listed.id: sense for sense in found.division.senses if sense.listed}
    of_cards = found.shares()
    shares = {place: of_cards[sense.id] for place, sense in cards.items()}
    by_pos = defaultdict(list)
    for place, sense in listed.items():
        if place in cards:
            by_pos[sense.pos].append(place)
    for places in by_pos.values():
        pairs = ((a, b) for a, b in combinations(places, 2) if shares[b].low > shares[a].high)
        earlier, later = max(pairs, key=lambda pair: shares[pair[1]].share, default=(None, None))
        if earlier is None or later is None:
            continue
        told = [f"“{listed[n].title}” ({percent(shares[n].share)})" for n in (later, earlier)]
        order = tuple(sorted(places, key=lambda place: -shares[place].share))
        yield Finding(
            word=found.word,
            kind=ORDER,
            message=f"{told[0]} stands after {told[1]}.",
            uses=cards[later].size,
            quoted=_quoted(found, cards[later]),
            senses=order,
            about=tuple(listed[place] for place in order),
        )


def findings_of(
    found: Surveyed, listed: dict[int, ListedSense], headwords: Set[str], pos: str | None
) -> Iterator[Finding]:
    """Set a word's uses against the senses that its entry lists, by their places, in order."""
    for sense, share in zip(found.division.senses, found.shares(), strict=True):
        has_own_entry = sense.phrase in headwords
        if sense.is_new and not has_own_entry:
            yield _uncovered(found, sense, share)
    seen = {sense.listed.id for sense in found.division.senses if sense.listed}
    if len(found.uses) >= _FEWEST_FOR_UNSEEN:
        for place, unseen in listed.items():
            # Among the uses of one part of speech, another's senses were not looked for.
            if place not in seen and pos in (None, pos_meant(unseen.pos)):
                yield _unseen(found, place, unseen)
    yield from _out_of_order(found, listed)
