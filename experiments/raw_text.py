"""Why labels from raw text are wrong, by cause, on SemCor's held-out documents.

The same sentences are then read in lower case and without punctuation, as chat is typed.
The sense branch learned from these documents, so it is not used.
"""

from collections import Counter
from dataclasses import replace
from functools import partial

from benchmarks.timing import arguments
from experiments.glosses import HeldOut
from experiments.sweeps import sweep
from interp_core.encoders.models import MULTILINGUAL_MODEL
from interp_core.foundations.supersenses import pos_of
from interp_core.frontends.resolve import annotation_request
from interp_core.labelling import annotator as annotation
from interp_core.labelling.annotator import AnnotationRequest, Annotator
from interp_core.research.evaluation.benchmark import either_label
from interp_core.wordnet.semcor import has_function_words, is_held_out

_NO_PUNCTUATION = str.maketrans('.,;:!?"', " " * 7)


def cause(word, target):
    if word.label in either_label(target):
        return "right"
    if word.end - word.start != target.end - target.start:
        return "joined" if word.end - word.start > target.end - target.start else "not joined"
    if word.label is None:
        return "unlabelled"
    if pos_of(word.label) != target.pos:
        return "part of speech"
    return "sense" if (word.sense or "").startswith(f"{target.lemma}%") else "lemma"


def causes(annotator, passages):
    """Also counts the words that get a label although SemCor leaves them untagged."""
    found = annotator.annotate([replace(p, targets=None) for p in passages], remember=False)
    pairs = [
        (max(a.words, key=lambda w: min(w.end, t.end) - max(w.start, t.start)), t)
        for passage, a in zip(passages, found, strict=True)
        for t in passage.targets
    ]
    counts = Counter(cause(word, t) for word, t in pairs if t.labels and not t.name_kind)
    shares = [f"{name} {count / counts.total():.2%}" for name, count in counts.most_common()]
    untagged = [bool(word.label) for word, target in pairs if not target.labels]
    return f"{', '.join(shares)}; untagged words labelled {sum(untagged) / len(untagged):.2%}"


def main():
    options = arguments(__doc__, model=MULTILINGUAL_MODEL, sweep=0)
    held_out = HeldOut(options.model)
    labels = replace(annotation_request(options.model).labels, branch=None)
    annotator = Annotator(AnnotationRequest(held_out.training.plan.model, labels))
    annotator.labeller = held_out.labeller
    passages = [p for p in held_out.training.passages if is_held_out(p) and has_function_words(p)]
    print("as written:", causes(annotator, passages))
    typed = [replace(p, text=p.text.lower().translate(_NO_PUNCTUATION)) for p in passages]
    print("as chat:", causes(annotator, typed))
    if options.sweep:
        score = partial(causes, annotator, passages)
        sweep(annotation, score, _ENGLISH_ODDS=(0, 1), _LISTED_ODDS=(0.5, 2.5))


if __name__ == "__main__":
    main()
