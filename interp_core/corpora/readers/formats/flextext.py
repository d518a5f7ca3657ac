"""FLEx's interlinear texts: each phrase in its own language, without its glosses."""

from collections.abc import Iterator

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.markup import whole_document
from interp_core.foundations.passages import Passage
from interp_core.text.detokenise import detokenise
from interp_core.text.languages import stated_language

# A word may be given in several writing systems. The first is the text's own.
_WORDS = "words//word/item[@type='txt' or @type='punct'][1]"


def read(member: Member) -> Iterator[Passage]:
    """Give a record for each phrase."""
    for text in whole_document(member).iter("interlinear-text"):
        title = text.xpath("string(item[@type='title'])")
        lang = stated_language(text.xpath("string(.//word/item[@type='txt']/@lang)"))
        for phrase in text.xpath(".//phrases/*"):
            words, _ = detokenise(item.text for item in phrase.xpath(_WORDS) if item.text)
            fields = {"title": title, "speaker": phrase.get("speaker")}
            if written := phrase.xpath("string(item[@type='txt'])") or words:
                stated = {column: str(value) for column, value in fields.items() if value}
                yield Passage(str(written), lang=lang, fields=stated)
