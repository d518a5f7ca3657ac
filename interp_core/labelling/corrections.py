"""Labels that a user has set. Each belongs to one sentence, and to one set of axes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from interp_core.foundations import limits
from interp_core.foundations.assets import Asset, find_assets
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage, Span, Target
from interp_core.foundations.storage import as_record, digest, locked, parse_json, write_json
from interp_core.foundations.supersenses import PLAIN_NAMES, SUPERSENSES
from interp_core.foundations.workspace import Workspace, name_key
from interp_core.labelling.annotation import Annotation, Word
from interp_core.labelling.axes import AXES, SUPERSENSE_AXES, identity_of

FORMAT_VERSION = 3
_LONGEST_LABEL = 60  # characters that fit under a word


@dataclass(frozen=True)
class Correction:
    """A label that a user gave to one word of one sentence, or confirmed."""

    sentence: str
    start: int
    end: int
    label: str | None
    """None says that the word should have no label."""
    axes: str = ""
    """The identity of the axes that it was made under. Those of version 1 apply under any."""

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.sentence):
            raise ValueError("a correction lies outside its sentence")

    @property
    def id(self) -> str:
        """A short name for it, to change or remove it by."""
        return digest(self.sentence, self.start, self.end, self.axes)[:8]

    @property
    def word(self) -> str:
        """The corrected word."""
        return self.sentence[self.start : self.end]

    def overlaps(self, other: "Correction") -> bool:
        """Whether the two label one word under the same axes."""
        is_beside = (self.sentence, self.axes) == (other.sentence, other.axes)
        return is_beside and self.start < other.end and other.start < self.end

    def as_example(self) -> Passage:
        """The correction as an example to fit axes on."""
        labels = (self.label,) if self.label else ()
        return Passage(self.sentence, (Target(self.start, self.end, labels=labels),))


@dataclass(frozen=True)
class AxesInUse:
    """Axes as their corrections see them."""

    name: str
    labels: tuple[str, ...]
    """The axes' own, and any further categories that the corrections have."""


def corrections_path(workspace: Workspace) -> Path:
    """The file of a workspace's corrections."""
    return workspace.root / "corrections.json"


def parse_corrections(stored: bytes, name: str) -> list[Correction]:
    """Read stored or exported corrections."""
    content = parse_json(stored, name, FORMAT_VERSION)
    return as_record(content.get("corrections"), list[Correction], name)


def stored_form(corrections: Iterable[Correction]) -> dict[str, object]:
    """What the file of some corrections holds."""
    return {"format_version": FORMAT_VERSION, "corrections": list(map(asdict, corrections))}


def load_corrections(workspace: Workspace, axes: Asset | None = None) -> list[Correction]:
    """All corrections, or those that apply under `axes`. Of two that overlap, the later counts."""
    path = corrections_path(workspace)
    try:
        found = parse_corrections(path.read_bytes(), path.name)
    except FileNotFoundError:
        return []
    return [each for each in found if axes is None or each.axes in ("", identity_of(axes))]


def axes_in_use(workspace: Workspace, stored: Sequence[Correction]) -> dict[str, AxesInUse]:
    """By identity, the axes that corrections were made under."""
    known = {"": AxesInUse("any", SUPERSENSES)}
    for asset in find_assets(*workspace.readable("bases")):
        if asset.kind == AXES:
            known[identity_of(asset)] = AxesInUse(asset.name, tuple(asset.info["labels"]))
    known[SUPERSENSE_AXES] = AxesInUse(SUPERSENSE_AXES, SUPERSENSES)
    for each in stored:
        axes = known.get(each.axes, AxesInUse("removed axes", ()))
        if each.label and each.label not in axes.labels:
            axes = replace(axes, labels=(each.label, *axes.labels))
        known[each.axes] = axes
    return known


def correction_rows(workspace: Workspace, stored: Sequence[Correction]) -> list[dict[str, object]]:
    """A row for each correction, as lists and tables give it."""
    axes = axes_in_use(workspace, stored)
    return [
        {"id": each.id, "word": each.word}
        | asdict(each)
        | {"axes": axes[each.axes].name, "axes id": each.axes}
        for each in stored
    ]


def _change(workspace: Workspace, edit: Callable[[list[Correction]], list[Correction]]) -> None:
    with locked(corrections_path(workspace)):
        before = load_corrections(workspace)
        kept = edit(before)
        if len(kept) > len(before):
            workspace.check_count("corrections", len(kept))
            workspace.check_room()
        write_json(corrections_path(workspace), stored_form(kept))


