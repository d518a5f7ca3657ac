"""Praat TextGrids: the tiers of speech, each named as its speaker."""

from collections.abc import Iterator

from praatio.utilities import errors, textgrid_io

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.corpora.readers.speech import (
    Content,
    Stretch,
    content_of,
    sentences_of,
    tiers_to_read,
)
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage

_SILENCES = ("sil", "sp", "<p:>")


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each utterance. Tiers of single words count only for want of others."""
    tiers: dict[str, list[Stretch]] = {}
    try:
        for tier in textgrid_io.parseTextgridStr(text_of(member))["tiers"]:
            if tier["class"] == "IntervalTier":
                spoken = (entry for entry in tier["entries"] if entry[2] not in _SILENCES)
                name = tier["name"]
                stretches = [Stretch(float(a), float(b), text, name, name) for a, b, text in spoken]
                tiers.setdefault(name, []).extend(stretches)
    except (errors.PraatioException, IndexError, KeyError, ValueError) as error:
        raise SenseAtlasError(
            f"{member.name} is not a whole TextGrid. Save it again from Praat, as a text file."
        ) from error
    contents = {name: content_of(each.text for each in tier) for name, tier in tiers.items()}
    chosen = tiers_to_read(contents, member.options.text_column, member.name)
    if any(contents[name] != Content.UTTERANCES for name in chosen):
        return (passage for name in chosen for passage in sentences_of(tiers[name]))
    in_order = sorted((each for name in chosen for each in tiers[name]), key=lambda s: s.start)
    return (stretch.as_passage(stretch.text) for stretch in in_order if stretch.text.strip())
