"""SRT and VTT subtitles. Cues are joined until a sentence ends."""

import html
import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import zip_longest

import pysubs2

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.corpora.readers.wrapping import ENDS_SENTENCE
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage

_LONGEST_PAUSE_MS = 3000  # a longer silence ends a sentence
_MOST_CUES = 8  # captions without punctuation must end somewhere
# A cue's name, and comments and styles, would be taken for the end of the cue before.
_NOT_SPOKEN = re.compile(
    r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b.*\n(?:.+\n)*|(?!.*-->).+\n(?=.*-->))"
)


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each spoken sentence, with its time."""
    text = text_of(member)
    kind = "vtt" if text.startswith("WEBVTT") or member.suffix == ".vtt" else "srt"
    try:
        cues = pysubs2.SSAFile.from_string(_NOT_SPOKEN.sub("", text + "\n"), format_=kind).events
    except (pysubs2.Pysubs2Error, ValueError):
        cues = []
    if text.strip() and not cues:
        raise SenseAtlasError(
            f"{member.name} has no subtitles with times. Name it .txt if it is text."
        )
    held: list[pysubs2.SSAEvent] = []
    for cue, following in zip_longest(cues, cues[1:]):
        held.append(cue)
        is_last = (
            not following
            or following.start - cue.end > _LONGEST_PAUSE_MS
            or len(held) == _MOST_CUES
        )
        if is_last or ENDS_SENTENCE.search(cue.plaintext.strip()):
            lines = (line.lstrip("-– ") for each in held for line in each.plaintext.splitlines())
            if spoken := " ".join(html.unescape(" ".join(lines)).split()):
                yield Passage(
                    spoken, fields={"time": str(timedelta(seconds=held[0].start // 1000))}
                )
            held = []
