"""Score the tasks that work on a corpus: Compare, the check of a dictionary, the vocabulary."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence

from scipy.stats import entropy, spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import cosine_distances

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.groups import groups_of
from interp_core.corpora.query import Drawing
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.spreadsheets import to_csv
from interp_core.research.datasets.gold import GoldWord
from interp_core.research.evaluation.senses import Trial, draw_examples
from interp_core.research.evaluation.tables import Result
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.tasks.compare.comparing import compare_words
from interp_core.tasks.compare.request import DEFAULT_USES, CompareRequest
from interp_core.tasks.compare.results import Comparison
from interp_core.tasks.dictionary import survey
from interp_core.tasks.dictionary.checking import check_dictionary
from interp_core.tasks.dictionary.decisions import CheckedDictionary
from interp_core.tasks.dictionary.vocabulary import VocabularyWord

_PERIOD = "period"
_STABLE_UP_TO = 0.16  # in people's scores
_CHANGED_FROM = 0.5
_EXAMPLES = 3  # of each sense, as a dictionary has


@contextlib.contextmanager
def _as_corpus(trial: Trial) -> Iterator[tuple[Corpus, ...]]:
    passages = [passage for word in trial.gold.words for passage in word.passages()]
    with opened_corpora([passages], ReadOptions(), trial.report) as corpora:
        yield corpora
        forget_temporary(corpora)


def _spearman(first: Sequence[float], second: Sequence[float]) -> float | None:
    is_defined = len(set(first)) > 1 and len(set(second)) > 1
    return round(float(spearmanr(first, second)[0]), 2) if is_defined else None


def _unread(trial: Trial, read: int) -> int:
    """A corpus gives a repeated sentence once, and a task reads only so many."""
    return max(0, sum(len(word.uses) for word in trial.gold.words) - read)


def _neighbours_change(word: GoldWord) -> float:
    """How far the words around the uses differ between the first period and the last."""
    periods = sorted({use.fields[_PERIOD] for use in word.uses})
    texts = [" ".join(u.text for u in word.uses if u.fields[_PERIOD] == each) for each in periods]
    return float(
        cosine_distances(TfidfVectorizer(stop_words="english").fit_transform(texts))[0, -1]
    )


def score_change(trial: Trial) -> Result:
    """Score Compare's ranking and verdicts, beside a count of neighbouring words."""
    words = trial.gold.words
    has_periods = all(_PERIOD in use.fields for word in words for use in word.uses)
    if not has_periods or any(word.name not in trial.gold.change for word in words):
        raise SenseAtlasError(
            f"Change needs a `{_PERIOD}` in each record, and {trial.gold.name}-change.json beside "
            "the folder, with people's score for each file's name."
        )
    with _as_corpus(trial) as corpora:
        grouping = groups_of(corpora, _PERIOD)
        request = CompareRequest(grouping, trial.model, Drawing(limit=DEFAULT_USES))
        measured = compare_words(request, [word.lemma for word in words], {}, trial.report)
        by_lemma = {each.word: each for each in Comparison.of(measured, request.provenance()).words}
    found = [by_lemma[word.lemma] for word in words]
    people = [trial.gold.change[word.name] for word in words]
    verdicts = [(round(score, 2), each.changed) for score, each in zip(people, found, strict=True)]
    stable = [changed for score, changed in verdicts if score <= _STABLE_UP_TO]
    most_changed = [changed for score, changed in verdicts if score >= _CHANGED_FROM]
    return {
        "spearman": _spearman(people, [each.change or 0 for each in found]),
        "baseline_spearman": _spearman(people, list(map(_neighbours_change, words))),
        "stable_called_changed": [sum(stable), len(stable)],
        "most_changed_found": [sum(most_changed), len(most_changed)],
        "unscored": _unread(trial, sum(sum(each.uses) for each in found if each.senses)),
    }


def _rows_of(word: GoldWord, lacking: str | None) -> Iterator[dict[str, object]]:
    for sense, rows in draw_examples(word, _EXAMPLES, seed=0).items():
        for use in (word.uses[row] for row in rows if sense != lacking):
            example = {"example": use.text, "start": use.start, "end": use.end}
            yield {"headword": word.lemma, "sense": f"sense {sense}", **example}


def _area(is_lacking: Sequence[bool], scores: Sequence[float]) -> float | None:
    return round(float(roc_auc_score(is_lacking, scores)), 2) if len(set(is_lacking)) > 1 else None


def score_dictionary(trial: Trial) -> Result:
    """Score the check of a dictionary that lacks some senses, and the ranking of a vocabulary.

    The dictionary has a few examples of each sense. Every other entry that has several senses
    lacks its second commonest.
    """
    words = trial.gold.words
    divided = [word for word in words if len(set(word.senses)) > 1]
    lacking = {word.lemma: Counter(word.senses).most_common(2)[1][0] for word in divided[::2]}
    table = to_csv(row for word in words for row in _rows_of(word, lacking.get(word.lemma)))
    with _as_corpus(trial) as corpora:
        request = survey.SurveyRequest(corpora, trial.model, Drawing(limit=survey.DEFAULT_USES))
        checked = CheckedDictionary(Dictionary("test.csv", table))
        uncovered = {e.word: e.uncovered for e in check_dictionary(request, checked, trial.report)}
        surveyed = list(survey.survey(request, [word.lemma for word in words], {}, trial.report))

    is_lacking = [word.lemma in lacking for word in words]
    fewer_senses = [(word.lemma in lacking) - len(set(word.senses)) for word in words]
    ranked = {each.word: VocabularyWord.of(each) for each in surveyed}
    in_order = [ranked[word.lemma] for word in words]
    entropies = [float(entropy(list(Counter(word.senses).values()))) for word in words]
    uncovered_shares = [uncovered[word.lemma] for word in words]
    effective_senses = [each.effective_senses or 0 for each in in_order]
    return {
        "check_auc": _area(is_lacking, uncovered_shares),
        "baseline_check_auc": _area(is_lacking, fewer_senses),
        "vocabulary_spearman": _spearman(entropies, effective_senses),
        "baseline_vocabulary_spearman": _spearman(entropies, [each.total for each in in_order]),
        "unscored": _unread(trial, sum(len(each.uses) for each in surveyed)),
    }
