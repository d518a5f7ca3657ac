"""How long a map takes with each suggested model, beside the default. Loading is not counted."""

from benchmarks.timing import arguments, timed
from interp_core import word_map
from interp_core.encoders.models import ENGLISH_MODEL, SUGGESTED_MODELS


def main():
    options = arguments(__doc__, word="bank", limit=200)
    seconds = {}
    for model in SUGGESTED_MODELS:
        word_map(options.word, limit=20, model=model, use_cache=False)
        same = {"limit": options.limit, "model": model, "use_cache": False}
        seconds[model] = timed(word_map, options.word, **same)[1]
        print(f"{model}: {seconds[model] / seconds[ENGLISH_MODEL]:.1f} times as long", flush=True)


if __name__ == "__main__":
    main()