def _in_known_spelling(
    workspace: Workspace, stored: Sequence[Correction], new: Correction
) -> Correction:
    """Spell a label as its axes, or an earlier correction, spell it."""
    typed = " ".join((new.label or "").split())
    limits.check_limit("characters", len(typed), _LONGEST_LABEL, "Choose a shorter label.")
    axes = axes_in_use(workspace, stored).get(new.axes)
    labels = axes.labels if axes else ()
    same = (label for label in labels if name_key(label) == name_key(typed))
    return replace(new, label=typed if typed in labels else next(same, typed or None))


def save_correction(workspace: Workspace, new: Correction) -> None:
    """Keep a correction, in place of any that it overlaps."""

    def added(stored: list[Correction]) -> list[Correction]:
        apart = [old for old in stored if not old.overlaps(new)]
        return [*apart, _in_known_spelling(workspace, stored, new)]

    _change(workspace, added)


def add_corrections(workspace: Workspace, imported: Sequence[Correction]) -> list[Correction]:
    """Keep those that overlap none already here, and give back any that disagree with one."""
    refused = []

    def added(stored: list[Correction]) -> list[Correction]:
        by_sentence = defaultdict(list)
        for old in stored:
            by_sentence[old.sentence].append(old)
        for new in imported:
            if not any(map(new.overlaps, by_sentence[new.sentence])):
                stored = [*stored, new]
            elif new not in by_sentence[new.sentence]:
                refused.append(new)
        return stored

    _change(workspace, added)
    return refused


def _check_known(stored: Sequence[Correction], ids: Collection[str]) -> None:
    if unknown := set(ids) - {each.id for each in stored}:
        raise SenseAtlasError(
            f"There is no correction {min(unknown)}, so nothing was changed. List them again."
        )


def remove_corrections(workspace: Workspace, ids: Collection[str]) -> None:
    """Delete corrections by their ids."""

    def without(stored: list[Correction]) -> list[Correction]:
        _check_known(stored, ids)
        return [each for each in stored if each.id not in ids]

    _change(workspace, without)


def change_label(workspace: Workspace, id: str, label: str) -> None:
    """Give a correction another label. An empty one says that the word should have none."""

    def relabelled(stored: list[Correction]) -> list[Correction]:
        _check_known(stored, [id])
        old = next(each for each in stored if each.id == id)
        new = _in_known_spelling(workspace, stored, replace(old, label=label))
        return [new if each.id == id else each for each in stored]

    _change(workspace, relabelled)


def correction_for(annotation: Annotation, word: Word, label: str | None, axes: str) -> Correction:
    """Make the correction that gives a word of an annotation this label."""
    start, end = next(span for span in annotation.sentences if word.start < span[1])
    return Correction(annotation.text[start:end], word.start - start, word.end - start, label, axes)


def labels_like(typed: str, known: Iterable[str]) -> list[str]:
    """The labels that a user may mean by "food" or "Noun.Food"."""
    wanted = name_key(typed)
    return [
        label
        for label in known
        if wanted in (name_key(label), name_key(label.partition(".")[2]), PLAIN_NAMES.get(label))
    ]


def place_corrections(
    annotation: Annotation, corrections: Sequence[Correction]
) -> dict[Span, Correction]:
    """Find where in a text each correction's own sentence stands."""
    offsets = defaultdict(list)
    for start, end in annotation.sentences:
        offsets[annotation.text[start:end]].append(start)
    return {
        (offset + correction.start, offset + correction.end): correction
        for correction in corrections
        for offset in offsets.get(correction.sentence, ())
    }


def apply_corrections(annotation: Annotation, corrections: Sequence[Correction]) -> Annotation:
    """Lay corrections over an annotation. Each keeps its span, however the words were cut."""
    words = list(annotation.words)
    for (start, end), correction in place_corrections(annotation, corrections).items():
        same = (word for word in words if (word.start, word.end) == (start, end))
        old = next(same, Word(start, end, annotation.text[start:end]))
        sense = old.sense if old.label == correction.label else None
        words = [word for word in words if word.end <= start or word.start >= end]
        words.append(replace(old, label=correction.label, sense=sense, corrected=True))
        words.sort(key=lambda word: word.start)
    return replace(annotation, words=tuple(words))
