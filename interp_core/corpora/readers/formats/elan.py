"""ELAN annotations: each speaker's tier of speech, in order of time."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.speech import Content, Stretch, content_of, tiers_to_read
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.foundations.xml import Element, XmlError, parse_xml
from interp_core.text.languages import stated_language

_DEEPEST = 6  # tiers below one another
_ANNOTATIONS = ("ALIGNABLE_ANNOTATION", "REF_ANNOTATION")


def _lineage(tier: Element, tiers: Mapping[str, Element]) -> list[Element]:
    """List a tier and those that it depends on, the independent one last."""
    lineage = [tier]
    while (
        parent := tiers.get(lineage[-1].get("PARENT_REF"))
    ) is not None and parent not in lineage:
        lineage.append(parent)
    return lineage


def _contents(document: Element, tiers: Mapping[str, Element]) -> dict[str, Content]:
    """Judge the tiers that are not empty. One with a controlled vocabulary holds labels."""
    labelling = document.xpath("LINGUISTIC_TYPE[@CONTROLLED_VOCABULARY_REF]/@LINGUISTIC_TYPE_ID")
    contents = {}
    for name, tier in tiers.items():
        if values := tier.xpath(".//ANNOTATION_VALUE/text()"):
            has_labels = tier.get("LINGUISTIC_TYPE_REF") in labelling
            contents[name] = Content.OTHER if has_labels else content_of(values)
    return contents


def _chosen(document: Element, tiers: Mapping[str, Element], member: Member) -> list[Element]:
    contents = _contents(document, tiers)
    named = member.options.text_column
    chosen = [tiers[name] for name in tiers_to_read(contents, named, member.name)]
    if named:
        return chosen
    # Translations depend on the transcription, or follow it.
    first_of_family: dict[Element, Element] = {}
    for tier in sorted(chosen, key=lambda tier: len(_lineage(tier, tiers))):
        first_of_family.setdefault(_lineage(tier, tiers)[-1], tier)
    kinds = {tier.get("LINGUISTIC_TYPE_REF") for tier in first_of_family.values()}
    for tier in (tiers[name] for name in contents if contents[name] == Content.WORDS):
        if tier.get("LINGUISTIC_TYPE_REF") in kinds:  # a speaker who only ever says one word
            first_of_family.setdefault(_lineage(tier, tiers)[-1], tier)
    return list(first_of_family.values())


def _starts(document: Element) -> dict[Element, float]:
    """Give each annotation the time, in seconds, of the aligned one that it refers to."""
    slots = document.iter("TIME_SLOT")
    seconds = {slot.get("TIME_SLOT_ID"): int(slot.get("TIME_VALUE", 0)) / 1000 for slot in slots}
    annotations = {
        each.get("ANNOTATION_ID"): each for each in document.xpath("//*[@ANNOTATION_ID]")
    }
    starts = {}
    for annotation in document.iter(*_ANNOTATIONS):
        aligned = annotation
        for _ in range(_DEEPEST):
            aligned = annotations.get(aligned.get("ANNOTATION_REF"), aligned)
        starts[annotation] = seconds.get(aligned.get("TIME_SLOT_REF1"), 0)
    return starts


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each annotation. Other tiers, such as glosses, are left out."""
    try:
        document = parse_xml(member.whole().read())
    except XmlError as error:
        raise SenseAtlasError(f"{member.name} is a damaged ELAN file. Save it again.") from error
    tiers = {tier.get("TIER_ID", ""): tier for tier in document.iter("TIER")}
    starts = _starts(document)
    timed = []
    for tier in _chosen(document, tiers, member):
        speakers = (each.get("PARTICIPANT") for each in _lineage(tier, tiers))
        speaker = next(filter(None, speakers), "")
        lang = stated_language(tier.get("LANG_REF"))
        for annotation in tier.iter(*_ANNOTATIONS):
            start = starts[annotation]
            text = annotation.findtext("ANNOTATION_VALUE") or ""
            passage = Stretch(start, start, text, speaker, tier.get("TIER_ID", "")).as_passage(text)
            timed.append((start, replace(passage, lang=lang)))
    return (passage for _, passage in sorted(timed, key=lambda pair: pair[0]) if passage.text)
