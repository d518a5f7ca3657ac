"""What tells one model's weights from another's."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ModelId:
    """Which weights an encoder has. A copy in a folder shares the hub model's fingerprint."""

    name: str
    revision: str
    fingerprint: str

    @property
    def is_from_hub(self) -> bool:
        """Whether it came from the hub, and so has a revision of its own."""
        return self.revision != self.fingerprint

    def matches(self, other: "ModelId") -> bool:
        """Whether the two have the same weights."""
        return self.fingerprint == other.fingerprint or self.revision == other.revision
