"""Words with coordinates on named axes: what the Axes page plots."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage
from interp_core.foundations.spreadsheets import to_csv
from interp_core.foundations.use import Use
from interp_core.labelling.annotation import Annotation, by_sentence
from interp_core.labelling.axes import Axes, pool


@dataclass(frozen=True, eq=False)
class Points:
    """Words to plot, with their coordinates on every axis."""

    title: str
    labels: tuple[str, ...]
    uses: Sequence[Use]
    coordinates: Array
    """(words, labels)"""
    gold: Array | None = None
    """Each word's true label, as an index into `labels`, where that is known."""

    @classmethod
    def of_sample(
        cls, title: str, sample: Sequence[Passage], axes: Axes, coordinates: Array
    ) -> "Points":
        """Labelled words, with coordinates that were computed for them."""
        words = [(passage, target) for passage in sample for target in passage.targets or ()]
        uses = [Use(passage.text, target.start, target.end) for passage, target in words]
        gold = np.array([axes.labels.index(target.labels[0]) for _, target in words])
        return cls(title, axes.labels, uses, coordinates, gold)

    @classmethod
    def of_own_examples(cls, axes: Axes) -> "Points":
        """The examples of the user's own axes.

        Each one's coordinates come from the fold that left it out.
        """
        rows = axes.info["held_out_examples"]
        uses = [Use(*row[:3]) for row in rows]
        gold = np.array([axes.labels.index(row[3]) for row in rows])
        return cls("your examples", axes.labels, uses, np.array([row[4] for row in rows]), gold)

    @classmethod
    def of_uses(cls, word: str, uses: Sequence[Use], vectors: Array, axes: Axes) -> "Points":
        """The uses of one word, from their (uses, layers, width) vectors."""
        coordinates = axes.transform(pool(vectors, axes.layers))
        return cls(f"uses of “{word}”", axes.labels, uses, coordinates)

    @classmethod
    def of_annotation(cls, annotation: Annotation) -> "Points":
        """The labelled words of a text."""
        found = [
            (Use(sentence, word.start - offset, word.end - offset), word.coordinates)
            for offset, sentence, words in by_sentence(annotation)
            for word in words
            if word.coordinates is not None
        ]
        coordinates = np.array([row for _, row in found]).reshape(-1, len(annotation.labels))
        return cls("your text", annotation.labels, [use for use, _ in found], coordinates)

    @property
    def predicted(self) -> Array:
        """Each word's largest axis, as an index into `labels`."""
        return np.asarray(self.coordinates.argmax(1))

    def class_sizes(self) -> dict[str, int]:
        """How many words have each true label."""
        return Counter(() if self.gold is None else (self.labels[index] for index in self.gold))

    def confusion(self) -> Array:
        """Count the words in a (gold, predicted) table."""
        from sklearn.metrics import confusion_matrix

        return np.asarray(
            confusion_matrix(self.gold, self.predicted, labels=range(len(self.labels)))
        )

    def ends(self, label: str, count: int = 12) -> tuple[list[str], list[str]]:
        """The different words with the highest, and with the lowest, coordinate on an axis."""
        order = np.argsort(-self.coordinates[:, self.labels.index(label)])
        words = [self.uses[row].word.lower() for row in order]
        return list(dict.fromkeys(words))[:count], list(dict.fromkeys(reversed(words)))[:count]

    def drawn_rows(self, pair: Sequence[str], *, mistakes_only: bool) -> Array:
        """The words that a plot of two axes shows.

        Of those with true labels, it has only these two labels'.
        """
        if self.gold is None:
            return np.arange(len(self.uses))
        is_drawn = np.isin(self.gold, [self.labels.index(label) for label in pair])
        return np.flatnonzero(is_drawn & ((self.gold != self.predicted) | (not mistakes_only)))

    def row(self, index: int) -> dict[str, object]:
        """One word's cells in a table."""
        use = self.uses[index]
        return {
            "words": self.title,
            "sentence": use.text,
            "word": use.word,
            "start": use.start,
            "end": use.end,
            "gold": None if self.gold is None else self.labels[self.gold[index]],
            "largest": self.labels[int(self.coordinates[index].argmax())],
        }


@dataclass(frozen=True)
class Drawn:
    """The words of one group that one plot shows."""

    axes: Axes
    points: Points
    rows: Array


def points_csv(drawn: Sequence[Drawn], selected: Collection[str] = ()) -> bytes:
    """Write each word once for each set of axes, though it be in several plots."""
    rows = {}
    for each in drawn:
        points = each.points
        for row in each.rows.tolist():
            coordinates = points.coordinates[row].astype(float).round(6)
            rows[each.axes.name, points.title, row] = {
                **points.row(row),
                "basis": each.axes.name,
                "model": each.axes.model.name,
                "selected": "yes" if points.uses[row].id in selected else "no",
                **dict(zip(points.labels, coordinates, strict=True)),
            }
    return to_csv(rows.values())
