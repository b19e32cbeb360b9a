PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

.PHONY: run test check lint bench pictures

run: .venv/.run
	$(BIN)/python launch.py $(FLAGS)

test: .venv/.test
	$(PYTEST) $(FLAGS)

# All that needs no browser and no sweep.
check: lint
	$(PYTEST) --ignore tests/browser -m 'not sweep' $(FLAGS)

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes --package typescript@5 tsc --project .
	npx --yes prettier@3 --check --log-level warn 'assets/**/*.js'

bench: .venv/.test .venv/.bench
	$(BIN)/python -m benchmarks.lessons
	$(BIN)/python -m benchmarks.dragging
	$(BIN)/python -m benchmarks.start
	$(BIN)/python -m benchmarks.phone
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m benchmarks.workbench
	$(BIN)/python -m benchmarks.recommender
	$(BIN)/python -m benchmarks.newcomers
	$(BIN)/python -m benchmarks.room
	$(BIN)/python -m benchmarks.live_class

pictures: .venv/.test
	$(BIN)/python -m tools.pictures

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Chalkplot needs Python 3.11 or later. Try: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.axe: | $(BIN)/python
	npm install --silent --no-save --prefix .venv axe-core@4
	touch $@

# Each of these files records that a set of packages is installed.
.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python tools/install.py
	touch $@

.venv/.test .venv/.lint .venv/.boosting .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python tools/install.py $*
	touch $@ .venv/.run
