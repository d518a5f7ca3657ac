"""What to compare words across, and the uses that this draws of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from interp_core.corpora.groups import Grouping
from interp_core.corpora.provenance import Provenance
from interp_core.corpora.query import Drawing, Query
from interp_core.corpora.uses import Search, in_turns
from interp_core.foundations import limits
from interp_core.foundations.cache import owned_key
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.use import Use
from interp_core.labelling.labeller import open_dictionary
from interp_core.senses.model import SenseModel
from interp_core.wordnet.function_words import function_words

DEFAULT_USES = 100
DEFAULT_WORDS = 20
FEWEST_USES = 10  # in a group; fewer cannot show a sense that a tenth of the uses have
_SAMPLED_SENTENCES = 5000  # to find frequent words in
Drawn = list[tuple[int, Use]]
"""Uses, each with the number of its group."""


@dataclass(frozen=True)
class CompareRequest:
    """The groups, the model that reads their uses, and how many are drawn from each."""

    grouping: Grouping
    senses: SenseModel
    drawing: Drawing

    def __post_init__(self) -> None:
        if self.drawing.limit < FEWEST_USES:
            raise SenseAtlasError(f"A group needs {FEWEST_USES} uses or more. Raise the limit.")
        most = self.drawing.limit * len(self.grouping.groups)
        limits.check_limit("uses of a word", most, limits.MAX_USES, "Lower the limit.")

    def on_worker(self) -> "CompareRequest":
        """The same request, with the model of the machine that this runs on."""
        return replace(self, senses=self.senses.on_worker())

    def query(self, word: str) -> Query:
        """The query for one word. Words with commas are spellings of one word."""
        return self.senses.query(word, self.grouping.corpora, self.drawing)

    def cache_key(self, *parts: object) -> str:
        """The key of a cache entry that was made with this request."""
        groups = [group.key for group in self.grouping.groups]
        own = (groups, self.grouping.is_ordered, self.senses.fingerprint, self.drawing)
        return owned_key((corpus.id for corpus in self.grouping.corpora), own, *parts)

    def provenance(self) -> Provenance:
        """The record of how the comparison is made."""
        more = {"by": self.grouping.by, "groups": self.grouping.names}
        return self.senses.provenance(self.grouping.corpora, self.drawing, more)

    def searches(self, word: str) -> list[Search]:
        """A search for a simple random sample of the word in each group."""
        query = self.query(word)
        return [
            replace(
                query.search(group.corpus),
                column=group.column,
                only=group.values,
                is_balanced=False,
            )
            for group in self.grouping.groups
        ]

    def common_words(self, count: int) -> list[str]:
        """Content words of the corpora, the commonest first."""
        wordnet = open_dictionary(self.senses.labels)
        lists = [
            corpus.common_words(count, function_words(corpus.lang, wordnet), _SAMPLED_SENTENCES)
            for corpus in self.grouping.corpora
        ]
        return list({word.lower(): word for word in in_turns(lists)}.values())

    def frequent_words(self, count: int = DEFAULT_WORDS) -> list[str]:
        """Content words with enough uses in at least two of the groups."""
        words = self.common_words(5 * count)
        comparable = (word for word in words if is_enough(draw(self.searches(word), FEWEST_USES)))
        chosen = list(islice(comparable, count))
        if not chosen:
            raise SenseAtlasError(
                f"No frequent word has {FEWEST_USES} uses in two groups. Choose larger groups."
            )
        return chosen


def draw(searches: Sequence[Search], limit: int) -> Drawn:
    """Draw up to `limit` uses from each group's search."""
    samples = [search.sample(limit) for search in searches]
    return in_turns([[(number, use) for use in uses] for number, uses in enumerate(samples)])


def is_enough(drawn: Drawn) -> bool:
    """Whether at least two groups have enough uses to be compared."""
    sizes = Counter(group for group, _ in drawn)
    large_groups = sum(size >= FEWEST_USES for size in sizes.values())
    return large_groups >= 2
