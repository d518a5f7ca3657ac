"""What a user typed, and the uses that it draws from the corpora."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, product

from interp_core.corpora.conditions import Condition
from interp_core.corpora.corpus import Corpus
from interp_core.corpora.groups import Grouping
from interp_core.corpora.uses import Search, Tally, column_value, in_turns, sentences_by_form
from interp_core.foundations import limits
from interp_core.foundations.cache import owned_key
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.storage import digest
from interp_core.foundations.supersenses import PARTS_OF_SPEECH
from interp_core.foundations.use import Use
from interp_core.foundations.wording import counted
from interp_core.text.languages import stated_language
from interp_core.text.matching import Matcher
from interp_core.text.resources import has_tagger, has_wordnet
from interp_core.text.segmentation import is_wordlike, sentence_spans
from interp_core.text.spelling import lower, usual_form
from interp_core.wordnet.dictionary import DictionaryFiles, WordNet, open_wordnet
from interp_core.wordnet.forms import (
    forms_of,
    homographs,
    lemma_of,
    little_forms,
    needs_capital,
    shared_forms,
)

DEFAULT_LIMIT = 1000
FEWEST_MAPPED_USES = 3
_MOST_WORDS = 4  # on one map; more could not be told apart by colour
_FEW_VARIANTS = 3
_FAR_MORE = 1.6  # times as many uses, with the other forms


class WordNotFoundError(SenseAtlasError):
    """The corpora lack a word."""

    def __init__(self, message: str, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.suggestions = suggestions


class TooFewUsesError(SenseAtlasError):
    """The corpora have a word, but not often enough to map it."""

    def __init__(self, message: str, uses: tuple[Use, ...] = ()) -> None:
        super().__init__(message)
        self.uses = uses


_condition = lru_cache(maxsize=64)(Condition.parse)  # checking one reads every record


def _bare(typed: str) -> str:
    """Drop the quotes and the full stop that came with a word. An abbreviation keeps its own."""
    word = re.sub(r"^['‘](.+)['’]$", r"\1", typed.strip(' "“”„«»「」!?¡¿;:…。！？'))
    is_abbreviation = "." in word.rstrip(".") or len(sentence_spans(f"A {word} Then", "en")) == 1
    return word if is_abbreviation else word.rstrip('."”»')


def split_query(query: str) -> list[str]:
    """Split what was typed at its commas, into the words that share one map."""
    remedy = "Type a word or a phrase."
    limits.check_limit("characters", len(query), limits.MAX_QUERY_CHARACTERS, remedy)
    query = query.encode(errors="replace").decode()
    parts = [" ".join(part.split()) for part in re.split(r"(?<!\d),|,(?!\d)|[、，]", query)]
    words = list({word.lower(): word for word in map(_bare, parts) if is_wordlike(word)}.values())
    if not words:
        raise SenseAtlasError("Type a word to map, such as hot, or a phrase, such as hot dog.")
    limits.check_limit("words", len(words), _MOST_WORDS, "Map fewer at once.")
    return words


def tells_parts_of_speech(corpus: Corpus) -> bool:
    """Whether a corpus's uses can be narrowed by part of speech before they are drawn."""
    return corpus.has_tags or has_tagger(corpus.lang)


@dataclass(frozen=True, kw_only=True)
class Drawing:
    """Which uses of any word are drawn, and how many."""

    limit: int = DEFAULT_LIMIT
    inflections: bool = False
    balance_by: str = "source"
    only: tuple[str, ...] = ()
    """The values of `balance_by` to keep; all of them if empty."""
    without: tuple[str, ...] = ()
    """Forms to leave out."""
    also: tuple[str, ...] = ()
    """More forms of the first word."""
    seed: int = 0
    """Another seed draws another sample."""
    pos: str | None = None
    """The one part of speech to keep."""
    where: tuple[str, ...] = ()
    """Conditions on the records' columns, such as year>=1900."""

    def __post_init__(self) -> None:
        if self.pos not in (None, *PARTS_OF_SPEECH):
            choices = ", ".join(PARTS_OF_SPEECH)
            raise SenseAtlasError(f"'{self.pos}' is no part of speech. Choose from: {choices}.")
        if not FEWEST_MAPPED_USES <= self.limit <= limits.MAX_USES:
            raise SenseAtlasError(
                f"A map of {self.limit:,} uses cannot be made. Choose a limit from "
                f"{FEWEST_MAPPED_USES} to {limits.MAX_USES:,}."
            )
        if self.seed < 0:
            raise SenseAtlasError(f"The seed is {self.seed}. Give a whole number from 0 up.")


