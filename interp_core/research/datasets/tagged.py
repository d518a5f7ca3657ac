"""A use of a word with a dictionary's sense, in one form for all the sense-tagged corpora."""

from dataclasses import dataclass

from interp_core.foundations.passages import Passage, Target


@dataclass(frozen=True, slots=True)
class TaggedUse:
    """One use, and what people said that it means."""

    text: str
    start: int
    end: int
    lemma: str
    inventory: str
    """Whose senses these are. Only uses with one inventory and one lemma can be compared."""
    sense: str
    kin: str
    """Senses of one kin may be one sense to a dictionary's editor, so they teach nothing."""
    source: str
    sense_keys: tuple[str, ...] = ()
    """The WordNet senses that it may have, if any are known."""

    def as_passage(self) -> Passage:
        """Give the sentence with this use as its only target."""
        return Passage(self.text, (Target(self.start, self.end),))
