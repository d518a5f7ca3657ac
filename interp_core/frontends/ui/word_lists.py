"""The box for a list of words."""

import re
from typing import Any

from interp_core.corpora.query import split_query
from interp_core.foundations import limits
from interp_core.frontends.ui.address import Address
from interp_core.text.segmentation import is_wordlike

_LONGEST_LIST = 2400  # characters; the address holds it


def typed_words(address: Address[Any], hint: str, most: int) -> list[str]:
    """Show the box for a view's `words`. A slash joins the spellings of one word."""
    typed = address.text("Words", "words", most=_LONGEST_LIST, placeholder=hint)
    listed = filter(is_wordlike, re.split(r"[,;\n、，]", typed))
    words = [", ".join(split_query(word.replace("/", ","))) for word in listed]
    limits.check_limit("words", len(words), most, "Take fewer at once.")
    return list({word.casefold(): word for word in words}.values())
