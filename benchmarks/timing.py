"""What the benchmarks share: their arguments, and a clock."""

import argparse
import time

from interp_core.frontends.cli.memory import tune_memory


def arguments(description, **options):
    """Options by name, each with its default; None makes a required positional."""
    tune_memory()  # as the command and the app do
    parser = argparse.ArgumentParser(description=description)
    for name, default in options.items():
        if default is None:
            parser.add_argument(name)
        else:
            parser.add_argument(f"--{name}", type=type(default), default=default)
    return parser.parse_args()


def timed(function, *args, **kwargs):
    start = time.perf_counter()
    result = function(*args, **kwargs)
    return result, time.perf_counter() - start
