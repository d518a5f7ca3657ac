"""What a comparison returns."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from interp_core.corpora.provenance import Provenance
from interp_core.foundations.frames import frame, table_html
from interp_core.foundations.use import Use
from interp_core.foundations.wording import counted
from interp_core.mathematics.change import SLIGHT_SHIFT
from interp_core.senses.division import Division
from interp_core.senses.inventory import MODEL, USER

if TYPE_CHECKING:
    import pandas

SIGNIFICANT = 0.05
_IN_A_ROW = (
    *("word", "change", "low", "high", "baseline", "changed"),
    *("shift", "p", "contexts_differ", "whose_senses"),
)


@dataclass(frozen=True)
class ComparedSense:
    """One sense of a compared word."""

    label: str
    counts: tuple[int, ...]
    """Of the uses that were drawn from each group."""
    gloss: str | None = None
    more_in: str | None = None
    """A group that clearly has it, where another, `less_in`, all but lacks it."""
    less_in: str | None = None
    trend: str | None = None
    """gained or lost, from the first group to the last, if the groups have an order."""

    @property
    def finding(self) -> str | None:
        """Say in a few words where the sense is found, if that differs clearly."""
        if self.trend:
            return f"{self.trend} {self.label}"
        return self.more_in and f"{self.label}: more in {self.more_in} than in {self.less_in}"


@dataclass(frozen=True)
class ComparedUse:
    """A use with its group and its sense, each by number."""

    use: Use
    group: int
    sense: int
    is_decided: bool = False


@dataclass(frozen=True, kw_only=True)
class WordChange:
    """How one word differs between the groups. With too few uses, `note` says so."""

    word: str
    groups: tuple[str, ...]
    uses: tuple[int, ...]
    """How many were drawn from each group."""
    change: float | None = None
    """From 0 to 1."""
    low: float | None = None
    high: float | None = None
    baseline: float | None = None
    """What a random split of the same uses scores, on average."""
    threshold: float | None = None
    changed: bool = False
    """Whether the senses' shares shifted: `p` is under 0.05."""
    shift: float | None = None
    """The share of the uses that would have to change sense to make two groups alike."""
    p: float | None = None
    """Adjusted for the number of words compared, as `contexts_p` is. None with one sense."""
    unadjusted_p: float | None = None
    contexts_differ: bool = False
    """Whether `context_gap` is beyond chance, and wider than `control_gap`."""
    context_gap: float | None = None
    control_gap: float | None = None
    contexts_p: float | None = None
    unadjusted_contexts_p: float | None = None
    between: tuple[str, ...] = ()
    """The two groups that differ most."""
    note: str | None = None
    whose_senses: str | None = None
    senses: tuple[ComparedSense, ...] = ()
    provenance: Provenance | None = field(default=None, repr=False)
    sentences: tuple[ComparedUse, ...] = field(default=(), repr=False)
    """The most typical of its sense first."""

    @property
    def with_interval(self) -> str | None:
        """The score and its interval, as a table shows them."""
        if self.change is None:
            return None
        return f"{self.change:.2f} ({self.low:.2f} to {self.high:.2f})"

    @property
    def verdict(self) -> str:
        """What was found, in plain words."""
        if self.change is None:
            return "too few uses"
        if self.changed:
            return "senses shifted"
        if self.contexts_differ:
            return "only contexts differ"
        return "senses not separated" if self.p is None else "no clear change"

    @property
    def p_in_words(self) -> str | None:
        """The adjusted p-value, as a paper gives it."""
        if self.p is None:
            return None
        return "< 0.001" if self.p < 0.001 else f"{self.p:.3f}"

    def to_dict(self) -> dict[str, Any]:
        """The word as `compare` writes it in JSON."""
        shown = asdict(replace(self, sentences=()))
        del shown["sentences"]
        return shown | {"senses": list(shown["senses"])}

    def to_row(self) -> dict[str, object]:
        """Its row in a table of words."""
        row = {name: getattr(self, name) for name in _IN_A_ROW}
        for trend in ("gained", "lost"):
            row[trend] = "; ".join(sense.label for sense in self.senses if sense.trend == trend)
        row["findings"] = "; ".join(filter(None, (sense.finding for sense in self.senses)))
        sizes = {f"uses: {name}": size for name, size in zip(self.groups, self.uses, strict=True)}
        return row | sizes | {"note": self.note}

    def sentence_rows(self, uses: Iterable[ComparedUse]) -> list[dict[str, object]]:
        """A row for each of some uses, with its group and its sense."""
        rows = []
        for each in uses:
            placed = {"group": self.groups[each.group], "sense": self.senses[each.sense].label}
            rows.append(
                each.use.to_row(placed | {"decided by": USER if each.is_decided else MODEL})
            )
        return rows

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each use, with its group and its sense."""
        return frame(self.sentence_rows(self.sentences))


def _judged(words: Sequence[WordChange], pending: int) -> list[WordChange]:
    """Give measured words their verdicts, by Benjamini and Hochberg's correction."""
    from scipy.stats import false_discovery_control

    def adjusted(values: Iterable[float | None]) -> list[float]:
        # Words that are still to come count as unchanged, so that no verdict is taken back.
        tested = (1.0 if value is None else value for value in values)
        return list(false_discovery_control([*tested, *[1.0] * pending]).tolist())

    of_senses = adjusted(word.unadjusted_p for word in words)
    of_contexts = adjusted(word.unadjusted_contexts_p for word in words)
    judged = []
    for word, p, contexts_p in zip(words, of_senses, of_contexts, strict=False):
        is_wider = word.control_gap is None or (word.context_gap or 0) > word.control_gap
        differ = contexts_p < SIGNIFICANT and is_wider
        changed = p < SIGNIFICANT
        # No sense is said to be gained or lost in a word that is not said to have changed.
        unremarkable = (ComparedSense(each.label, each.counts, each.gloss) for each in word.senses)
        verdicts = replace(
            word,
            p=None if word.unadjusted_p is None else p,
            changed=changed,
            senses=word.senses if changed else tuple(unremarkable),
        )
        judged.append(replace(verdicts, contexts_p=contexts_p, contexts_differ=differ))
    return judged


