"""How long work says how far it has got."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a long task has got. A `total` of 0 means that the end is not known."""

    task: str
    done: int = 0
    total: int = 0
    unit: str = ""

    @property
    def fraction(self) -> float:
        """The share that is done; 0 where the end is not known."""
        return min(1.0, self.done / self.total) if self.total else 0.0

    def __str__(self) -> str:
        if not (self.done or self.total):
            return self.task
        scale = 1
        unit = self.unit
        if unit == "bytes":
            scale, unit = (10**6, "MB") if max(self.done, self.total) >= 10**6 else (1000, "kB")
        total = f" of {self.total / scale:,.0f}" if self.total else ""
        return f"{self.task}: {self.done / scale:,.0f}{total} {unit}".rstrip()


Report: TypeAlias = Callable[[Progress], None]


def silent(progress: Progress) -> None:
    """The default progress callback."""
