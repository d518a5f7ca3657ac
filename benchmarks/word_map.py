"""A whole process of `sense-atlas map` beside one of Context Atlas's recipe, on the same uses."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.manifold import trustworthiness

from benchmarks.timing import arguments, timed
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.sources import opened_corpora
from interp_core.foundations.use import Use
from interp_core.frontends.resolve import map_request, sense_model
from interp_core.senses.encoding import Encoded


def compare_quality(request, points, exact):
    layers = exact["layers"]

    def trust(pictures):
        pairs = zip(layers[1:], pictures, strict=True)
        how = {"metric": "cosine", "n_neighbors": min(5, (len(points) - 1) // 2)}
        return np.mean([trustworthiness(rows - rows.mean(0), xy, **how) for rows, xy in pairs])

    ours = np.array([point["xy"] for point in points]).swapaxes(0, 1)[1:]
    print(f"trustworthiness to float32: recipe {trust(exact['xy']):.3f}, ours {trust(ours):.3f}")
    uses = tuple(Use(point["text"], point["start"], point["end"]) for point in points)
    encoded = Encoded(uses, layers.swapaxes(0, 1), None)
    labels = np.array(request.senses.analyse(encoded, "en").evidence.supersenses)
    print(f"supersenses that agree: {np.mean(labels == [p['supersense'] for p in points]):.1%}")


def main():
    options = arguments(__doc__, corpus=None, word="class", hold="nothing", limit=1000)
    with opened_corpora([options.corpus], ReadOptions()) as corpora:
        request = map_request(options.word, corpora, sense_model(["en"], None))
    with tempfile.TemporaryDirectory() as name:
        folder, environment = Path(name), dict(os.environ)
        if options.hold == "avx2":
            environment["LD_PRELOAD"] = library = str(folder / "hold.so")
            source = Path(__file__).with_name("hold_avx2.c")
            subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)

        def process(*words):
            command = [sys.executable, "-m", *map(str, words)]
            return timed(
                subprocess.check_output, command, env=environment, stderr=subprocess.DEVNULL
            )

        ours = ("interp_core", "map", options.word, "--corpus", options.corpus, "--format", "json")
        process(*ours, "--limit", 10, "--no-cache")  # prepares the 8-bit weights, which are kept
        _, small = process(*ours, "--limit", 60, "--no-cache")
        _, loading = process("benchmarks.recipe", request.senses.model.folder)
        print(f"60 uses: {small:.1f} s, {small / loading:.2f} of a {loading:.1f} s model load")
        printed, whole = process(*ours, "--limit", options.limit, "--no-cache")
        points = json.loads(printed)["points"]
        (folder / "map.json").write_bytes(printed)
        files = (request.senses.model.folder, folder / "map.json", folder / "exact.npz")
        _, recipe = process("benchmarks.recipe", *files)
        print(
            f"{len(points)} uses: {whole:.1f} s against {recipe:.1f} s, {recipe / whole:.1f} times"
        )
        compare_quality(request, points, np.load(folder / "exact.npz"))


if __name__ == "__main__":
    main()
