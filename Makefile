PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test test-agents check bench scale soak

run: $(READY)
	@$(BIN)/herdpy

test: $(READY)
	$(BIN)/pytest -n 3

test-agents: $(READY)
	$(BIN)/python -m tests.real_agents

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m tests.bench $(ROWS)

scale: $(READY)
	$(BIN)/python -m tests.bench.scale

soak: $(READY)
	$(BIN)/python -m tests.bench.soak

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
