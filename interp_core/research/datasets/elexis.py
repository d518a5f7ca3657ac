"""ELEXIS-WSD (Martelli et al., 2021): parallel sentences, tagged from ten languages' lexicons."""

import html
from collections.abc import Iterator, Mapping
from pathlib import Path

from interp_core.research.datasets.tagged import TaggedUse
from interp_core.text.detokenise import detokenise

PATTERN = "elexis-wsd-*_corpus.conllu"
_SOURCE = "ELEXIS-WSD"
_CONTENT_WORDS = ("NOUN", "VERB", "ADJ")
_UNTAGGED = ("", "non-content-word", "sense-not-found")


def read_elexis(corpus: Path) -> Iterator[TaggedUse]:
    """Read one language's corpus, with the definitions that lie beside its folder."""
    lang = corpus.name.removeprefix("elexis-wsd-").partition("_")[0]
    inventory = next(corpus.parent.parent.rglob(f"elexis-wsd-{lang}_sense-inventory.tsv"), None)
    definitions = _read_definitions(inventory) if inventory else {}
    for sentence in corpus.read_text("utf-8").split("\n\n"):
        rows = [line.split("\t") for line in sentence.splitlines()]
        words = [row for row in rows if row[0].isdecimal()]
        yield from _uses_in(words, lang, definitions)


def _read_definitions(path: Path) -> dict[str, str]:
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return {row[2]: html.unescape(row[3]).strip() for row in rows if len(row) > 3}


def _uses_in(
    words: list[list[str]], lang: str, definitions: Mapping[str, str]
) -> Iterator[TaggedUse]:
    text, spans = detokenise(word[1] for word in words)
    for word, (start, end) in zip(words, spans, strict=True):
        notes = dict(note.partition("=")[::2] for note in word[-1].split("|"))
        sense = notes.get("WSD", "")
        if word[3] not in _CONTENT_WORDS or sense in _UNTAGGED or "MWE" in notes:
            continue
        # The lexicons number their senses apart, so a tag from another may name the same one.
        if definitions and sense not in definitions:
            continue
        yield TaggedUse(
            text=text,
            start=start,
            end=end,
            lemma=word[2].lower(),
            inventory=f"{_SOURCE} {lang}",
            sense=sense,
            kin=sense,
            source=_SOURCE,
            lang=lang,
            definition=definitions.get(sense, ""),
        )
