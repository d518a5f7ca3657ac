"""A finished, or partly finished, word map."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from interp_core.corpora.groups import Grouping
from interp_core.corpora.uses import Tally
from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.use import Use
from interp_core.senses.analysis import Analysis
from interp_core.senses.counts import SenseCounts, count_by_sense
from interp_core.senses.division import Division
from interp_core.senses.encoding import Encoded
from interp_core.senses.every_use import every_use
from interp_core.senses.finding import DETAILS
from interp_core.senses.listing import Listing
from interp_core.senses.saved.answers import Answer
from interp_core.senses.shares import Share, shares_of
from interp_core.senses.wording import worded
from interp_core.tasks.wordmap.request import MapRequest


@dataclass(frozen=True, eq=False)
class WordMap:
    """The uses of a word, with a place for each at every layer of the model."""

    request: MapRequest
    drawn: Encoded = field(repr=False)
    """All the uses that were read."""
    encoded: Encoded = field(repr=False)
    """Those of them that are the word, and so are on the map."""
    xy: Array = field(repr=False)
    """(uses, pictures, 2): a picture for each layer, and perhaps one for the sense branch."""
    divisions: tuple[Division, ...] = field(repr=False)
    """One for each of `DETAILS`."""
    supersenses: tuple[str | None, ...] = field(repr=False)
    wordnet_keys: tuple[str | None, ...] = field(repr=False)
    separation: tuple[float, ...] = field(repr=False)
    """The silhouette of the default senses at each layer; empty if there is only one."""
    phrases: dict[str, list[int]] = field(repr=False)
    tally: Tally | None = field(default=None, repr=False)
    """None until the map is whole."""

    @property
    def word(self) -> str:
        """What was typed."""
        return self.request.query.text

    @property
    def model(self) -> str:
        """The name of the model that read the uses."""
        return self.request.senses.model.id.name

    @property
    def uses(self) -> tuple[Use, ...]:
        """The uses that were drawn."""
        return self.encoded.uses

    @property
    def layers(self) -> list[int]:
        """The numbers of the pictures."""
        return list(range(self.xy.shape[1]))

    def layer_name(self, layer: int) -> str:
        """What one of the pictures is called."""
        is_branch = self.layers[layer] == self.encoded.vectors.shape[1]
        return "Sense branch" if is_branch else f"Layer {self.layers[layer]}"

    def check_layer(self, layer: int) -> None:
        """Refuse a layer that the map does not have."""
        if not -len(self.layers) <= layer < len(self.layers):
            raise SenseAtlasError(f"There is no layer {layer}. Choose 0 to {self.layers[-1]}.")

    def vectors_at(self, layer: int) -> Array:
        """The uses' float32 (uses, width) vectors behind one of the pictures."""
        self.check_layer(layer)
        encoded = self.encoded
        if encoded.sense_vectors is not None and self.layers[layer] == encoded.vectors.shape[1]:
            return encoded.sense_vectors
        return encoded.vectors[:, self.layers[layer]].astype("f4")

    def division(self, detail: int = 0) -> Division:
        """The senses at a level of detail, from -2, the coarsest, to 2, the finest."""
        return self.divisions[DETAILS.index(max(DETAILS[0], min(detail, DETAILS[-1])))]

    def shares(self, detail: int = 0) -> list[Share]:
        """Each sense's estimated share of all the uses. Empty until the map is whole."""
        return shares_of(self.division(detail), self.tally) if self.tally else []

    def counted(self, of_drawn: Tally) -> "WordMap":
        """The whole map, given how the drawn uses stand to all."""
        lang = self.request.query.lang
        return replace(self, tally=of_drawn.of_those_kept(self.drawn.uses, self.uses, lang))

    def divided_as(self, division: Division) -> "WordMap":
        """The same map with other senses, which stand at every level of detail."""
        return replace(self, divisions=(division,) * len(DETAILS))


@lru_cache(maxsize=4)
def _analyse(request: MapRequest, encoded: Encoded) -> Analysis:
    return request.senses.analyse(encoded, request.query.language_of(encoded.uses))


def analysis_of(word_map: WordMap) -> Analysis:
    """All that it takes to divide a map's uses in another way."""
    return _analyse(word_map.request, word_map.encoded)


def with_senses(word_map: WordMap, listing: Listing | None) -> WordMap:
    """Sort a map's uses into given senses, if there are any."""
    if listing is None:
        return word_map
    return word_map.divided_as(word_map.request.senses.assign(analysis_of(word_map), listing))


def every_use_csv(word_map: WordMap, detail: int, report: Report = silent) -> bytes:
    """Write a row for every use in the corpora, with its sense and who decided that."""
    request = word_map.request
    division = word_map.division(detail)
    labelled = every_use(request.senses, request.query, analysis_of(word_map), division, report)
    first = ("sense", "decided by")  # what is said of the whole sense comes last
    return to_csv(
        use.to_row({name: cells[name] for name in first}) | cells for use, _, cells in labelled
    )


def counts_of(
    word_map: WordMap,
    detail: int,
    grouping: Grouping,
    answers: Sequence[Answer],
    report: Report = silent,
) -> SenseCounts:
    """Count the map's senses in each group of its whole corpora."""
    request = word_map.request
    divided = (analysis_of(word_map), word_map.division(detail))
    return count_by_sense(request.senses, request.query, grouping, divided, answers, report)


def with_drafts(word_map: WordMap, detail: int, report: Report = silent) -> WordMap:
    """Let the user's language model, if there is one, word the cards at one level of detail."""
    request = word_map.request
    if request.senses.chat_model is None:
        return word_map
    plain = word_map.division(detail)
    drafted = worded(plain, analysis_of(word_map), request.senses, request.query, report)
    divisions = tuple(drafted if each is plain else each for each in word_map.divisions)
    return replace(word_map, divisions=divisions)
