"""Praat TextGrids: the tiers of speech, each named as its speaker."""

import re
from collections.abc import Iterator

from praatio.utilities import errors, textgrid_io

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.corpora.readers.speech import Stretch, sentences_of
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage

_OF_SOUNDS = re.compile(r"(?i)phon|segment|syllab|tone|^(MAU|KAN)\b")
_SILENCES = ("sil", "sp", "<p:>")


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each utterance. Tiers of single words count only for want of others."""
    tiers = []
    try:
        for tier in textgrid_io.parseTextgridStr(text_of(member))["tiers"]:
            if tier["class"] == "IntervalTier" and not _OF_SOUNDS.search(tier["name"]):
                spoken = (entry for entry in tier["entries"] if entry[2] not in _SILENCES)
                tiers.append([Stretch(float(a), float(b), t, tier["name"]) for a, b, t in spoken])
    except (errors.PraatioException, IndexError, KeyError, ValueError) as error:
        raise SenseAtlasError(
            f"{member.name} is not a whole TextGrid. Save it again from Praat, as a text file."
        ) from error
    of_utterances = [tier for tier in tiers if any(" " in each.text.strip() for each in tier)]
    if not of_utterances:
        return (passage for tier in tiers for passage in sentences_of(tier))
    in_order = sorted((each for tier in of_utterances for each in tier), key=lambda s: s.start)
    return (stretch.as_passage(stretch.text) for stretch in in_order)
