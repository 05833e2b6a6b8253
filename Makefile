PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
READY := .venv/.ready
SOURCES := bench leaderboard strategies suites
SUITES ?= arena imputation-value uci-regression native toy2d capacity gaussian-linear images-small

.PHONY: setup quick test lint types speed gpu site published

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

quick: $(READY)
	$(BIN)/missmark run quick

# Compiled first, as pip would: under PYTHONDONTWRITEBYTECODE each process would do it again.
test: $(READY)
	$(BIN)/python -m compileall -q $(SOURCES)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

# The peers bring gigabytes of libraries, so they get an environment of their own.
.venv-speed/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-speed
	.venv-speed/bin/pip install --quiet --constraint constraints.txt --editable '.[speed]'
	touch $@

speed: .venv-speed/.ready
	.venv-speed/bin/python -m compileall -q $(SOURCES)
	.venv-speed/bin/python tests/speed $(PARTS)

gpu: $(READY)
	$(BIN)/python tests/speed gpu
	$(BIN)/pytest tests/nn/test_devices.py

site: $(READY)
	$(BIN)/missmark report published --out site

# About three hours on two cores. It resumes, and computes only the cells that have changed.
published: $(READY)
	set -e; for suite in $(SUITES); do \
	  $(BIN)/missmark run $$suite --device cpu; \
	  kept=leaderboard/published/$$suite; mkdir -p $$kept; cp runs/$$suite/manifest.json $$kept; \
	  for file in results.csv pictures.json; do gzip -9nc runs/$$suite/$$file > $$kept/$$file.gz; done; \
	done

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# These tools cannot follow the folder mapping of pyproject.toml, so they read a copy laid out as
# it is installed.
types: $(READY)
	tree=$$(mktemp -d) && trap 'rm -r "$$tree"' EXIT && \
	cp -Rp bench "$$tree/missmark" && cp -Rp strategies suites leaderboard "$$tree/missmark" && \
	PYTHONPATH="$$tree" $(BIN)/lint-imports --no-cache --no-logo && \
	MYPYPATH="$$tree" $(BIN)/mypy --package missmark
