PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --no-compile -c constraints.txt -e
# pip would compile on one core. Some packages ship files that are not meant to compile.
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j 0 -x '/tests/' .venv/lib interp_core || true
# On Linux, the usual torch brings 3 GB of CUDA. Someone who has told pip where to look is left alone.
SMALL_TORCH := [ "$$(uname)" != Linux ] || command -v nvidia-smi >/dev/null \
	|| $(BIN)/python -m pip config list | grep -E 'index|find-links' >/dev/null \
	|| $(BIN)/python -m pip install --no-compile --no-deps --retries 0 --timeout 10 \
		-c constraints.txt --index-url https://download.pytorch.org/whl/cpu torch || true

.PHONY: run test quick lint wheel-check

run: .venv/.app
	$(BIN)/sense-atlas app $(ARGS)

# Two test processes fill two cores. More threads would only spin.
test quick: export OMP_NUM_THREADS := 1
test quick: export OPENBLAS_NUM_THREADS := 1

test: .venv/.dev
	$(BIN)/python -m pytest --numprocesses 2 --dist load --maxschedchunk 1 $(ARGS)

quick: .venv/.dev
	$(BIN)/python -m pytest -m "not slow" --numprocesses 2 $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: .venv/.dev
	$(BIN)/python -m tests.check_install

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and \
		"Sense Atlas needs Python 3.11 to 3.14. Name one: make run PYTHON=python3.12")'
	@$(PYTHON) -c 'import platform as p, sys; v = p.mac_ver(); \
		sys.exit(bool(v[0]) and (v[2] != "arm64" or int(v[0].split(".")[0]) < 14) and \
		"PyTorch has no build for this Mac or this Python. It needs Apple silicon and macOS 14.")'
	$(PYTHON) -m venv .venv
	@$(SMALL_TORCH)

# Python compiles what it imports, so the app starts without waiting for all the rest.
.venv/.app: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	$(COMPILE)
	touch $@ .venv/.app
