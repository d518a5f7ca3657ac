"""Concordances, as Sketch Engine, AntConc and quanteda export them: left, node and right."""

import re
from collections.abc import Iterable

from interp_core.corpora.readers.tables import Row, cell_text, fold
from interp_core.text.detokenise import detokenise

_HEADINGS = (
    ("left", "left context", "pre", "context before", "before"),
    ("kwic", "hit", "node", "keyword", "query item", "match"),
    ("right", "right context", "post", "context after", "after"),
)
_SENTENCE_EDGE = re.compile(r"</?[sp](?: [^<>]*)?>")


def concordance_headings(headings: Iterable[str]) -> list[str] | None:
    """The headings of the three parts, if a table has them all."""
    spelled = {fold(heading): heading for heading in headings}
    found = [next((spelled[name] for name in names if name in spelled), "") for names in _HEADINGS]
    return found if all(found) else None


def joined(row: Row, headings: list[str]) -> Row:
    """Make one text of a line, cut to its sentence, with the node as its target.

    Lines overlap, so another use of the word in the context would be counted twice.
    """
    left, node, right = (cell_text(row.get(heading)) for heading in headings)
    before = _SENTENCE_EDGE.split(left)[-1].split()
    own = _SENTENCE_EDGE.sub(" ", node).split()
    after = _SENTENCE_EDGE.split(right)[0].split()
    text, spans = detokenise([*before, *own, *after])
    of_node = spans[len(before) : len(before) + len(own)]
    targets = [{"start": of_node[0][0], "end": of_node[-1][1]}] if of_node else None
    others = {heading: cell for heading, cell in row.items() if heading not in headings}
    if "text" in others:
        others["text name"] = others.pop("text")
    return {**others, "text": text, "targets": targets}
