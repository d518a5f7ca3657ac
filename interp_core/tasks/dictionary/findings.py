"""What a corpus has to say against one entry of a dictionary."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import combinations

from interp_core.foundations.supersenses import pos_of
from interp_core.foundations.use import Use
from interp_core.foundations.wording import counted, percent
from interp_core.senses.division import NEW_SENSE, Sense
from interp_core.senses.inventory import ListedExample, ListedSense
from interp_core.senses.shares import Share
from interp_core.tasks.dictionary.survey import Surveyed

UNCOVERED = "uncovered"
UNSEEN = "unseen"
ORDER = "order"
KINDS = (UNCOVERED, UNSEEN, ORDER)
_FEWEST_FOR_UNSEEN = 30  # uses; in fewer, a sense with a tenth of the uses is often missed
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
    return Finding(
        word=found.word,
        kind=UNSEEN,
        message=f"None of {len(found.uses):,} uses has the sense “{sense.name}”.",
        uses=0,
        quoted=tuple(each.use for each in sense.examples[:_QUOTED]),
        senses=(place,),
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
        told = [f"“{listed[n].name}” ({percent(shares[n].share)})" for n in (later, earlier)]
        yield Finding(
            word=found.word,
            kind=ORDER,
            message=f"{told[0]} stands after {told[1]}.",
            uses=cards[later].size,
            quoted=_quoted(found, cards[later]),
            senses=tuple(sorted(places, key=lambda place: -shares[place].share)),
        )


def findings_of(
    found: Surveyed, listed: dict[int, ListedSense], headwords: Set[str]
) -> Iterator[Finding]:
    """Set a word's uses against the senses that its entry lists, by their places, in order."""
    for sense, share in zip(found.division.senses, found.shares(), strict=True):
        has_own_entry = sense.phrase in headwords
        if sense.is_new and not has_own_entry:
            yield _uncovered(found, sense, share)
    seen = {sense.listed.id for sense in found.division.senses if sense.listed}
    if len(found.uses) >= _FEWEST_FOR_UNSEEN:
        yield from (_unseen(found, place, listed[place]) for place in listed if place not in seen)
    yield from _out_of_order(found, listed)
