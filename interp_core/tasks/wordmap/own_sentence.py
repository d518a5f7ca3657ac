"""Where a new sentence lands on a map, and how near it comes to each sense on the way up."""

from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.use import Use
from interp_core.labelling.labeller import open_dictionary
from interp_core.mathematics.linear import unit
from interp_core.mathematics.neighbours import nearest
from interp_core.mathematics.projection import place
from interp_core.senses.division import Division
from interp_core.senses.encoding import meanings
from interp_core.tasks.wordmap.builder import pictured_space
from interp_core.tasks.wordmap.word_map import WordMap
from interp_core.text.segmentation import is_word, word_spans
from interp_core.wordnet.function_words import function_words

_NEIGHBOURS = 5


@dataclass(frozen=True)
class Landing:
    """One use in the user's own sentence, placed on a finished map."""

    use: Use
    vectors: Array
    """(layers, width)"""
    xy: Array
    """(pictures, 2)"""
    neighbours: list[int]
    """The rows of the map that are most like it."""

    def sense(self, division: Division) -> int:
        """The sense that most of its neighbours have."""
        nearby = [division.assignment[row] for row in self.neighbours]
        return max(nearby, key=nearby.count)


def land(word_map: WordMap, sentence: str) -> list[Landing]:
    """Place each use of the word in a sentence."""
    request = word_map.request
    query = request.query
    spans = query.matcher(query.corpora[0]).find(sentence) or query.matcher_of_all_forms().find(
        sentence
    )
    if not spans:
        wanted = "' or '".join(query.words)
        raise SenseAtlasError(f"Your sentence does not contain '{wanted}'. Write one that does.")
    encoded = request.senses.reader.encode([Use(sentence, *span) for span in spans])
    new = pictured_space(request, encoded).astype("f4")
    rows = pictured_space(request, word_map.encoded).astype("f4")
    xy = np.stack([place(new[:, n], rows[:, n], word_map.xy[:, n]) for n in word_map.layers], 1)
    known = meanings(word_map.encoded)
    close, _ = nearest(meanings(encoded) - known.mean(0), known - known.mean(0), _NEIGHBOURS)
    return list(map(Landing, encoded.uses, encoded.vectors, xy, close.tolist()))


def nearness_by_layer(word_map: WordMap, landing: Landing, detail: int = 0) -> Array:
    """Give the (senses, layers) cosine to each sense's centroid, less the mean over the senses.

    So 0 favours no sense. A word with one sense keeps its plain cosine.
    """
    division = word_map.division(detail)
    if not division.senses:
        raise SenseAtlasError("Every use on the map is set aside. Give some of them a sense.")
    members = (division.rows_of(sense.id) for sense in division.senses)
    centroids = np.array([word_map.encoded.vectors[rows].mean(0, dtype="f4") for rows in members])
    cosines = (unit(centroids) * unit(landing.vectors.astype("f4"))).sum(-1)
    return np.asarray(cosines - cosines.mean(0) if len(cosines) > 1 else cosines)


def other_content_words(word_map: WordMap, sentence: str) -> list[str]:
    """The words of a sentence that could be followed in the mapped word's place."""
    query = word_map.request.query
    left_out = function_words(query.lang, open_dictionary(word_map.request.senses.labels))
    left_out |= {word.lower() for word in query.words}
    words = (sentence[start:end] for start, end in word_spans(sentence, query.lang))
    return list(dict.fromkeys(w for w in words if is_word(w) and w.lower() not in left_out))
