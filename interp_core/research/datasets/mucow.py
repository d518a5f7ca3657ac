"""MuCoW (Raganato et al., 2019): ambiguous nouns, whose English translations are their senses."""

from collections.abc import Iterator
from pathlib import Path

from interp_core.research.datasets.tagged import TaggedUse
from interp_core.text.matching import Matcher
from interp_core.wordnet.forms import forms_of

PATTERN = "*-en.key.txt"
SOURCE = "MuCoW"


def read_mucow(keys: Path) -> Iterator[TaggedUse]:
    """Read one language's translation suite. It marks no spans, so a noun must stand there once."""
    lang = keys.name.partition("-")[0]
    texts = keys.with_name(keys.name.replace(".key.", ".text.")).read_text("utf-8").split("\n")
    matchers: dict[str, Matcher] = {}
    for line, text in zip(keys.read_text("utf-8").splitlines(), texts, strict=False):
        _, _, noun, sense, *_ = line.split("\t")
        if noun not in matchers:
            matchers[noun] = Matcher(forms_of(noun, lang, None), lang)
        spans = matchers[noun].find(text)
        if len(spans) == 1:
            inventory = f"{SOURCE} {lang}"
            yield TaggedUse(
                text, *spans[0], noun.lower(), inventory, sense, sense, SOURCE, lang=lang
            )
