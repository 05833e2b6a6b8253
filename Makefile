PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: setup quick test lint types speed

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

quick: $(READY)
	$(BIN)/missmark run quick

test: $(READY)
	$(BIN)/pytest

# The peers bring gigabytes of libraries, so they get an environment of their own.
.venv-speed/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-speed
	.venv-speed/bin/pip install --quiet --constraint constraints.txt --editable '.[speed]'
	touch $@

speed: .venv-speed/.ready
	.venv-speed/bin/python tests/speed $(PARTS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow the folder mapping of pyproject.toml, so it reads a copy laid out as installed.
types: $(READY)
	tree=$$(mktemp -d) && trap 'rm -r "$$tree"' EXIT && \
	cp -Rp bench "$$tree/missmark" && cp -Rp strategies suites leaderboard "$$tree/missmark" && \
	MYPYPATH="$$tree" $(BIN)/mypy --package missmark
