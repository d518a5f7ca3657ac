"""Find the commonest lemmas of a corpus."""

from collections import Counter
from collections.abc import Sequence

from interp_core.corpora.corpus import Corpus
from interp_core.text.resources import has_wordnet
from interp_core.text.segmentation import is_word, word_spans
from interp_core.text.spelling import lower
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.forms import lemma_of
from interp_core.wordnet.function_words import function_words

DEFAULT_TOP = 100
_SENTENCES_PER_WORD = 30  # in the sample that the lemmas are counted in
_FEWEST_SENTENCES = 10_000
_LONGEST_SENTENCE = 1000  # characters that are read of one


def _count_forms(corpus: Corpus, sentences: int) -> Counter[str]:
    spread = range(0, corpus.n_sentences, corpus.n_sentences // sentences + 1)
    counts = Counter[str]()
    for _, sentence in corpus.texts(list(spread)):
        text = sentence[:_LONGEST_SENTENCE]
        counts.update(text[start:end] for start, end in word_spans(text, corpus.lang))
    return counts


def _is_content_word(lemma: str, lang: str, wordnet: WordNet | None) -> bool:
    if lower(lemma, lang) in function_words(lang, wordnet) or not is_word(lemma):
        return False
    if has_wordnet(lang) and wordnet:  # what its makers never tagged is a name, or no noun or verb
        return len(lemma) > 1 and any(sense.count for sense in wordnet.senses(lemma))
    return len(lemma.encode()) > 2


def commonest_lemmas(corpora: Sequence[Corpus], count: int, wordnet: WordNet | None) -> list[str]:
    """List the content words that are commonest in a sample from all over the corpora."""
    counts = Counter[str]()
    for corpus in corpora:
        if corpus.has_lemmas:
            counts.update(corpus.lemma_counts())
            continue
        forms = _count_forms(corpus, max(_FEWEST_SENTENCES, _SENTENCES_PER_WORD * count))
        little_words = function_words(corpus.lang, wordnet)
        for form, times in forms.items():
            if is_word(form) and lower(form, corpus.lang) not in little_words:
                counts[lemma_of(form, corpus.lang, wordnet)] += times
    ranked = (lemma for lemma, _ in counts.most_common())
    kept = (lemma for lemma in ranked if _is_content_word(lemma, corpora[0].lang, wordnet))
    return [lemma for _, lemma in zip(range(count), kept, strict=False)]
