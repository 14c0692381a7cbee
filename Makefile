PYTHON ?= python3
BIN := .venv/bin

# Python compiles what it imports, once. That is much less than pip would compile.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lint client compiled dev lock generated strategy platforms lowest

run: .venv/run.stamp
	$(BIN)/mexican-train serve --open $(ARGS)

test: dev
	scripts/ensure-chromium
	$(MAKE) --no-print-directory -j 2 lint client compiled
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

# For daily work: no browser, no PostgreSQL and no compiled kernel.
QUICK := tests/engine tests/tables tests/history tests/hosting tests/sheets \
	$(addprefix tests/web/test_,$(addsuffix .py,lobby seats pads language refusals old_games))

quick: client
	$(BIN)/ruff check .
	$(BIN)/pytest -q -n 2 --dist worksteal $(QUICK)

client: dev
	PATH="$(CURDIR)/$(BIN):$$PATH" npm test --silent

# Once, rather than in each of the many processes that the tests start.
compiled: dev
	$(BIN)/python -m scripts.compile_kernel

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" npm run --silent check

dev: .venv/dev.stamp node_modules/.stamp

# Rewrite what is derived from the source: the client's types, the catalogues and the table of rules.
generated: dev
	$(BIN)/python -m scripts.message_types
	$(BIN)/python -m scripts.catalogues
	$(BIN)/python -m scripts.rules_table

# Measure the figures of the strategy guide afresh. It takes a few minutes.
strategy: dev
	$(BIN)/python -m scripts.strategy

# These three need uv.
UV := $(firstword $(wildcard $(BIN)/uv) uv)

platforms:
	UV=$(UV) scripts/check-platforms

# The lowest version that pyproject.toml allows of each dependency, with the tests that need no browser or kernel.
lowest:
	$(UV) venv -q --clear .venv/lowest
	$(UV) pip install -q -p .venv/lowest --resolution lowest-direct --editable ".[postgres,rl]"
	$(UV) pip install -q -p .venv/lowest pytest pytest-timeout pytest-xdist hypothesis httpx playwright
	.venv/lowest/bin/pytest -q -n 2 $(QUICK) tests/store tests/web/test_platforms.py tests/web/test_push.py

# Pin the newest versions that pyproject.toml allows.
lock:
	$(UV) pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate -o requirements/run.txt
	$(UV) pip compile -q pyproject.toml --group dev --all-extras -c requirements/run.txt --universal --python-version 3.11 --no-header --no-annotate -o requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -r $<
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

node_modules/.stamp: package-lock.json | .venv/dev.stamp
	scripts/ensure-node
	PATH="$(CURDIR)/$(BIN):$$PATH" npm ci --no-audit --no-fund
	touch $@
