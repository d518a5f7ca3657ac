"""A profile: each label in each group, set against all the other groups together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from interp_core.corpora.provenance import Provenance
from interp_core.foundations.errors import SenseAtlasError
from interp_core.labelling.corrections import Correction, labels_like
from interp_core.mathematics.keyness import log_likelihood, log_ratio
from interp_core.tasks.profile.reading import Counts, Reading
from interp_core.tasks.profile.sides import Side

KEY_FROM = 15.13  # the log-likelihood that chance passes once in 10,000 times
Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Profile:
    """The labelled words of some groups, counted and compared."""

    readings: Sequence[Reading]
    provenance: Provenance
    is_whole: bool

    @classmethod
    def of(cls, sides: Sequence[Side], corrections: Sequence[Correction]) -> "Profile":
        """Read what is labelled so far of each side."""
        readings = []
        for side in sides:
            labelled = side.request.so_far()
            if labelled and labelled.done:
                corpus = side.request.corpus
                readings.append(Reading(labelled, corpus, side.groups, corrections, side.within))
        corpora = list(dict.fromkeys(side.request.corpus for side in sides))
        applied = {place for reading in readings for place in reading.corrected}
        provenance = sides[0].request.annotation.provenance(corpora, corrections=len(applied))
        is_whole = all(side.request.is_done() for side in sides)
        return cls(readings, provenance, is_whole)

    def as_exported(self, rows: Sequence[Row], *, with_provenance: bool = False) -> list[Row]:
        """Make each row say whose labels it counts, and whether the labelling is unfinished."""
        is_corrected = any(reading.corrected for reading in self.readings)
        more: Row = {
            "labels_by": "the model, with your corrections" if is_corrected else "the model"
        }
        if not self.is_whole:
            more["unfinished"] = True
        if with_provenance:
            more["provenance"] = self.provenance.to_dict()
        return [row | more for row in rows]

    @cached_property
    def counts(self) -> dict[str, Counts]:
        """Each group's counts, by its name."""
        return {name: c for reading in self.readings for name, c in reading.counts.items()}

    @cached_property
    def overall(self) -> Counter[str]:
        """Each label's count in all the groups together."""
        return sum((Counter(counts.words) for counts in self.counts.values()), Counter[str]())

    def _measures(self, group: str, count: int, everywhere: int) -> Row:
        size = self.counts[group].total
        cells = (count, size, everywhere - count, self.overall.total() - size)
        return {
            "group": group,
            "count": count,
            "total": size,
            "per_thousand": round(1000 * count / size, 2),
            "log_likelihood": round(log_likelihood(*cells), 3) if cells[3] else None,
            "log_ratio": round(log_ratio(*cells), 3) if cells[3] else None,
        }

    def labels(self) -> list[Row]:
        """A row for each label in each group, the most telling first."""
        rows = []
        for group, counts in self.counts.items():
            for label, everywhere in self.overall.items():
                documents = counts.documents.get(label, 0)
                measures = self._measures(group, counts.words.get(label, 0), everywhere)
                spread = round(documents / counts.all_documents, 3)
                rows.append({"label": label, **measures, "documents": documents, "spread": spread})
        return _ranked(rows)

    def label_named(self, typed: str) -> str:
        """The label that a user means."""
        if typed in self.overall:
            return typed
        if found := labels_like(typed, self.overall):
            if len(found) == 1:
                return found[0]
            raise SenseAtlasError(f"'{typed}' could be {' or '.join(found)}. Give it in full.")
        known = ", ".join(sorted(self.overall))
        raise SenseAtlasError(f"No word has the label '{typed}'. Choose from: {known}.")

    def words(self, label: str) -> list[Row]:
        """A row for each word that has a label, in each group."""
        found = [row for reading in self.readings for row in reading.words(label)]
        everywhere = Counter[str]()
        for _, word, count in found:
            everywhere[word] += count
        return _ranked(
            [
                {"word": word, "label": label} | self._measures(group, count, everywhere[word])
                for group, word, count in found
            ]
        )

    def concordance(
        self, label: str, word: str | None = None, group: str | None = None
    ) -> list[Row]:
        """A row for each use with a label; or only for one word's, in one group."""
        return [
            use.to_row({"label": label, "group": name, "score": score})
            for reading in self.readings
            if group is None or group in reading.counts
            for name, use, score in reading.uses(label, word, group)
        ]


def _ranked(rows: list[Row]) -> list[Row]:
    """What a group has more of comes first, the surest first; then what it has less of."""
    return sorted(
        rows, key=lambda r: ((r["log_ratio"] or 0) < 0, -(r["log_likelihood"] or 0), -r["count"])
    )
