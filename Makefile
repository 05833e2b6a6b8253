PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: setup quick test lint types

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

quick: $(READY)
	$(BIN)/missmark run quick

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow the folder mapping of pyproject.toml, so it reads a copy laid out as installed.
types: $(READY)
	tree=$$(mktemp -d) && trap 'rm -r "$$tree"' EXIT && \
	cp -Rp bench "$$tree/missmark" && cp -Rp strategies suites leaderboard "$$tree/missmark" && \
	MYPYPATH="$$tree" $(BIN)/mypy --package missmark
