"""Read SemCor 3.0 as NLTK distributes it."""

from collections.abc import Iterator
from pathlib import Path

from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.supersenses import pos_of, supersense_of_key
from interp_core.foundations.xml import Element, parse_xml
from interp_core.text.detokenise import detokenise

_HOLD_OUT_EVERY = 12  # documents; that leaves enough words to set a temperature by
_FUNCTION_WORDS_EVERY = 2  # half of the documents are plenty, and each stored word costs 20 kB


def read_semcor(
    folder: Path, documents: int | None = None, *, only_held_out: bool = False
) -> Iterator[Passage]:
    """Every sentence of the first `documents`, or of all, with `source` naming its document.

    Where `has_function_words`, untagged words are targets too, with no labels. That is never so
    in `brownv`, which tags only verbs: its untagged words include every noun.
    """
    for number, path in enumerate(sorted(folder.glob("brown*/tagfiles/*.xml"))[:documents]):
        if only_held_out and number % _HOLD_OUT_EVERY:
            continue
        with_untagged = path.parts[-3] != "brownv" and number % _FUNCTION_WORDS_EVERY == 0
        fields = {
            "split": "held-out" if number % _HOLD_OUT_EVERY == 0 else "train",
            "words": "all" if with_untagged else "tagged",
        }
        for sentence in parse_xml(path.read_bytes()).iter("s"):
            tokens = [token for token in sentence if token.text]
            text, spans = detokenise((token.text or "").replace("_", " ") for token in tokens)
            targets = tuple(
                _target(token, *span)
                for token, span in zip(tokens, spans, strict=True)
                if token.tag == "wf" and (with_untagged or "lexsn" in token.attrib)
            )
            yield Passage(text, targets, "en", path.stem, fields)


def is_held_out(passage: Passage) -> bool:
    """Whether a sentence's document is kept out of the fits."""
    return passage.fields.get("split") == "held-out"


def has_function_words(passage: Passage) -> bool:
    """Whether a sentence's untagged words are targets too."""
    return passage.fields.get("words") == "all"


def _target(token: Element, start: int, end: int) -> Target:
    if "lexsn" not in token.attrib:
        return Target(start, end)
    lemma = token.get("lemma", "").lower()
    senses = tuple(f"{lemma}%{tail}" for tail in token.attrib["lexsn"].split(";"))
    labels = tuple(supersense_of_key(sense) for sense in senses)
    is_placeholder = labels[0] == "noun.Tops" and token.get("pn") in ("person", "group", "location")
    name_kind = token.get("pn") if is_placeholder else None
    return Target(start, end, lemma, pos_of(labels[0]), labels, senses, name_kind)
