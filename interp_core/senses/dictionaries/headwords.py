"""From a headword as a dictionary prints it to the word that a corpus has."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import regex

from interp_core.text.segmentation import is_wordlike

_GAP = "…"
_SYLLABLE_MARKS = regex.compile(r"(?<=[\p{L}\p{M}])(?:[|‧]|(?<!l)·|·(?!l))(?=\p{L})|[ˈˌ*†]")
_RAISED = "¹²³⁴⁵⁶⁷⁸⁹₁₂₃₄₅₆₇₈₉"
_CLEAR_NUMBER = regex.compile(
    rf"^[{_RAISED}] ?|(?<=[\p{{L}}\p{{M}}]{{2}})[{_RAISED}](?=$|[ ,])"
    r"| ?[(\[](?:\d\d?|[IVX]{1,4})[)\]]|[_#]\d\d?(?=$|[ ,])"
)
_MAYBE_NUMBER = regex.compile(
    r"(?<=[\p{L}\p{M}]{2})(?: ?[1-9]| I{1,3}| IV)(?=$|,)|^[1-9](?=\p{Ll}{2})"
)
_OPTIONAL_LETTERS = regex.compile(r"(?<=\p{L})\((\p{L}{1,3})\)|\((\p{L}{1,3})\)(?=\p{L})")
_BRACKETED = regex.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_LABELS = r"(?:[mfnv]|mf|m/f|nm|nf|pl|sg|adj|adv|vt|vi|м|ж|ср)"
_LAST_LABEL = regex.compile(rf"(?: {_LABELS}\.)+$|(?<=\p{{L}}{{3}}) [mf]$")
_STAND_IN = (
    r"(?:sb|sth|smb|smth|s\.o|s\.th|jd[mns]?|jmd[mns]?|etw|qn|qc|qch|qqn|qqch|qcn|qcs|algn)\.?"
    r"(?:['’]s)?|(?<= |/)(?:some(?:one|body|thing)|alguien|algo|one(?=['’]s))(?:['’]s)?"
    r"|(?:ко|ч|ке)\p{L}{1,3}-(?:л|либо|н)\.?"
)
_PLACEHOLDER = regex.compile(rf"(?<![\p{{L}}-])(?:{_STAND_IN})(?:/(?:{_STAND_IN}))*(?!\p{{L}})")
_ARTICLES = (
    "der die das de het el la los las le les l' il lo un una une o a en ett et to å att sich se"
)
_ARTICLE = regex.compile(rf"^({'|'.join(_ARTICLES.split())})(?:(?<=')| )(?=\S+$)")
_GERMAN_NOUN = regex.compile(r"^(?:der|die|das) (?=\p{Lu})")
_HABITUAL_SHARE = 0.1  # of the headwords; fewer that begin with an article are phrases
_LONGEST_ENDING = 3  # letters


@dataclass(frozen=True)
class Headword:
    """A lemma, with the other forms or spellings that stood beside it."""

    lemma: str
    variants: tuple[str, ...] = ()


def _spellings(part: str) -> Iterator[str]:
    """Spell "colo(u)r" in both ways, and "take sb for granted" with a gap."""
    for letters in (r"\1\2", ""):
        bare = _BRACKETED.sub("", _OPTIONAL_LETTERS.sub(letters, part)).strip()
        with_gaps = _PLACEHOLDER.sub(_GAP, _LAST_LABEL.sub("", bare))
        yield " ".join(regex.sub(f"{_GAP}(?: {_GAP})+", _GAP, with_gaps).split()).strip(f"{_GAP} ")


def _is_grammar(part: str, lemma: str) -> bool:
    """Whether what follows a comma or a slash is an article, a label or an ending."""
    if (
        not part[:1].isalpha()
        or part in _ARTICLES.split()
        or regex.fullmatch(rf"{_LABELS}\.?", part)
    ):
        return True
    return len(part) <= _LONGEST_ENDING and len(part) < len(lemma) and part[0] != lemma[:1]


def _parts(written: str) -> list[str]:
    """Cut at commas and slashes, unless they stand within a saying."""
    spelled = dict.fromkeys(_spellings(written))
    parts = [part.strip() for each in spelled for part in regex.split("[,;/]", each)]
    is_saying = len(parts[0].split()) > 2
    return [regex.sub("[,;]", "", each) for each in spelled] if is_saying else parts


def read_headwords(written: Collection[str]) -> dict[str, Headword]:
    """Read all of a dictionary's headwords. What is a number or an article depends on the rest."""
    plain = {each: _CLEAR_NUMBER.sub("", _SYLLABLE_MARKS.sub("", each)) for each in written}
    homonyms = Counter(_MAYBE_NUMBER.sub("", each) for each in set(plain.values()))
    parts = {}
    for each, text in plain.items():
        unnumbered = _MAYBE_NUMBER.sub("", text)
        is_numbered = homonyms[unnumbered] > 1 or text == f"{unnumbered.lower()}1"
        parts[each] = _parts(unnumbered if is_numbered else text)
    with_article = sum(bool(_ARTICLE.match(own[0])) for own in parts.values())
    article = _ARTICLE if with_article >= _HABITUAL_SHARE * len(written) else _GERMAN_NOUN

    found = {}
    for each, own in parts.items():
        lemma, *others = (article.sub("", part) for part in own)
        variants = [part for part in others if part != lemma and not _is_grammar(part, lemma)]
        if _GAP in lemma:  # "pick … up" is also "pick up"
            variants.append(lemma.replace(f" {_GAP}", ""))
        found[each] = Headword(
            lemma if is_wordlike(lemma) else each, tuple(dict.fromkeys(variants))
        )
    return found


def bare(written: str) -> str:
    """Give the word that a tilde stands for in the examples under a headword."""
    if written.isalpha():
        return written
    unnumbered = _MAYBE_NUMBER.sub("", written)
    return read_headwords([unnumbered])[unnumbered].lemma