@dataclass(frozen=True)
class Query:
    """A word, a phrase or a few of them, and where and how to look for its uses."""

    text: str
    corpora: tuple[Corpus, ...]
    dictionary: DictionaryFiles | None
    """It knows the forms of English words."""
    drawing: Drawing = Drawing()
    variants: tuple[str, ...] = ()
    """What a dictionary lists as forms or spellings of the first word."""

    def __post_init__(self) -> None:
        split_query(self.text)
        if self.drawing.pos and not all(map(tells_parts_of_speech, self.corpora)):
            raise SenseAtlasError(
                "Only an English corpus, or a tagged one, can be narrowed by part of speech. Map "
                "all the uses: their senses keep the parts of speech apart."
            )

    @property
    def words(self) -> list[str]:
        """The words that were typed."""
        return split_query(self.text)

    @property
    def headword(self) -> str:
        """The words in one spelling, to file saved work under."""
        return ", ".join(self.words)

    @property
    def lang(self) -> str:
        """The language of the first corpus."""
        return self.corpora[0].lang

    @property
    def key(self) -> str:
        """A key for all that decides the uses."""
        # Capitals hide differences, so they match more than the same word in small letters.
        words = [word if word.isupper() else lower(word, self.lang) for word in self.words]
        knows_forms = self.drawing.inflections and self.dictionary is not None
        if any(corpus.has_lemmas for corpus in self.corpora):  # its lemmas may differ in no more
            words = self.words
        corpora = [corpus.key for corpus in self.corpora]
        return digest(words, corpora, self.drawing, knows_forms, self.variants)

    def cache_key(self, *parts: object) -> str:
        """The key of a cache entry that holds these uses, and goes when one of the corpora does."""
        return owned_key((corpus.id for corpus in self.corpora), self.key, *parts)

    @property
    def may_be_kept(self) -> bool:
        """Whether its uses may stay in the cache: all its corpora are kept themselves."""
        return not any(corpus.is_temporary for corpus in self.corpora)

    @property
    def inflected(self) -> "Query":
        """The same query, for every form of its words."""
        return replace(self, drawing=replace(self.drawing, inflections=True))

    def _own_forms(self, corpus: Corpus, words: Sequence[str]) -> dict[str, set[str]]:
        """Find the words among a corpus's own lemmas. One with just these capitals comes first."""
        found: dict[str, set[str]] = {}
        for word in self._with_variants(words):
            near = corpus.forms_by_lemma(word)
            alike = [word] if word in near else filter(Matcher([word], corpus.lang).is_form, near)
            found |= {lemma: near[lemma] for lemma in alike}
        return found

    def _with_variants(self, words: Sequence[str]) -> list[str]:
        return [*words, *self.variants] if self.words[0] in words else list(words)

    def _forms(self, corpus: Corpus, words: Sequence[str], *, inflections: bool) -> set[str]:
        added = set(self.drawing.also if self.words[0] in words else ())
        if not inflections:
            return {*words, *added}
        if own := self._own_forms(corpus, words):
            return added.union(*own.values())
        # A long list of variants is a paradigm already.
        spellings = self._with_variants(words) if len(self.variants) <= _FEW_VARIANTS else words
        pairs = product(spellings, corpus.languages)
        inflected = (forms_of(word, lang, self._wordnet) for word, lang in pairs)
        return added.union(self._with_variants(words), *inflected)

    def matcher(self, corpus: Corpus, words: Sequence[str] = ()) -> Matcher:
        """Match the words, or only some of them, as a corpus's languages spell them."""
        words = words or self.words
        forms = self._forms(corpus, words, inflections=self.drawing.inflections)
        if self.drawing.inflections and not self._own_forms(corpus, words):
            little = (little_forms(word, corpus.lang, self._wordnet) for word in words)
            forms -= set().union(*little) - {*words, *self.drawing.also}
        return Matcher(forms, corpus.lang)

    @property
    def _wordnet(self) -> WordNet | None:
        return open_wordnet(self.dictionary) if self.dictionary else None

    def lemma_of(self, word: str) -> str:
        """Give the likeliest lemma of a form."""
        return lemma_of(word, self.lang, self._wordnet)

    def matcher_of_all_forms(self) -> Matcher:
        """Match every form of the words."""
        untagged = replace(self.corpora[0], has_lemmas=False)  # an example may have any form
        matchers = map(self.inflected.matcher, {untagged, self.corpora[0]})
        return Matcher((form for matcher in matchers for form in matcher.forms), self.lang)

    def homographs(self) -> set[tuple[str, str]]:
        """Pair each matched form with the parts of speech in which it is none of the words."""
        wordnet = self._wordnet
        if not (wordnet and self.drawing.inflections and has_wordnet(self.lang)):
            return set()
        found = set[tuple[str, str]]()
        for word in self.words:
            others = [forms_of(other, "en", wordnet) for other in self.words if other != word]
            found |= {pair for pair in homographs(word, wordnet) if pair[0] not in chain(*others)}
        return found

    def are_shared(self, uses: Sequence[Use]) -> list[bool]:
        """Outside English, mark the uses whose form may as well be another word's."""
        if has_wordnet(self.lang) or not self.drawing.inflections:
            return [False] * len(uses)
        first, *others = self.words
        shared = set(shared_forms(first, self.lang, self.variants))
        shared.update(*(shared_forms(word, self.lang) for word in others))
        shared -= {word.lower() for word in (*self.words, *self.drawing.also)}
        # German's "er schloss" has the letters of "Schloss", and is no form of it.
        uncapitalised = {word.lower() for word in self.words if needs_capital(word, self.lang)}
        return [use.word.lower() in shared or use.word in uncapitalised for use in uses]

    def search(self, corpus: Corpus, words: Sequence[str] = ()) -> Search:
        """Search one corpus for the words, or only for some of them."""
        drawing = self.drawing
        lemmas = self._own_forms(corpus, words or self.words)
        return Search(
            corpus,
            self.matcher(corpus, words),
            drawing.balance_by,
            drawing.only,
            drawing.without,
            seed=drawing.seed,
            conditions=[_condition(typed, corpus) for typed in drawing.where],
            pos=drawing.pos,
            lemmas=frozenset(lemmas if drawing.inflections else ()),
        )

    def searches(self, words: Sequence[str] = ()) -> list[Search]:
        """A search for each word in each corpus."""
        pairs = product(words or self.words, self.corpora)
        return [self.search(corpus, [word]) for word, corpus in pairs]

    def draw_uses(self, *, suggests: bool = True) -> list[Use]:
        """Draw from each word and corpus in turn, so that any first part is a fair sample."""
        groups = []
        for word in self.words:
            found = [search.sample(self.drawing.limit) for search in self.searches([word])]
            # A word whose every form is left out is there; the user has only chosen the others.
            if not any(found) and not self._is_left_out(word):
                raise self._not_found(word, suggests=suggests)
            groups += found
        unique = {(use.corpus, use.text, use.start): use for use in in_turns(groups)}
        uses = list(unique.values())[: self.drawing.limit]
        if len(uses) < FEWEST_MAPPED_USES:
            remedy = "Leave fewer forms out" if self.drawing.without else "Include its inflections"
            raise TooFewUsesError(
                f"'{self.text}' has only {counted(len(uses), 'use')} in {self._corpus_names}, "
                f"and a map needs at least {FEWEST_MAPPED_USES}. {remedy}, or add a larger corpus.",
                tuple(uses),
            )
        return uses

    def every_use(self) -> Iterator[Use]:
        """Give each occurrence once, though two of the words may match it."""
        searches = self.searches()
        for number, search in enumerate(searches):
            earlier = [each.matcher for each in searches[:number] if each.corpus == search.corpus]
            for use in search.every_use():
                if not any(matcher.is_form(use.word) for matcher in earlier):
                    yield use

    def tally(self, sample: Sequence[Use]) -> Tally:
        """Count all the uses that a sample was drawn from."""
        tally = Tally.of(sample, self.searches())
        left_out = self._left_out(tally.forms.keys())
        is_far_more = left_out.total() >= max((_FAR_MORE - 1) * tally.total, 1)
        misses = is_far_more and self.inflections_find_far_more()
        return replace(tally, misses_inflections=misses, left_out=dict(left_out.most_common()))

    def _left_out(self, taken: Set[str]) -> Counter[str]:
        """Count, from the index alone, the sentences with each likely form that was not sought."""
        counts = Counter[str]()
        for corpus in self.corpora:
            sought = self.matcher(corpus)
            likely = {
                usual_form(form, corpus.lang)
                for form in self._forms(corpus, self.words, inflections=True)
            }
            unsought = (
                form
                for form in likely - taken
                if form in self.drawing.without or not sought.is_form(form)
            )
            counts.update(sentences_by_form(corpus, unsought))
        return +counts

    def words_in(self, grouping: Grouping) -> list[int]:
        """Count the words of each group, in the records that the query looks at."""
        sizes = [0] * len(grouping.groups)
        for corpus in self.corpora:
            search = self.search(corpus)
            for source, fields, words in corpus.words_by_record():
                record = Use("", 0, 0, source=source, fields=fields)
                group = grouping.number_of(corpus.name, column_value(record, grouping.by))
                if group is not None and search.takes_record_of(record):
                    sizes[group] += words
        return sizes

    def language_of(self, uses: Sequence[Use]) -> str:
        """The language that most of some uses are in."""
        of_corpus = {corpus.name: corpus.lang for corpus in self.corpora}
        languages = (
            stated_language(use.fields.get("lang")) or of_corpus.get(use.corpus, self.lang)
            for use in uses
        )
        return Counter(languages).most_common(1)[0][0]

    def _is_left_out(self, word: str) -> bool:
        whole = replace(self, drawing=replace(self.drawing, without=()))
        return whole != self and any(search.sample(1) for search in whole.searches([word]))

    def inflections_find_far_more(self) -> bool:
        """Whether the words' other forms would bring many more uses."""
        if self.drawing.inflections:
            return False
        typed = sum(search.sentences() for search in self.searches())
        inflected = sum(search.sentences() for search in self.inflected.searches())
        return inflected >= max(_FAR_MORE * typed, FEWEST_MAPPED_USES)

    @property
    def _corpus_names(self) -> str:
        return " and ".join(f"the corpus '{corpus.name}'" for corpus in self.corpora)

    def _not_found(self, word: str, *, suggests: bool) -> WordNotFoundError:
        near = (each for corpus in self.corpora if suggests for each in corpus.suggestions(word))
        close = tuple(each for each in dict.fromkeys(near) if each != word.lower())
        remedy = f"Did you mean {', '.join(close)}?" if close else "Try another word or corpus."
        if replace(self, text=word).inflections_find_far_more():
            remedy = "Other forms of it are: include its inflections."
        is_narrowed = self.drawing.only or self.drawing.where or self.drawing.pos
        scope = " with the chosen filter" if is_narrowed else ""
        return WordNotFoundError(f"'{word}' is not in {self._corpus_names}{scope}. {remedy}", close)
