PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
SETUP := pyproject.toml constraints.txt
TORCH := $(shell grep '^torch==' constraints.txt)
LOWEST := .venv/lowest
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)

.PHONY: demo install test test-lowest lint programs

demo: .venv/.core
	$(BIN)/entailgraph demo

install: .venv/.all

test: lint programs
	$(BIN)/pytest $(ARGS)

# With the lowest versions that pyproject.toml allows, in an environment of its own.
test-lowest: programs | $(BIN)/pip
	$(PIP) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable ".[all]"
	$(BIN)/uv pip install --quiet --python $(LOWEST) cryptography httpx hypothesis playwright pytest
	$(LOWEST)/bin/pytest $(ARGS)

# Tests drive a browser and synthesise speech. Without apt, those that lack their program skip.
programs:
	@if command -v apt-get >/dev/null && ! which chromium espeak-ng >/dev/null; then \
	    $(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive \
	    apt-get install -qq --no-install-recommends chromium espeak-ng; \
	fi

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# On Linux, torch comes with several GB of CUDA, which only an NVIDIA card can use. Without one,
# take the CPU build from pip's own sources, or else from PyTorch's. Failing both, pip takes CUDA.
.venv/.torch: $(SETUP) | $(BIN)/pip
ifeq ($(shell uname -s; command -v nvidia-smi || true),Linux)
	-$(PIP) $(TORCH)+cpu 2>/dev/null || \
	    { $(PIP) uv && $(BIN)/uv pip install --python .venv --torch-backend cpu $(TORCH); }
endif
	touch $@

.venv/.core: .venv/.torch
	$(PIP) --editable .
	touch $@

.venv/.all: .venv/.torch
	$(PIP) --editable ".[all]"
	touch .venv/.core $@

.venv/.dev: .venv/.torch
	$(PIP) --editable ".[all,dev]"
	touch .venv/.core .venv/.all $@
