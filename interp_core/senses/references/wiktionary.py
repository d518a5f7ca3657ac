"""Wiktionary, as wiktextract writes it: a line of JSON for each word and part of speech."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import msgspec
import requests

from interp_core.foundations.downloads.resumable import Remote, explain, failure, get
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.wording import counted
from interp_core.senses.inventory import ListedSense
from interp_core.senses.references.index import Lemma, Source

WIKTIONARY = "wiktionary"
NAME = "Wiktionary"
EDITIONS = "cs de el en es fr id it ja ko ku ms nl pl pt ru th tr vi zh".split()
_LICENCE = "CC BY-SA 4.0"
_ENGLISH_FILE = "English/kaikki.org-dictionary-English.jsonl.gz"
# The table of forms also holds its own headings, and words that only go with this one.
_NO_FORMS = frozenset(
    "table-tags inflection-template class romanization transliteration auxiliary classifier "
    "diminutive augmentative abbreviation misspelling obsolete".split()
)
_GENDERS = frozenset({"feminine", "masculine"})  # of a noun, the other gender is another word


@dataclass(frozen=True)
class _Link:
    word: str = ""


@dataclass(frozen=True)
class _Form:
    form: str = ""
    tags: frozenset[str] = frozenset()


@dataclass(frozen=True)
class _Sense:
    glosses: list[str] = field(default_factory=list)
    """Those of the senses that it lies within come first."""
    tags: frozenset[str] = frozenset()
    form_of: list[_Link] = field(default_factory=list)
    alt_of: list[_Link] = field(default_factory=list)

    @property
    def only_points_elsewhere(self) -> bool:
        return bool(self.form_of or self.alt_of or self.tags & {"form-of", "alt-of"})


@dataclass(frozen=True)
class _Entry:
    word: str = ""
    lang_code: str = ""
    pos: str = ""
    tags: frozenset[str] = frozenset()
    senses: list[_Sense] = field(default_factory=list)
    forms: list[_Form] = field(default_factory=list)


def _is_its_form(form: _Form, entry: _Entry) -> bool:
    is_of_other_gender = entry.pos == "noun" and form.tags and form.tags <= _GENDERS
    is_as_long = len(form.form.split()) == len(entry.word.split())
    return (
        form.form[:1].isalpha() and is_as_long and not (form.tags & _NO_FORMS or is_of_other_gender)
    )


def _lemmas(lines: Iterable[bytes], name: str, lang: str) -> Iterator[Lemma]:
    decoder = msgspec.json.Decoder(_Entry)
    unread = 0
    for number, line in enumerate(lines, 1):
        try:
            entry = decoder.decode(line.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
        except msgspec.ValidationError:  # an edition may give a field another shape
            unread += 1
            continue
        except msgspec.DecodeError as error:
            raise SenseAtlasError(
                f"Line {number:,} of {name} is not JSON, as wiktextract writes it. The file may "
                "have been cut short: fetch it again."
            ) from error
        if entry.lang_code != lang or not entry.word or "form-of" in entry.tags:
            continue
        own = (each for each in entry.senses if each.glosses and not each.only_points_elsewhere)
        senses = [
            ListedSense(str(n), each.glosses[-1], pos=entry.pos) for n, each in enumerate(own, 1)
        ]
        if senses:
            yield Lemma(entry.word, senses, [f.form for f in entry.forms if _is_its_form(f, entry)])
    if unread:
        left_out = (
            f"Left out: {counted(unread, 'line')} of {name}, with a field of an unknown shape."
        )
        logging.getLogger(__name__).warning(left_out)


def is_wiktextract(head: bytes) -> bool:
    """Say whether a file that begins so is JSON Lines."""
    return head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{")


def read_wiktionary(lines: Iterable[bytes], name: str, lang: str) -> Source:
    """Take one language's words from any edition."""
    return Source(NAME, _LICENCE, _lemmas(lines, name, lang))


def edition_of(lang: str) -> Remote:
    """Ask kaikki.org for the size of the edition that is written in a language."""
    if lang not in EDITIONS:
        raise SenseAtlasError(
            f"kaikki.org has no Wiktionary that is written in '{lang}'. It has: "
            f"{', '.join(EDITIONS)}. Give a dictionary's file instead."
        )
    server = os.environ.get("SENSE_ATLAS_WIKTIONARY_URL", "https://kaikki.org/dictionary")
    file = _ENGLISH_FILE if lang == "en" else f"downloads/{lang}/{lang}-extract.jsonl.gz"
    url = f"{server.rstrip('/')}/{file}"
    try:
        with get(url, {"Accept-Encoding": "identity"}, timeout=20) as reply:
            reply.raise_for_status()
            return Remote(NAME, url, int(reply.headers.get("Content-Length", 0)))
    except requests.RequestException as error:
        raise failure(NAME, explain(error)) from error
