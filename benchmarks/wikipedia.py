"""Importing from a local server with the hub's layout, built from a folder of articles."""

import os
import tempfile
import threading
import time
from pathlib import Path

from benchmarks.timing import arguments
from interp_core.corpora import library
from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.uses import Search
from interp_core.corpora.wikipedia import GROWN_WORDS
from interp_core.foundations.workspace import Workspace
from interp_core.text.matching import Matcher
from tests.support.commands import spawn, wait_until
from tests.support.file_server import FileServer
from tests.support.wikipedia import serve_wikipedia


def well_attested_forms(corpus, sentences=200):
    with corpus.searching() as database:
        terms = database.execute("SELECT term FROM found.vocabulary WHERE doc >= ?", [sentences])
        return sum(term.isalpha() for (term,) in terms)


def main():
    texts = [
        passage.text for passage in read_passages(Path(arguments(__doc__, folder=None).folder))
    ]
    print(f"starter: {well_attested_forms(library.fetch_starter()):,} forms with 200 sentences")
    with FileServer() as server, tempfile.TemporaryDirectory() as home:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.environ["SENSE_ATLAS_HOME"] = home
        environment, start = serve_wikipedia(server, "en", texts, 3, 1000), time.monotonic()
        process = spawn(
            "corpus", "add", "w", "--wikipedia", "en", "--max-words", 10**9, env=environment
        )
        wait_until(lambda: library.list_corpora(Workspace.local()))
        assert Search(library.open_corpus("w", Workspace.local()), Matcher(["water"])).sample(3)
        first = time.monotonic() - start
        assert process.wait() == 0
        whole, corpus = time.monotonic() - start, library.open_corpus("w", Workspace.local())
        print(f"searchable after {first:.1f} s of {whole:.1f} s: {first / whole:.0%}")
        sizes = (size / corpus.n_words for size in (server.sent, corpus.path.stat().st_size))
        print("bytes a word: {:.1f} downloaded, {:.1f} on disk".format(*sizes))
        print(f"{corpus.n_words:,} words: {well_attested_forms(corpus):,} forms with 200 sentences")
        estimate = well_attested_forms(corpus, round(200 * corpus.n_words / GROWN_WORDS))
        print(f"an estimate for {GROWN_WORDS:,} words: {estimate:,}")


if __name__ == "__main__":
    main()
