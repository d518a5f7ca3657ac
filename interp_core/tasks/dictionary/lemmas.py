"""Find the lemma of a form, and the commonest lemmas of a corpus."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from interp_core.corpora.corpus import Corpus
from interp_core.text.languages import possible_lemmas
from interp_core.text.segmentation import word_spans
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.function_words import function_words

DEFAULT_TOP = 100
_SENTENCES_PER_WORD = 30  # in the sample that the lemmas are counted in
_FEWEST_SENTENCES = 10_000
_LONGEST_SENTENCE = 1000  # characters that are read of one


@lru_cache(maxsize=100_000)
def lemma_of(form: str, lang: str, wordnet: WordNet | None, pos: str | None = None) -> str:
    """Give the likeliest lemma of a form, or else the form itself."""
    if lang == "ja":
        return form
    if lang != "en" or wordnet is None:
        return possible_lemmas(form if lang == "de" else form.lower(), lang)[-1]
    counts = Counter[str]()
    for sense in wordnet.senses_of_form(form.lower(), pos):
        counts[sense.lemma] += sense.count + 1
    return max(counts, key=counts.__getitem__, default=form.lower())


def _count_forms(corpus: Corpus, sentences: int) -> Counter[str]:
    spread = range(0, corpus.n_sentences, corpus.n_sentences // sentences + 1)
    counts = Counter[str]()
    for _, sentence in corpus.texts(list(spread)):
        text = sentence[:_LONGEST_SENTENCE]
        counts.update(text[start:end] for start, end in word_spans(text, corpus.lang))
    return counts


def _is_content_word(lemma: str, lang: str, wordnet: WordNet | None) -> bool:
    if lemma.lower() in function_words(lang, wordnet) or not lemma.isalpha():
        return False
    if lang == "en" and wordnet:  # what its makers never tagged is a name, or no noun or verb
        return len(lemma) > 1 and any(sense.count for sense in wordnet.senses(lemma))
    return len(lemma.encode()) > 2


def commonest_lemmas(corpora: Sequence[Corpus], count: int, wordnet: WordNet | None) -> list[str]:
    """List the content words that are commonest in a sample from all over the corpora."""
    counts = Counter[str]()
    for corpus in corpora:
        forms = _count_forms(corpus, max(_FEWEST_SENTENCES, _SENTENCES_PER_WORD * count))
        little_words = function_words(corpus.lang, wordnet)
        for form, times in forms.items():
            if form.isalpha() and form.lower() not in little_words:
                counts[lemma_of(form, corpus.lang, wordnet)] += times
    ranked = (lemma for lemma, _ in counts.most_common())
    kept = (lemma for lemma in ranked if _is_content_word(lemma, corpora[0].lang, wordnet))
    return [lemma for _, lemma in zip(range(count), kept, strict=False)]
