"""What a user has typed into each text box, and what it held before something replaced that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from interp_core.foundations import limits
from interp_core.foundations.storage import as_record, digest, locked, parse_json, write_json
from interp_core.foundations.workspace import Workspace

FORMAT_VERSION = 3
_KEPT = 10  # earlier texts of each box


@dataclass(frozen=True)
class Draft:
    """The text of one box."""

    text: str = ""
    earlier: tuple[str, ...] = ()
    """The latest last."""
    followed: tuple[str, ...] = ()
    """The ids of the corrections whose sentences have been edited in this text."""
    followed_earlier: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The same for earlier texts, by their digests."""
    records: tuple[dict[str, Any], ...] = ()
    """Of the file that was last read into the box: each one's text, and the columns that it had."""

    def replaced_by(self, text: str, earlier: Sequence[str]) -> "Draft":
        """Change the text for another. Each text keeps the corrections that follow it."""
        every = self.followed_earlier | {digest(self.text): self.followed}
        kept = {key: every[key] for key in map(digest, earlier) if every.get(key)}
        return Draft(text, tuple(earlier), every.get(digest(text), ()), kept, self.records)


def drafts_path(workspace: Workspace) -> Path:
    """The file of a workspace's drafts."""
    return workspace.root / "drafts.json"


def parse_drafts(stored: bytes, name: str) -> dict[str, Draft]:
    """Read stored or exported drafts."""
    return as_record(parse_json(stored, name, FORMAT_VERSION).get("drafts"), dict[str, Draft], name)


def load_drafts(workspace: Workspace) -> dict[str, Draft]:
    """Each box's draft."""
    path = drafts_path(workspace)
    try:
        return parse_drafts(path.read_bytes(), path.name)
    except FileNotFoundError:
        return {}


def change_draft(workspace: Workspace, box: str, edit: Callable[[Draft], Draft]) -> None:
    """Replace a box's draft by what `edit` makes of it."""
    path = drafts_path(workspace)
    with locked(path):
        drafts = load_drafts(workspace)
        if box not in drafts:
            workspace.check_room()
        drafts[box] = edit(drafts.get(box, Draft()))
        stored = {name: asdict(draft) for name, draft in drafts.items()}
        write_json(path, {"format_version": FORMAT_VERSION, "drafts": stored})


def save_draft(
    workspace: Workspace,
    box: str,
    text: str,
    *,
    replaces: bool = False,
    followed: tuple[str, ...] = (),
) -> None:
    """Keep a box's text. With `replaces`, it did not grow from the last, which is kept too."""
    limits.check_limit("characters", len(text), limits.MAX_DRAFT_CHARACTERS, "Shorten the text.")

    def edit(old: Draft) -> Draft:
        if replaces and old.text.strip() and old.text != text:
            return old.replaced_by(text, (*old.earlier, old.text)[-_KEPT:])
        return replace(old, text=text, followed=followed)

    change_draft(workspace, box, edit)


def add_drafts(workspace: Workspace, imported: Mapping[str, Draft]) -> None:
    """Take in drafts from elsewhere. A box with text keeps it, and gains the rest as earlier."""
    for box, new in imported.items():
        limits.check_limit("characters", len(new.text), limits.MAX_DRAFT_CHARACTERS, "Shorten it.")
        change_draft(workspace, box, partial(_joined, new))


def _joined(new: Draft, old: Draft) -> Draft:
    kept = old if old.text.strip() else new
    texts = dict.fromkeys([*new.earlier, new.text, *old.earlier])
    return replace(
        kept, earlier=tuple(text for text in texts if text.strip() and text != kept.text)
    )


def bring_back(workspace: Workspace, box: str) -> None:
    """Put the latest earlier text in a box. The texts take turns, so that this loses nothing."""

    def edit(old: Draft) -> Draft:
        *earlier, text = [*filter(str.strip, [old.text]), *old.earlier] or [""]
        return old.replaced_by(text, earlier)

    change_draft(workspace, box, edit)


def clear_drafts(workspace: Workspace) -> None:
    """Delete every draft."""
    with locked(drafts_path(workspace)):
        drafts_path(workspace).unlink(missing_ok=True)
