import io
import json

import docx
from lxml import etree

from interp_core.frontends.published import PublishedMap, entry_of
from interp_core.tasks.dictionary.documents import FORMATS
from interp_core.tasks.wordmap.word_map import with_saved_senses
from tests.support.maps import edited_senses


def test_an_entry_says_who_decided_and_keeps_text_as_text(bank_map):
    saved = edited_senses(bank_map)
    entry = entry_of(PublishedMap(with_saved_senses(bank_map, saved), saved))
    written = {name: format.write(entry) for name, format in FORMATS.items()}
    mine = json.loads(written["json"])["senses"][-1]
    assert (mine["named_by"], mine["decided"], mine["examples"][0]["chosen_by"]) == (
        "user",
        2,
        "user",
    )
    assert rb"=1 \<b\>\*x\*" in written["markdown"]
    definition = etree.fromstring(written["tei"]).findall(".//{*}def")[-1]
    assert (definition.text, definition.get("resp")) == ("=1 <b>*x*</b>  ", "#user")
    assert definition.text in [
        p.text for p in docx.Document(io.BytesIO(written["docx"])).paragraphs
    ]
