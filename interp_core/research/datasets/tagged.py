"""A use of a word with a dictionary's sense, in one form for all the sense-tagged corpora."""

from dataclasses import dataclass, replace
from importlib.resources import files

from interp_core.foundations.use import Use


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
    lang: str = "en"
    definition: str = ""
    """Of its sense, if the inventory has one."""
    is_definition: bool = False

    def as_use(self) -> Use:
        """Give the sentence and the span, without the tag."""
        return Use(self.text, self.start, self.end)

    def defined(self) -> "TaggedUse":
        """Give its sense's definition, as one more use of the word."""
        use = Use.of_definition(self.lemma, self.definition)
        return replace(self, text=use.text, start=use.start, end=use.end, is_definition=True)


def read_test_sets() -> dict[str, frozenset[str]]:
    """List the words of each test set, in lower case. Nothing may learn from them."""
    text = files(__package__).joinpath("test_words.txt").read_text("utf-8")
    sections = (section.partition("\n") for section in text.split("\n\n# ")[1:])
    return {name: frozenset(words.lower().split()) for name, _, words in sections}
