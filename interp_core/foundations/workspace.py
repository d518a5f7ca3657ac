"""Whose saved work is in view, and how much more of it there is room for."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import regex

from interp_core.foundations import limits, paths
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import digest, folder_size

_NAME = regex.compile(r"\w[\w .-]{0,59}")  # this \w has marks and joiners too
_FIRST_RELEASES_NAME = re.compile(_NAME.pattern)


@dataclass(frozen=True)
class Workspace:
    """The folder that holds one user's saved work."""

    root: Path
    host: Path | None = None
    """For a visitor to a shared server: the host's folder, to read but never to change."""

    @classmethod
    def local(cls) -> "Workspace":
        """The workspace of the machine's own user."""
        return cls(paths.home())

    @classmethod
    def of_visitor(cls, token: str) -> "Workspace":
        """The workspace of whoever has this cookie."""
        return cls(paths.home() / "visitors" / digest(token), paths.home())

    @property
    def is_visitor(self) -> bool:
        """Whether its user came over the network."""
        return self.host is not None

    @property
    def bases(self) -> Path:
        """The folder of fitted assets, such as the user's own axes."""
        return self.root / "bases"

    def readable(self, kind: str) -> list[Path]:
        """The folders of one kind that this user may read, their own first."""
        return [root / kind for root in (self.root, self.host) if root]

    def check_count(self, things: str, count: int) -> None:
        """Refuse a visitor more of these things than the limit."""
        if self.is_visitor:
            limit = limits.MAX_VISITOR_THINGS[things]
            limits.check_limit(things, count, limit, "Remove some that you no longer need.")

    def check_room(self, more_bytes: int = 0) -> None:
        """Refuse a visitor more of the disk than the limit.

        A new cookie makes a new visitor, so all visitors together have a limit too.
        """
        if not self.is_visitor:
            return
        everyone = self.root.parent
        ask = "Ask whoever runs this server to clear some away."
        count = len({self.root, *everyone.glob("*")})
        limits.check_limit("visitors with saved work", count, limits.MAX_VISITORS, ask)
        own = (folder_size(self.root) + more_bytes) // 10**6
        total = (folder_size(everyone) + more_bytes) // 10**6
        limits.check_limit("MB of your work", own, limits.MAX_VISITOR_MB, "Remove a corpus.")
        limits.check_limit("MB of all visitors' work", total, limits.MAX_VISITORS_MB, ask)


def same_name(first: str, second: str) -> bool:
    """Whether two names differ at most in how Unicode spells their accents."""
    return unicodedata.normalize("NFC", first) == unicodedata.normalize("NFC", second)


def name_key(name: str) -> str:
    """One spelling for all the ways of typing a label or a sense's name."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def suggest_name(text: str, fallback: str) -> str:
    """Make a valid name from any text."""
    words = regex.sub(r"[^\w -]+", " ", unicodedata.normalize("NFC", text))
    return " ".join(words.split()).strip(" -")[:56].strip() or fallback


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """The wanted name or, if that is taken, the same with the first free number."""
    keys = set(map(name_key, taken))
    numbered = (f"{wanted[:56]} {number}" for number in range(2, len(keys) + 3))
    return next(name for name in (wanted, *numbered) if name_key(name) not in keys)


def file_stem(name: str) -> str:
    """A file name for something a user named. It differs wherever names differ beyond case."""
    if not _FIRST_RELEASES_NAME.fullmatch(name):  # those keep the file names that they had
        name = unicodedata.normalize("NFC", name)
    if not (_NAME.fullmatch(name) or _FIRST_RELEASES_NAME.fullmatch(name)):
        raise SenseAtlasError(
            f"'{name[:80]}' cannot be a name. Use 1 to 60 letters, digits, spaces, dots and "
            "hyphens, starting with a letter or a digit."
        )
    folded = name.casefold()
    return f"{paths.slug(folded.replace('.', '-'))[:40]}-{digest(folded)[:6]}"
