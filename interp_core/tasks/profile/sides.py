"""Plan a profile: which labels it reads, and which groups it counts them in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from interp_core.corpora.groups import Group
from interp_core.foundations.workspace import name_key
from interp_core.tasks.profile.labelling import LabelRequest
from interp_core.tasks.profile.store import Part


@dataclass(frozen=True)
class Side:
    """Labels to make or to find made, and the groups that they are counted in."""

    request: LabelRequest
    groups: Sequence[Group]
    within: Part = Part()
    """The records that count, where more than those were labelled."""


def _side(request: LabelRequest, groups: Sequence[Group]) -> Side:
    """Take a part from the labels of its whole corpus, if those are there."""
    whole = replace(request, part=Part())
    title = request.title
    if not (request.part.column and whole.is_done()):
        return Side(request, groups or [Group(title, request.corpus)])
    if request.part.is_reference:
        title = f"the rest of {request.corpus.name}"
    return Side(whole, groups or [Group(title, request.corpus)], request.part)


def sides_of(requests: Sequence[LabelRequest], groups: Sequence[Group] = ()) -> list[Side]:
    """Plan the sides. `groups` divide one request's labels; without them, each is a group."""
    sides = [_side(request, groups) for request in requests]
    first, *others = sides
    part = requests[0].part
    if any(name_key(other.groups[0].name) == name_key(first.groups[0].name) for other in others):
        title = f"{part.column}: {part.value}" if part.column else f"all of {requests[0].title}"
        sides[0] = replace(first, groups=[replace(first.groups[0], name=title)])
    return sides
