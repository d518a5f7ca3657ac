"""SRT and VTT subtitles. Cues are joined until a sentence ends."""

import html
import re
from collections.abc import Iterable, Iterator

import pysubs2

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.corpora.readers.speech import Stretch, sentences_of
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage

# A cue's name, and comments and styles, would be taken for the end of the cue before.
_NOT_SPOKEN = re.compile(
    r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b.*\n(?:.+\n)*|(?!.*-->).+\n(?=.*-->))"
)
_WORD_TIME = re.compile(r"<[\d:.]{9,12}>")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>\n]+)>")
_MARK = "\x01"  # stands around a speaker's name, since pysubs2 drops tags


def _stretches(cues: Iterable[pysubs2.SSAEvent], *, is_rolling: bool) -> Iterator[Stretch]:
    """Rolling captions begin each cue with the last line of the one before."""
    last_line = None
    for cue in cues:
        lines = [line.strip() for line in cue.plaintext.splitlines() if line.strip()]
        is_repeat = lines[:1] == [last_line] and (is_rolling or len(lines) > 1)
        last_line = lines[-1] if lines else last_line
        spoken = " ".join(line.lstrip("-– ") for line in (lines[1:] if is_repeat else lines))
        parts = ["", *html.unescape(spoken).split(_MARK)]
        for speaker, text in zip(parts[::2], parts[1::2], strict=False):
            yield Stretch(cue.start / 1000, cue.end / 1000, text, speaker)


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each spoken sentence, with its time and any speaker."""
    text = text_of(member)
    kind = "vtt" if text.startswith("WEBVTT") or member.suffix == ".vtt" else "srt"
    bare, timed_words = _WORD_TIME.subn("", _NOT_SPOKEN.sub("", text + "\n"))
    marked = _VOICE.sub(rf"{_MARK}\1{_MARK}", bare)
    try:
        cues = pysubs2.SSAFile.from_string(marked, format_=kind).events
    except (pysubs2.Pysubs2Error, ValueError):
        cues = []
    if text.strip() and not cues:
        raise SenseAtlasError(
            f"{member.name} has no subtitles with times. Name it .txt if it is text."
        )
    return sentences_of(_stretches(cues, is_rolling=timed_words > 0))
