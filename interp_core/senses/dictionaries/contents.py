"""What a dictionary's file holds, whatever its format."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from interp_core.foundations.wording import shortened
from interp_core.senses.dictionaries.headwords import read_headwords
from interp_core.senses.inventory import ListedSense, is_number
from interp_core.text.segmentation import is_wordlike

Place = TypeVar("Place")
_NO_HEADWORD = "no headword"
_NO_SENSE = "no definition, translation or example"
_LONGEST_HEADWORD = 100  # characters
_NAMED = 3  # of the entries that are left out for each reason


@dataclass(frozen=True)
class Article(Generic[Place]):
    """One entry as the file has it. Homonyms are articles of their own."""

    headword: str
    """As it is written."""
    senses: Sequence[tuple[Place, ListedSense]]
    """Each with its place in the file, for mending."""
    where: str
    """What finds it in the file, if it has no headword."""
    variants: Sequence[str] = ()
    see: str = ""
    """The headword that it refers to, for want of senses."""


@dataclass(frozen=True)
class Contents(Generic[Place]):
    """By lemma. Homonyms are one entry, as they share their uses."""

    entries: Mapping[str, Sequence[ListedSense]]
    places: Mapping[str, Sequence[Place]]
    """Of each of an entry's senses."""
    variants: Mapping[str, Sequence[str]]
    """Also of a lemma that has no sense."""
    n_articles: int
    left_out: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each reason, the articles that could not be used."""

    @classmethod
    def of(cls, articles: Iterable[Article[Place]]) -> "Contents[Place]":
        """Gather the articles under their lemmas."""
        every = list(articles)
        written = {word for each in every for word in (each.headword, each.see, *each.variants)}
        headwords = read_headwords(written - {""})
        by_lemma = defaultdict(list)
        variants: dict[str, list[str]] = defaultdict(list)
        left_out = defaultdict(list)
        for article in every:
            headword = headwords.get(article.headword)
            if not (headword and is_wordlike(headword.lemma)):
                left_out[_NO_HEADWORD].append(article.where)
                continue
            spellings = [headwords[each].lemma for each in article.variants if each]
            if article.senses and len(headword.lemma) <= _LONGEST_HEADWORD:
                by_lemma[headword.lemma].append(article)
            elif article.senses:
                left_out["a whole text for a headword"].append(article.where)
            elif not article.see:
                left_out[_NO_SENSE].append(f"'{shortened(article.headword, 30)}'")
            main = headwords[article.see].lemma if article.see and not article.senses else None
            variants[main or headword.lemma] += [headword.lemma, *headword.variants, *spellings]
        entries = {lemma: _senses_of(own) for lemma, own in by_lemma.items()}
        places = {lemma: _places_of(own) for lemma, own in by_lemma.items()}
        others = {lemma: sorted(set(own) - {lemma}) for lemma, own in variants.items()}
        with_others = {lemma: own for lemma, own in others.items() if own}
        return cls(entries, places, with_others, len(every), dict(left_out))

    def describe_left_out(self, name: str) -> str | None:
        """Say how many articles were left out, and why."""
        if not self.left_out:
            return None
        reasons = []
        for reason, own in self.left_out.items():
            named = [*own[:_NAMED], "…"] if len(own) > _NAMED else own
            reasons.append(f"{len(own):,} with {reason} ({', '.join(named)})")
        entries = f"{self.n_articles:,} entries" if self.n_articles > 1 else "one entry"
        return f"Left out, of the {entries} of {name}: {'; '.join(reasons)}."


def _places_of(homonyms: Sequence[Article[Place]]) -> list[Place]:
    return [place for article in homonyms for place, _ in article.senses]


def _senses_of(homonyms: Sequence[Article[Place]]) -> list[ListedSense]:
    """Where the numbers of several homonyms' senses would meet, each gets its homonym's too."""
    names = [sense.name for article in homonyms for _, sense in article.senses]
    is_repeated = len(set(names)) < len(names)
    senses = []
    for number, article in enumerate(homonyms, 1):
        for _, sense in article.senses:
            needs_more = is_repeated and homonyms[1:] and sense.name and is_number(sense.name)
            senses.append(replace(sense, name=f"{number}.{sense.name}") if needs_more else sense)
    return senses
