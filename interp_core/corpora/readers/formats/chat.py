"""CHAT transcripts, as CHILDES and TalkBank have them: what was said, without the codes."""

import re
from collections.abc import Iterator
from dataclasses import replace

import pylangacq

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.text.detokenise import detokenise
from interp_core.text.segmentation import is_wordlike

# Within a word: drawn-out sounds, pauses, stress, pitch, overlaps, and what was left unsaid.
_MARKS = re.compile(r"@.*|[:^ˈˌ↑↓≠⌈⌉⌊⌋()]")


def _as_written(token: str) -> list[str]:
    """Spell a token as prose would: "wa:nt" as "want", "ice+cream" in two words, "+..." as "."."""
    if token.startswith("+"):
        return [token[-1]] if token[-1] in ".?!" else []
    return re.split("[+_]", _MARKS.sub("", token)) if is_wordlike(token) else token.split()


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each utterance, with its speaker."""
    # CHAT is always UTF-8, and its marks of time would make it look like no text at all.
    options = replace(member.options, encoding=member.options.encoding or "utf-8")
    text = text_of(replace(member, options=options))
    try:
        # Without the tiers of morphology and grammar, a fault in them costs no utterance.
        chat = pylangacq.CHAT.from_strs([text], strict=False, mor_tier=None, gra_tier=None)
    except ValueError as error:
        raise SenseAtlasError(
            f"{member.name} is not a CHAT transcript ({str(error)[:120]}). Check it in CLAN."
        ) from error
    for utterance in chat.utterances():
        words = [word for token in utterance.tokens or () for word in _as_written(token.word)]
        if any(character.isalnum() for character in "".join(words)):
            yield Passage(detokenise(words)[0], fields={"speaker": utterance.participant or ""})
