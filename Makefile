PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test check bench

run: $(READY)
	@$(BIN)/herdpy

test: $(READY)
	$(BIN)/pytest -n 3

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m tests.bench $(ROWS)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
