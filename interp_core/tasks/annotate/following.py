"""Let a correction follow its sentence while the user types on in that very text.

It follows only additions and changes of capitals or punctuation. A sentence in which one word
has replaced another is a new one, since minimal pairs are what linguists type.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from interp_core.foundations.passages import Span
from interp_core.labelling.corrections import Correction
from interp_core.text.languages import detect_language
from interp_core.text.segmentation import is_wordlike, sentence_spans, word_spans


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, detect_language(text))]


def _words(sentence: str) -> list[tuple[str, Span]]:
    spans = (span for span in word_spans(sentence) if is_wordlike(sentence[slice(*span)]))
    return [(sentence[slice(*span)].casefold(), span) for span in spans]


def _moved_to(correction: Correction, sentence: str) -> Correction | None:
    """Give the correction as it stands in a sentence that has all its own one's words, in order."""
    remaining = iter(_words(sentence))
    covering = []
    for word, (start, end) in _words(correction.sentence):
        span = next((there for other, there in remaining if other == word), None)
        if span is None:
            return None
        if correction.start < end and start < correction.end:
            covering.append(span[0] - start)
    if not covering:
        return None
    start = correction.start + covering[0]
    end = correction.end + covering[0]
    if start < 0 or sentence[start:end].casefold() != correction.word.casefold():
        return None
    return replace(correction, sentence=sentence, start=start, end=end)


def followed(
    text: str, corrections: Sequence[Correction], ids: Collection[str]
) -> dict[Correction, Correction]:
    """Map each of the followed corrections, as it stands in `text`, to the stored one."""
    sentences = _sentences(text) if ids else []
    found = {}
    for correction in corrections:
        if correction.id in ids and correction.sentence not in sentences:
            places = [moved for each in sentences if (moved := _moved_to(correction, each))]
            if len(places) == 1:  # of two sentences that could be its own, neither surely is
                found[places[0]] = correction
    return found


def still_followed(
    old: str,
    new: str,
    corrections: Sequence[Correction],
    ids: Collection[str],
    *,
    pasted: bool = False,
) -> tuple[str, ...]:
    """The ids to follow once typing has turned the text `old`, which followed `ids`, into `new`."""
    before = set(_sentences(old)) if corrections else set()
    were_here = {each.id for each in corrections if each.sentence in before}
    now = followed(new, corrections, {*ids, *were_here})

    def may_follow(*, is_known: bool, is_new: bool) -> bool:
        """A pasted sentence is no edit of the corrected one, nor is one that stood beside it."""
        return not pasted if is_new else is_known

    return tuple(
        stored.id
        for moved, stored in now.items()
        if may_follow(is_known=stored.id in ids, is_new=moved.sentence not in before)
    )
