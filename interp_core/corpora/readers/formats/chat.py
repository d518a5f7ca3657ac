"""CHAT transcripts, as CHILDES and TalkBank have them: what was said, without the codes."""

from collections.abc import Iterator
from dataclasses import replace

import pylangacq

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.decoding import text_of
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.passages import Passage
from interp_core.text.detokenise import detokenise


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
        words = [token.word.replace("_", " ") for token in utterance.tokens or () if token.word]
        if any(character.isalnum() for character in "".join(words)):
            yield Passage(detokenise(words)[0], fields={"speaker": utterance.participant or ""})