@dataclass(frozen=True)
class Comparison:
    """Words, ranked by how much their use differs between the groups."""

    words: tuple[WordChange, ...]
    """The most changed first."""
    provenance: Provenance

    @classmethod
    def of(
        cls, words: Iterable[WordChange], provenance: Provenance, *, pending: int = 0
    ) -> "Comparison":
        """Judge and rank measured words. `pending` more are still being measured."""
        recorded = [replace(word, provenance=provenance) for word in words]
        measured = [word for word in recorded if word.change is not None]
        ranked = sorted(_judged(measured, pending), key=lambda word: -(word.change or 0))
        return cls((*ranked, *(word for word in recorded if word.change is None)), provenance)

    def methods(self) -> str:
        """A methods paragraph to paste into a paper."""
        tested = [word for word in self.words if word.change is not None]
        given = [word for word in tested if word.whose_senses != Division().whose]
        sentences = [self.provenance.paragraph(), "Uses were drawn at random from each group."]
        sentences += (f"The senses of '{word.word}' are {word.whose_senses}." for word in given)
        if len(given) < len(tested):
            others = "other words'" if given else "words'"
            sentences.append(f"The model found the {others} senses in all groups together.")
            sentences.append(
                "Finer senses that it nearly found were tried too, against a larger shift, and p "
                "allows for each try."
            )
        sentences.append(
            "A word counts as changed if its senses' shares differ by more than "
            f"{SLIGHT_SHIFT:.0%} of the uses (Farrington and Manning's test, "
            f"p < {SIGNIFICANT}, with Benjamini and Hochberg's correction "
            f"for {counted(len(tested), 'word')})."
        )
        if untested := len(self.words) - len(tested):
            sentences.append(f"Not tested, for too few uses: {counted(untested, 'word')}.")
        return " ".join(sentences)

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each word."""
        return frame(word.to_row() for word in self.words)

    def _repr_html_(self) -> str:
        groups = " | ".join(self.words[0].groups if self.words else ())
        return table_html(f"Change between {groups}", self.to_frame())
