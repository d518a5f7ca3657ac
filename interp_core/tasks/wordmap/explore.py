"""Ask things of a finished map: what its uses have, which match a search, and which lie near."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from interp_core.corpora.query import Query
from interp_core.foundations.supersenses import POS_NAMES, full_name, pos_of
from interp_core.foundations.use import OWN_COLUMN, column_heading
from interp_core.labelling.axes import Axes, pool
from interp_core.labelling.labeller import open_dictionary
from interp_core.mathematics.neighbours import nearest
from interp_core.senses.division import Division
from interp_core.senses.encoding import meanings
from interp_core.senses.inventory import ASIDE
from interp_core.tasks.wordmap.word_map import WordMap
from interp_core.text.normalisation import plain
from interp_core.text.segmentation import word_spans
from interp_core.text.spelling import usual_form

UNKNOWN = "unknown"
SENSE = "sense"
POSITION = "position in the sentence"
GLOSSED = ("predicted sense", "gold sense")
"""The attributes whose values are WordNet's keys."""
Columns = Mapping[str, list[Any]]
_NEIGHBOURS = 5
_MOST_GROUPS = 30  # bars that can still be read
_BUILT_IN = (SENSE, "pattern", "part of speech", "supersense", *GLOSSED, "word form", "source")


def attributes(word_map: WordMap, detail: int = 0) -> dict[str, list[Any]]:
    """Everything that the uses can be coloured by, where any of them has a value for it."""
    division = word_map.division(detail)
    uses = word_map.uses
    found: dict[str, list[Any]] = {
        SENSE: [division.label_of(number) for number in division.assignment],
        "pattern": [_pattern_of(division, row) for row in range(len(uses))],
        "part of speech": [label and POS_NAMES[pos_of(label)] for label in word_map.supersenses],
        "supersense": [label and full_name(label) for label in word_map.supersenses],
        "predicted sense": list(word_map.wordnet_keys),
        "gold sense": [use.gold_sense for use in uses],
        "word form": [usual_form(use.word, None) for use in uses],
        "source": [use.source for use in uses],
        "corpus": [use.corpus for use in uses],
        POSITION: [len(word_spans(use.text[: use.start])) + 1 for use in uses],
    }
    for column in dict.fromkeys(column for use in uses for column in use.fields):
        found[column_heading(column)] = [use.fields.get(column) for use in uses]
    return {name: values for name, values in found.items() if any(values)}


def _pattern_of(division: Division, row: int) -> str | None:
    sense = division.assignment[row]
    return None if sense == ASIDE else division.senses[sense].patterns[division.patterns[row]].label


def colourings(query: Query) -> list[str]:
    """The attributes to offer, known before any use is drawn."""
    columns = dict.fromkeys(column for corpus in query.corpora for column in corpus.columns)
    columns.pop("source", None)
    return [*_BUILT_IN, "corpus", POSITION, *map(column_heading, columns)]


def labels_in(word_map: WordMap, axes: Axes) -> list[str]:
    """Each use's label on the user's own axes."""
    coordinates = axes.transform(pool(word_map.encoded.vectors, axes.layers))
    return [axes.labels[best] for best in coordinates.argmax(1)]


def search(word_map: WordMap, text: str) -> list[int]:
    """The rows whose sentence holds some text."""
    wanted = plain(text).casefold()
    return [row for row, use in enumerate(word_map.uses) if wanted in plain(use.text).casefold()]


def between_senses(word_map: WordMap, detail: int) -> list[int]:
    """The rows that are nearly as close to another sense as to their own."""
    return [row for row, other in enumerate(word_map.division(detail).between) if other >= 0]


def neighbours(word_map: WordMap, rows: Sequence[int]) -> list[int]:
    """The uses outside `rows` that are nearest to their centre, in the model's own space."""
    known = meanings(word_map.encoded)
    centred = known - known.mean(0)
    ranked, _ = nearest(
        centred[list(rows)].mean(0, keepdims=True), centred, len(rows) + _NEIGHBOURS
    )
    inside = set(rows)
    return [row for row in ranked[0].tolist() if row not in inside][:_NEIGHBOURS]


def _compared_attribute(query: Query) -> str:
    if len(query.corpora) > 1:
        return "corpus"
    return "word form" if len(query.words) > 1 else column_heading(query.drawing.balance_by)


def sense_shares(query: Query, columns: Columns) -> tuple[str, dict[str, Counter[str]]]:
    """Name what a query compares, and count each sense's uses in the largest groups of that."""
    compared = _compared_attribute(query)
    if compared not in columns:
        compared = "source"
    shares: dict[str, Counter[str]] = {}
    for sense, group in zip(columns[SENSE], columns[compared], strict=True):
        shares.setdefault(str(group or UNKNOWN), Counter())[sense] += 1
    largest = sorted(shares, key=lambda name: (-shares[name].total(), name))[:_MOST_GROUPS]
    return compared.removeprefix(OWN_COLUMN), {name: shares[name] for name in sorted(largest)}


def glossed(word_map: WordMap, keys: Sequence[str | None]) -> list[str | None]:
    """Put WordNet's sense keys in words that a reader can use. Other names stay as they are."""
    wordnet = open_dictionary(word_map.request.senses.labels)
    names = {}
    for key in set(keys):
        if key and wordnet and (sense := wordnet.sense(key)):
            names[key] = f"{POS_NAMES[sense.pos]} {sense.number}: {wordnet.gloss(key)}"
    return [key and names.get(key, key) for key in keys]
