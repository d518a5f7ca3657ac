PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --no-compile -c constraints.txt -e
# pip would compile on one core. Some packages ship files that are not meant to compile.
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j 0 -x '/tests/' .venv/lib interp_core || true

.PHONY: run test lint wheel-check

run: .venv/.app
	$(BIN)/sense-atlas app $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: .venv/.dev
	$(BIN)/python -m tests.check_install

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Sense Atlas needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	$(COMPILE)
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	$(COMPILE)
	touch $@ .venv/.app
