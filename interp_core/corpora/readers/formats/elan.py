"""ELAN annotations: the tiers that are aligned with the recording, in order of time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.speech import Stretch
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.xml import XmlError, parse_xml
from interp_core.text.languages import stated_language


def _values(tier: Any) -> list[str]:
    return [value.text or "" for value in tier.iter("ANNOTATION_VALUE")]


def _spoken_tier(top: Any, document: Any) -> Any:
    """A tier may hold only each utterance's number, with its words in the first tier below it."""
    if any(" " in value.strip() or not any(map(str.isdigit, value)) for value in _values(top)):
        return top
    below = (tier for tier in document.iter("TIER") if tier.get("PARENT_REF") == top.get("TIER_ID"))
    return next(below, top)


def _passages(top: Any, document: Any) -> Iterator[tuple[float, Passage]]:
    slots = document.iter("TIME_SLOT")
    seconds = {slot.get("TIME_SLOT_ID"): int(slot.get("TIME_VALUE", 0)) / 1000 for slot in slots}
    starts = {
        each.get("ANNOTATION_ID"): seconds.get(each.get("TIME_SLOT_REF1"), 0)
        for each in top.iter("ALIGNABLE_ANNOTATION")
    }
    tier = _spoken_tier(top, document)
    for each in tier.iter("ALIGNABLE_ANNOTATION", "REF_ANNOTATION"):
        start = starts.get(each.get("ANNOTATION_REF") or each.get("ANNOTATION_ID"), 0)
        text = each.findtext("ANNOTATION_VALUE") or ""
        passage = Stretch(start, start, text, top.get("PARTICIPANT", "")).as_passage(text)
        fields = {**passage.fields, "tier": tier.get("TIER_ID", "")}
        if passage.text:
            yield start, replace(passage, fields=fields, lang=stated_language(tier.get("LANG_REF")))


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each annotation. Dependent tiers, such as glosses, are left out."""
    try:
        document = parse_xml(member.whole().read())
    except XmlError as error:
        raise SenseAtlasError(f"{member.name} is a damaged ELAN file. Save it again.") from error
    tops = (tier for tier in document.iter("TIER") if not tier.get("PARENT_REF"))
    timed = [pair for top in tops for pair in _passages(top, document)]
    return (passage for _, passage in sorted(timed, key=lambda pair: pair[0]))
