"""`python -m tests.support.saving KIND DONE` saves one thing after another, for ever.

It prints each number once that save is confirmed. `count` says how many are there.
"""

import itertools
import sys
from dataclasses import replace

from interp_core.corpora import library
from interp_core.foundations import drafts
from interp_core.foundations.assets import find_assets
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.resolve import annotation_request
from interp_core.labelling import corrections
from interp_core.labelling.axes import load_axes
from interp_core.research.evaluation import results
from interp_core.senses.saved.library import SenseLibrary
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.profile.labelling import LabelRequest, label_corpus
from interp_core.tasks.profile.store import Part, list_labelled

KINDS = ("corpus", "basis", "correction", "draft", "senses", "evaluation", "labelled")


def save(kind, number):
    here = Workspace.local()
    if kind == "corpus":
        library.add_corpus(f"new {number}", [Passage("A bank.")], here)
    elif kind == "basis":
        basis = load_axes(asset := next(find_assets(here.bases)))
        replace(basis, priors=basis.priors + 1, info={"number": number}).save(asset.path)
    elif kind == "correction":
        corrections.save_correction(here, corrections.Correction(f"a {number}", 0, 1, "label"))
    elif kind == "draft":
        drafts.save_draft(here, "first", str(number))
    elif kind == "senses":
        senses = SenseLibrary(here)
        if not senses.has("bank"):
            senses.add(SavedSenses("bank", "bank", "en"))
        senses.update(senses.open("bank"), senses.open("bank"))
    elif kind == "evaluation":
        results.save_result(results.load_results()[0] | {"number": number}, None)
    else:
        corpus, labels = (
            library.open_corpus("long", here),
            annotation_request(None, "banks", dictionary=False),
        )
        request = LabelRequest(corpus, Part(), labels, here)
        label_corpus(request, lambda progress: print(progress.done, flush=True))


def count(kind):
    here = Workspace.local()
    return {
        "corpus": lambda: sum(c.name.startswith("new") for c in library.list_corpora(here)),
        "basis": lambda: load_axes(next(find_assets(here.bases))).info["number"],
        "correction": lambda: len(corrections.load_corrections(here)),
        "draft": lambda: int(drafts.load_drafts(here)["first"].text),
        "senses": lambda: SenseLibrary(here).open("bank").revision,
        "evaluation": lambda: results.load_results()[0]["number"],
        "labelled": lambda: list_labelled(here)[0].done,
    }[kind]()


if __name__ == "__main__":
    for number in itertools.count(int(sys.argv[2]) + 1):
        save(sys.argv[1], number)
        print(number, flush=True)
