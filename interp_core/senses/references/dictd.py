"""FreeDict's dictionaries as dictd keeps them, and as Linux distributions ship them."""

import gzip
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from interp_core.foundations.errors import SenseAtlasError
from interp_core.senses.dictionaries.headwords import read_headwords
from interp_core.senses.dictionaries.licences import licence_in
from interp_core.senses.inventory import ListedSense
from interp_core.senses.references.index import Lemma, Source

ENDINGS = (".dict.dz", ".dict", ".index")
_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_PLACE = re.compile(rf"([^\t]*)\t([{_DIGITS}]+)\t([{_DIGITS}]+)")
_HEAD = re.compile(r"(.*?)(?: /.*/)?(?: +<([^,>]*).*>)?\s*")
# The number of the next definition may trail a line, or stand alone.
_NUMBERS = re.compile(r"^\d+\. | +\d+\.$|<[^>]*>")


def _number(digits: str) -> int:
    return sum(_DIGITS.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))


def _articles(path: Path) -> dict[tuple[int, str], str]:
    """Cut the text at the places that the index gives."""
    stem = next(path.name.removesuffix(end) for end in ENDINGS if path.name.endswith(end))
    packed, bare, index = (path.with_name(stem + ending) for ending in ENDINGS)
    if not (index.is_file() and (packed.is_file() or bare.is_file())):
        raise SenseAtlasError(f"Keep {index.name} and {packed.name} together in one folder.")
    text = gzip.decompress(packed.read_bytes()) if packed.is_file() else bare.read_bytes()
    articles = {}
    for line in filter(str.strip, index.read_text("utf-8-sig", "replace").split("\n")):
        if not (place := _PLACE.match(line)):
            raise SenseAtlasError(
                f"{index.name} is not a dictd index, or is damaged. Fetch it again."
            )
        word, start, length = place.groups()
        first = _number(start)
        about = word.replace("-", "") if word.startswith("00") else ""
        articles[first, about] = text[first : first + _number(length)].decode(errors="replace")
    return dict(sorted(articles.items()))


def _meanings(lines: Sequence[str], *, has_definitions: bool) -> list[str]:
    """Under each line of translations, WikDict gives the definitions of Wiktionary."""
    translations: list[str] = []
    definitions = []
    for line in lines:
        text = " ".join(_NUMBERS.sub("", line).split())
        is_numbered = line.startswith(f"{len(translations) + 1}. ")
        if not text or line.startswith("  "):  # an example, a note or a reference
            continue
        if is_numbered or not translations:
            translations.append(text)
        elif has_definitions:
            definitions.append(" ".join(re.sub(r" +\d+\.$", "", line).split()))
    return definitions if has_definitions else translations


def _lemmas(articles: Sequence[str], *, has_definitions: bool) -> Iterator[Lemma]:
    cut = [article.strip("\n").split("\n") for article in articles]
    matches = (_HEAD.fullmatch(lines[0]) for lines in cut)
    heads = [match.groups("") if match else ("", "") for match in matches]
    headwords = read_headwords({written for written, _ in heads})
    for (written, pos), lines in zip(heads, cut, strict=True):
        meanings = _meanings(lines[1:], has_definitions=has_definitions)
        senses = [ListedSense(str(n), text, pos=pos) for n, text in enumerate(meanings, 1)]
        if senses:
            yield Lemma(headwords[written].lemma, senses, headwords[written].variants)


def read_dictd(path: Path) -> Source:
    """Read a dictionary, given either of its two files."""
    articles = _articles(path)
    about = {name: text for (_, name), text in articles.items() if name.startswith("00database")}
    title = about.get("00databaseshort", "").replace("00-database-short", "")
    name = " ".join(title.split()) or path.name
    of_words = [text for (_, key), text in articles.items() if key not in about]
    lemmas = _lemmas(of_words, has_definitions="WikDict" in name)
    return Source(name, licence_in(about.get("00databaseinfo", "")), lemmas)
