"""Know a user's example again in a corpus, which may have cut its text into sentences."""

from collections.abc import Sequence
from dataclasses import replace

from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.use import Use
from interp_core.senses.saved.records import SavedSenses
from interp_core.text.escapes import unescaped
from interp_core.text.segmentation import sentence_spans


def _sentence_id(use: Use, lang: str) -> str:
    """The id that a use has once its text is cleaned and cut as a corpus's is."""
    passage = unescaped(Passage(use.text, (Target(use.start, use.end),)))
    for start, end in passage.spans:
        for first, last in sentence_spans(passage.text, lang):
            if first <= start and end <= last:
                return Use(passage.text[first:last], start - first, end - first).id
    return use.id


def matched_to(saved: SavedSenses, uses: Sequence[Use], lang: str) -> SavedSenses:
    """Give the saved senses with each decision on the use that stands for it among `uses`."""
    here = {use.id for use in uses}
    decided = {each.use.id: each for each in saved.uses if each.decided}
    elsewhere = {
        _sentence_id(each.use, lang): each for id, each in decided.items() if id not in here
    }
    if not elsewhere:
        return saved
    matched = {}
    for use in uses:
        example = None if use.id in decided else elsewhere.pop(_sentence_id(use, lang), None)
        if example:
            matched[example] = replace(example, text=use.text, start=use.start, end=use.end)
    taken = {each.use.id for each in matched.values()}
    kept = (each for each in saved.uses if each.use.id not in taken)
    return replace(saved, uses=tuple(matched.get(each, each) for each in kept))
