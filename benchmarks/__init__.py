"""Run each from the project's root, on a quiet machine: `python -m benchmarks.NAME --help`."""
