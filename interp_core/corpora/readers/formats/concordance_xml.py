"""Concordances that Sketch Engine or NoSketch Engine saved as XML."""

from collections.abc import Iterator

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.markup import whole_document
from interp_core.corpora.readers.tables import Row


def read(member: Member) -> Iterator[Row]:
    """Give a row for each line, as the same concordance in a table would have it."""
    for line in whole_document(member).iter("line"):
        parts = {side: f"string({side} | {side}_context)" for side in ("left", "kwic", "right")}
        row = {side: str(line.xpath(path)) for side, path in parts.items()}
        yield row | {"reference": str(line.xpath("string(@refs | ref)"))}
