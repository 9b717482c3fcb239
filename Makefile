PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
SETUP := pyproject.toml constraints.txt

.PHONY: demo install test lint

demo: .venv/.core
	$(BIN)/entailgraph demo

install: .venv/.all

test: lint
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.core: $(SETUP) | $(BIN)/pip
	$(PIP) --editable .
	touch $@

.venv/.all: $(SETUP) | $(BIN)/pip
	$(PIP) --editable ".[all]"
	touch .venv/.core $@

.venv/.dev: $(SETUP) | $(BIN)/pip
	$(PIP) --editable ".[all,dev]"
	touch .venv/.core .venv/.all $@
