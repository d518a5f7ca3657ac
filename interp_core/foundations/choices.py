"""What a user chose once, and expects to hold from then on."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Literal

from interp_core.foundations.chat import ChatModel
from interp_core.foundations.storage import as_record, locked, read_json, write_json
from interp_core.foundations.workspace import Workspace

FORMAT_VERSION = 1
FILE_NAME = "choices.json"
Care = Literal["automatic", "quick", "careful"]


@dataclass(frozen=True)
class Choices:
    """The choices of one workspace."""

    care: Care = "automatic"
    """Whether senses are found by a small model or a large one."""
    senses: dict[str, str] = field(default_factory=dict)
    """For a language's lemma, the id of the saved senses that are in use."""
    chat_model: ChatModel | None = None
    """What drafts the definitions that no dictionary gives."""


def load_choices(workspace: Workspace) -> Choices:
    """Read the choices, which are the defaults until one is made."""
    path = workspace.root / FILE_NAME
    if not path.exists():
        return Choices()
    return as_record(read_json(path, FORMAT_VERSION), Choices, FILE_NAME)


def change_choices(workspace: Workspace, change: Callable[[Choices], Choices]) -> None:
    """Store what `change` makes of the choices."""
    path = workspace.root / FILE_NAME
    with locked(path):
        changed = change(load_choices(workspace))
        write_json(path, {"format_version": FORMAT_VERSION} | asdict(changed))
