"""Labelling a corpus: words a second beside the bare float32 encoder, and ten times the text.

It also says how often the 8-bit runtime gives the label that float32 gives.
"""

import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.timing import arguments, timed
from interp_core.corpora.library import add_corpus, fetch_starter
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.resolve import annotation_request, for_a_corpus
from interp_core.labelling.annotator import annotator_for
from interp_core.tasks.profile.labelling import LabelRequest, label_corpus
from interp_core.tasks.profile.store import Part


def sentences(count):
    starter = fetch_starter()
    ids = list(range(0, starter.n_sentences, starter.n_sentences // count))[:count]
    return [Passage(text, lang="en") for _, text in starter.texts(ids)]


def label(count, request):
    """Prints the words a second, and this process's peak memory in MB."""
    annotator_for(request).annotate([Passage("The model is loaded first.")])
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        corpus = add_corpus("sample", sentences(count), workspace)
        seconds = timed(label_corpus, LabelRequest(corpus, Part(), request, workspace))[1]
    print(corpus.n_words / seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)


def main():
    options = arguments(__doc__, sentences=300, alone=0)
    exact = annotation_request()
    fast = for_a_corpus(exact)
    if options.alone:
        return label(options.alone, fast)
    passages = sentences(options.sentences)
    encoder = load_encoder(exact.model)
    seconds = timed(encoder.encode, [replace(p, targets=(Target(0, 1),)) for p in passages])[1]
    bare = sum(len(passage.text.split()) for passage in passages) / seconds
    print(f"the bare float32 encoder: {bare:.0f} words a second")
    for count in (options.sentences, 10 * options.sentences):
        command = [sys.executable, "-m", "benchmarks.labelling", "--alone", str(count)]
        speed, memory = map(float, subprocess.check_output(command).split())
        print(f"{count} sentences: {speed:.0f} a second, {speed / bare:.2f} times; {memory:.0f} MB")
    first, second = (
        {(a.text, w.start, w.end, w.label) for a in found for w in a.labelled_words}
        for found in (annotator_for(request).annotate(passages) for request in (exact, fast))
    )
    print(f"labels that agree with float32: {len(first & second) / len(first):.1%}")
    return None


if __name__ == "__main__":
    main()
