"""What annotation returns."""

import html
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from interp_core.corpora.provenance import Provenance
from interp_core.corpora.readers.own_tables import own_heading
from interp_core.foundations.arrays import Array
from interp_core.foundations.frames import as_html, frame, table_html
from interp_core.foundations.passages import Span

if TYPE_CHECKING:
    import pandas

_HEADINGS = ("word", "label", "score", "sense", "start", "end", "corrected")


@dataclass(frozen=True)
class Word:
    """A word, multiword or punctuation mark. Function words and punctuation have no label."""

    start: int
    end: int
    text: str
    label: str | None = None
    top: tuple[tuple[str, float], ...] = ()
    """The three best labels and their scores, the best first."""
    sense: str | None = None
    """A WordNet 3.0 sense key."""
    lang: str | None = None
    corrected: bool = False
    coordinates: Array | None = field(default=None, repr=False, compare=False)
    """One for each of the annotation's `labels`."""
    embedding: Array | None = field(default=None, repr=False, compare=False)
    """In the probe's subspace."""

    def moved(self, offset: int) -> "Word":
        """The same word in a longer text, where its sentence starts at `offset`."""
        return replace(self, start=self.start + offset, end=self.end + offset)

    def to_row(self) -> dict[str, object]:
        """Its cells in a table of words."""
        score = self.top[0][1] if self.top else None
        cells = (self.text, self.label, score, self.sense, self.start, self.end, self.corrected)
        return dict(zip(_HEADINGS, cells, strict=True))

    def to_dict(self) -> dict[str, Any]:
        """The word as `annotate` writes it in JSON."""
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "label": self.label,
            "top": [{"label": label, "score": score} for label, score in self.top],
            "sense": self.sense,
            **({"corrected": True} if self.corrected else {}),
        }


@dataclass(frozen=True)
class Annotation:
    """A text and its words. Offsets are half-open code points into `text`."""

    text: str
    words: tuple[Word, ...]
    sentences: tuple[Span, ...]
    labels: tuple[str, ...] = field(repr=False)
    """The names of the axes."""
    provenance: Provenance | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The text and its words, as `annotate` writes them in JSON."""
        words = [word.to_dict() for word in self.words]
        provenance = self.provenance and self.provenance.to_dict()
        return {"text": self.text, "words": words, "provenance": provenance}

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each labelled word."""
        return frame(map(Word.to_row, self.labelled_words), _HEADINGS)

    def _repr_html_(self) -> str:
        parts = []
        end = 0
        for word in self.labelled_words:
            label = f'<sub style="opacity:.65"> {html.escape(word.label or "")}</sub>'
            before = html.escape(self.text[end : word.start])
            end = word.end
            parts.append(f"{before}<b>{html.escape(word.text)}</b>{label}")
        return as_html(f"<p>{''.join(parts)}{html.escape(self.text[end:])}</p>")

    @property
    def labelled_words(self) -> list[Word]:
        """The words that have a label."""
        return [word for word in self.words if word.label]

    def profile(self) -> dict[str, float]:
        """Each label's share of the labelled words."""
        counts = Counter(word.label for word in self.words if word.label)
        return {label: count / counts.total() for label, count in counts.most_common()}


class Annotations(list[Annotation]):
    """One for each text of a list, or each row of a table."""

    def __init__(self, items: Iterable[Annotation], table: Iterable[Mapping[str, object]]) -> None:
        super().__init__(items)
        self._table = list(table)

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each labelled word, after the columns of its text's row."""
        return frame(
            {**row, **{own_heading(name, row): cell for name, cell in word.to_row().items()}}
            for row, annotation in zip(self._table, self, strict=True)
            for word in annotation.labelled_words
        )

    def _repr_html_(self) -> str:
        return table_html(f"{len(self):,} texts", self.to_frame())


def by_sentence(annotation: Annotation) -> list[tuple[int, str, list[Word]]]:
    """The start, text and words of each sentence."""
    groups = []
    position = 0
    for start, end in annotation.sentences:
        first = position
        while position < len(annotation.words) and annotation.words[position].start < end:
            position += 1
        groups.append((start, annotation.text[start:end], list(annotation.words[first:position])))
    return groups
