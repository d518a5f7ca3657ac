"""Annotate texts a sentence at a time, remembering the sentences already read."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, islice

import numpy as np
from cachetools import LRUCache

from interp_core.corpora.corpus import Corpus
from interp_core.corpora.provenance import Provenance
from interp_core.encoders.models import Model
from interp_core.encoders.runtimes import load_encoder, open_branch
from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage, Span, Target
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import digest
from interp_core.foundations.supersenses import pos_of
from interp_core.labelling.annotation import Annotation, Word
from interp_core.labelling.axes import load_axes, pool
from interp_core.labelling.candidates import Mention, look_up
from interp_core.labelling.catalogue import sources_on_worker
from interp_core.labelling.labeller import LabelSources, open_labeller
from interp_core.labelling.multiwords import find_multiwords
from interp_core.text.addresses import address_spans
from interp_core.text.languages import detect_language
from interp_core.text.normalisation import as_prose, tidy
from interp_core.text.resources import has_wordnet
from interp_core.text.segmentation import is_wordlike, sentence_spans, word_spans
from interp_core.wordnet.function_words import PARTICLES, function_words

_REMEMBERED_SENTENCES = 3000
_SENTENCES_AT_ONCE = 64
_TOP = 3
_FUNCTION_WORD_ODDS = 2.5  # taken from a listed function word's, outside English
# SemCor leaves many content words untagged, so the head is shy.
_ENGLISH_ODDS = 0.5  # added to any English word's log odds of being a content word
_LISTED_ODDS = 1.5  # added instead where WordNet lists the word


@dataclass(frozen=True)
class _Unit:
    """A sentence, or a whole record if its targets were given."""

    text: str
    lang: str
    targets: tuple[Target, ...] | None

    @property
    def as_prose(self) -> str:
        return as_prose(self.text) if self.targets is None else self.text


@dataclass(frozen=True)
class _Span:
    """A span to encode. A multiword stands beside its parts until the labels are known."""

    unit: _Unit
    target: Target
    parts_of_speech: frozenset[str] = frozenset()
    """Those that the dictionary gives a multiword; none for a single word."""

    @property
    def needs_a_label(self) -> bool:
        return bool(self.parts_of_speech) or self.unit.targets is not None

    def as_word(self) -> Word:
        text = self.unit.text[self.target.start : self.target.end]
        return Word(self.target.start, self.target.end, text, lang=self.unit.lang)

    def as_mention(self) -> Mention:
        return Mention.of(self.unit.text, self.target, self.unit.lang)


@dataclass(frozen=True)
class AnnotationRequest:
    """A model, and all that turns its vectors into labels."""

    model: Model
    labels: LabelSources

    @property
    def key(self) -> str:
        """What tells this request from any other."""
        return digest(self.model.key, self.labels.key)

    def provenance(self, corpora: Sequence[Corpus] = (), **options: object) -> Provenance:
        """The record of a run with this request, and with any options of its own."""
        labels = self.labels
        assets = (labels.axes, labels.centroids, labels.glosses, labels.content, labels.branch)
        own = {"axes": labels.axes and labels.axes.name, "dictionary": bool(labels.dictionary)}
        return Provenance.of(self.model, assets, corpora=corpora, options=own | options)

    def on_worker(self) -> "AnnotationRequest":
        """The same request, with the files of the machine that this runs on."""
        return AnnotationRequest(self.model.on_worker(), sources_on_worker(self.labels))


class Annotator:
    """Labels the words of texts. Safe between threads."""

    def __init__(self, request: AnnotationRequest) -> None:
        self.request = request
        self.labeller = open_labeller(request.labels)
        content = request.labels.content
        self._content = load_axes(content) if content else None
        self._literal = frozenset(content.info["literal_phrases"] if content else ())
        self._known: LRUCache[_Unit, list[Word]] = LRUCache(_REMEMBERED_SENTENCES)
        self._lock = threading.Lock()

    def annotate(
        self, passages: Sequence[Passage], report: Report = silent, *, remember: bool = True
    ) -> list[Annotation]:
        """Label each passage. Only the sentences that are not remembered are encoded."""
        plans = [_units(passage) for passage in passages]
        units = dict.fromkeys(unit for plan in plans for _, unit in plan)
        with self._lock:
            words = {unit: self._known[unit] for unit in units if unit in self._known}
        new = [unit for unit in units if unit not in words]
        for start in range(0, len(new), _SENTENCES_AT_ONCE):
            report(Progress("Reading", start, len(new), "sentences"))
            batch = new[start : start + _SENTENCES_AT_ONCE]
            words.update(zip(batch, self._read(batch, report), strict=True))
        if remember:
            with self._lock:
                self._known.update(words)

        labels = self.labeller.axes.labels
        provenance = self.request.provenance()
        annotations = []
        for passage, plan in zip(passages, plans, strict=True):
            placed = tuple(word.moved(offset) for (offset, _), unit in plan for word in words[unit])
            sentences = tuple(span for span, _ in plan)
            annotations.append(Annotation(passage.text, placed, sentences, labels, provenance))
        return annotations

    def unread_characters(self, passage: Passage) -> int:
        """How much of a text would have to be encoded."""
        return sum(len(unit.text) for _, unit in _units(passage) if unit not in self._known)

    def _spans_to_read(self, unit: _Unit) -> list[_Span]:
        if unit.targets is not None:
            return [_Span(unit, target) for target in unit.targets]
        spans = word_spans(unit.text, unit.lang)
        singles = [_Span(unit, Target(*span)) for span in spans]
        wordnet = self.labeller.wordnet
        if wordnet is None or not has_wordnet(unit.lang):
            return singles
        multiwords = []
        for first, last, senses in find_multiwords(unit.text, spans, wordnet, self._literal):
            target = Target(spans[first][0], spans[last][1])
            multiwords.append(_Span(unit, target, frozenset(sense.pos for sense in senses)))
        return multiwords + singles

    def _read(self, units: Sequence[_Unit], report: Report) -> list[list[Word]]:
        groups = [self._spans_to_read(unit) for unit in units]
        passages = []
        for unit, group in zip(units, groups, strict=True):
            passages.append(Passage(unit.as_prose, tuple(span.target for span in group)))
        model = self.request.model
        encoder = load_encoder(model, report)
        branch = open_branch(model, self.request.labels.branch_for({unit.lang for unit in units}))
        vectors, sense_vectors = encoder.encode_with_branch(passages, branch)
        words = iter(self._label(list(chain(*groups)), vectors, sense_vectors))
        settled = []
        for unit, group in zip(units, groups, strict=True):
            own = list(islice(words, len(group)))
            settled.append(_settle(group, own) if unit.targets is None else own)
        return settled

    def _label(
        self, spans: Sequence[_Span], vectors: Array, sense_vectors: Array | None
    ) -> list[Word]:
        """Give a word for each span, with a label unless it is a function word."""
        words = [span.as_word() for span in spans]
        is_content = self._content_words(words, vectors)
        rows = [row for row, span in enumerate(spans) if is_content[row] or span.needs_a_label]
        mentions = [spans[row].as_mention() for row in rows]
        by_branch = None if sense_vectors is None else sense_vectors[rows]
        found = self.labeller.label(partial(pool, vectors[rows]), mentions, by_branch)
        labels = self.labeller.axes.labels
        for index, row in enumerate(rows):
            best = np.argsort(-found.scores[index], kind="stable")[:_TOP]
            words[row] = replace(
                words[row],
                label=labels[best[0]],
                top=tuple((labels[i], round(float(found.scores[index, i]), 5)) for i in best),
                sense=found.sense_keys[index],
                coordinates=found.coordinates[index],
                embedding=None if found.embeddings is None else found.embeddings[index],
            )
        return words

    def _content_words(self, words: Sequence[Word], vectors: Array) -> list[bool]:
        odds = np.ones(len(words))
        if self._content:
            logits = self._content.transform(pool(vectors, self._content.layers))
            odds = logits[:, 1] - logits[:, 0]
        wordnet = self.labeller.wordnet
        for row, word in enumerate(words):
            is_function_word = word.text.lower() in function_words(word.lang or "", wordnet)
            if wordnet and has_wordnet(word.lang) and self._content:
                is_listed = (
                    not is_function_word and look_up(Mention(word.text, "en"), wordnet).senses
                )
                odds[row] += _LISTED_ODDS if is_listed else _ENGLISH_ODDS
            # The head learned on English alone, so elsewhere a list of function words helps it.
            elif wordnet and is_function_word:
                odds[row] -= _FUNCTION_WORD_ODDS
            if word.text in PARTICLES.get(word.lang or "", ()):
                odds[row] = -1
            if not is_wordlike(tidy(word.text).text) or address_spans(word.text):
                odds[row] = -1
        return list((odds > 0).tolist())


@lru_cache(maxsize=8)
def annotator_for(request: AnnotationRequest) -> Annotator:
    """The annotator of a request, kept with the sentences that it remembers."""
    return Annotator(request)


def _units(passage: Passage) -> list[tuple[Span, _Unit]]:
    text = passage.text
    lang = passage.lang or detect_language(text)
    if passage.targets is not None:
        return [((0, len(text)), _Unit(text, lang, passage.targets))]
    units = []
    for start, end in sentence_spans(text, lang):
        sentence = text[start:end]
        own_lang = passage.lang or detect_language(sentence, lang)
        units.append(((start, end), _Unit(sentence, own_lang, None)))
    return units


def _settle(spans: Sequence[_Span], words: Sequence[Word]) -> list[Word]:
    """Keep a multiword if its label fits one of its senses; otherwise keep its parts."""
    pairs = list(zip(spans, words, strict=True))
    singles = [word for span, word in pairs if not span.parts_of_speech]
    nouns = {word.start for word in singles if pos_of(word.label or "") == "noun"}
    joined = []
    for span, word in pairs:
        pos = pos_of(word.label or "")
        fits = span.parts_of_speech and (word.sense or pos in span.parts_of_speech)
        # A verb phrase cannot start with a noun: "the thought of it".
        if fits and not (pos == "verb" and word.start in nouns):
            joined.append(word)
    covered = {offset for word in joined for offset in range(word.start, word.end)}
    apart = [word for word in singles if word.start not in covered]
    return sorted(joined + apart, key=lambda word: word.start)
