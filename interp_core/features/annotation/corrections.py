"""Labels that a user has set. They belong to a sentence, so edits elsewhere leave them be."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from interp_core.features.annotation.results import Annotation, Word, by_sentence
from interp_core.foundations.records import Passage, Target
from interp_core.foundations.storage import locked, read_json, write_json
from interp_core.foundations.workspace import Workspace

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Correction:
    sentence: str
    start: int
    end: int
    label: str | None
    """None says that the word should have no label."""

    def as_example(self) -> Passage:
        labels = (self.label,) if self.label else ()
        return Passage(self.sentence, (Target(self.start, self.end, labels=labels),))


def corrections_path(workspace: Workspace) -> Path:
    return workspace.root / "corrections.json"


def load_corrections(workspace: Workspace) -> list[Correction]:
    try:
        stored = read_json(corrections_path(workspace), FORMAT_VERSION)
    except FileNotFoundError:
        return []
    return [Correction(**item) for item in stored["corrections"]]


def correction_for(annotation: Annotation, word: Word, label: str | None) -> Correction:
    start, end = next(span for span in annotation.sentences if word.start < span[1])
    return Correction(annotation.text[start:end], word.start - start, word.end - start, label)


def save_correction(workspace: Workspace, correction: Correction, *, undo: bool = False) -> None:
    """It takes the place of any that it overlaps. With `undo`, nothing takes their place."""
    with locked(corrections_path(workspace)):
        kept = [
            old
            for old in load_corrections(workspace)
            if old.sentence != correction.sentence
            or old.end <= correction.start
            or old.start >= correction.end
        ]
        items = [asdict(item) for item in (kept if undo else [*kept, correction])]
        content = {"format_version": FORMAT_VERSION, "corrections": items}
        write_json(corrections_path(workspace), content)


def apply_corrections(annotation: Annotation, corrections: list[Correction]) -> Annotation:
    """A correction keeps its span even where other settings would cut the words differently."""
    of_sentence: dict[str, list[Correction]] = {}
    for correction in corrections:
        of_sentence.setdefault(correction.sentence, []).append(correction)
    result = []
    for offset, sentence, words in by_sentence(annotation):
        for correction in of_sentence.get(sentence, ()):
            start, end = offset + correction.start, offset + correction.end
            same = (word for word in words if (word.start, word.end) == (start, end))
            old = next(same, Word(start, end, annotation.text[start:end]))
            sense = old.sense if old.label == correction.label else None
            words = [word for word in words if word.end <= start or word.start >= end]
            words.append(replace(old, label=correction.label, sense=sense, corrected=True))
        result += sorted(words, key=lambda word: word.start)
    return replace(annotation, words=tuple(result))
