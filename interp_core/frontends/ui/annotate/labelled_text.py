"""A text with each word's label under it."""

from collections.abc import Callable, Sequence
from typing import Any

from interp_core.foundations.supersenses import plain_name
from interp_core.frontends.figures import style
from interp_core.frontends.ui.components import mount
from interp_core.labelling.annotation import Annotation, Word, by_sentence

NO_LABEL = "no label"
_DOUBTFUL_BELOW = 0.6
# Colour only hints at the family; each word also carries its label in writing.
_FAMILIES = (
    "noun.person noun.group",
    "noun.artifact noun.substance noun.possession",
    "noun.animal noun.plant noun.food noun.body",
    "verb",
    "noun.location noun.object noun.time noun.quantity",
    "noun.act noun.event noun.process noun.phenomenon",
    "adj adv",
    "noun",
)


def label_colour(label: str, labels: Sequence[str]) -> str:
    """The colour of a label's family; for the user's own axes, of its place among them."""
    for wanted in (label, label.partition(".")[0]):
        for index, family in enumerate(_FAMILIES):
            if "." in label and wanted in family.split():
                return style.colour(index)
    return style.colour(labels.index(label)) if label in labels else style.GREY


def _piece(word: Word, labels: Sequence[str], *, probabilities: bool) -> dict[str, Any]:
    ranked: Sequence[tuple[str, float]] = word.top if word.label else ()
    if word.corrected:
        ranked = [(word.label or NO_LABEL, 1.0)]
    has_scores = probabilities and not word.corrected
    top = [
        [plain_name(label), label, f"{score:.0%}" if has_scores else ""] for label, score in ranked
    ]
    return {
        "text": word.text,
        "start": word.start,
        "colour": label_colour(word.label, labels) if word.label else None,
        "corrected": word.corrected,
        "doubtful": bool(probabilities and ranked and ranked[0][1] < _DOUBTFUL_BELOW),
        "top": top,
    }


def annotated_text(
    key: str,
    annotation: Annotation,
    *,
    probabilities: bool,
    detailed: bool,
    chosen: int | None,
    on_choose: Callable[[int], None],
) -> None:
    """Show an annotation. `chosen` is where the open word starts."""
    sentences = []
    for offset, sentence, words in by_sentence(annotation):
        pieces: list[Any] = []
        position = 0
        for word in words:
            pieces += [
                sentence[position : word.start - offset],
                _piece(word, annotation.labels, probabilities=probabilities),
            ]
            position = word.end - offset
        new_line = "\n" in annotation.text[max(0, offset - 2) : offset]
        sentences.append({"pieces": [*pieces, sentence[position:]], "newLine": new_line})
    data = {"sentences": sentences, "detailed": detailed, "chosen": chosen}
    mount("annotated_text", key, data, on_choose)
