PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv
PYTEST := $(BIN)/pytest -n 3 --dist worksteal

# Python compiles what it imports, once. That is much less than an installer would compile.
unexport PYTHONDONTWRITEBYTECODE
MAKEFLAGS += --no-print-directory

.PHONY: run site test test-long lint client compiled chromium dev generated strategy platforms lowest lock

run: .venv/run.stamp
	$(BIN)/mexican-train serve --open $(ARGS)

# The app with no server, in dist/site. ARGS can name another folder.
site: dev
	$(BIN)/python -m scripts.site $(ARGS)

# It needs only Python and make. What needs a program that cannot be had is skipped with a notice, unless CI is set.
test: dev
	$(MAKE) -j 2 compiled chromium lint client
	$(PYTEST) -m "not long" $(ARGS)

# The matrices, training, other programs and other platforms. .ci/run installs the programs.
test-long: dev
	$(MAKE) -j 2 compiled chromium platforms
	$(PYTEST) -m long $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	scripts/npm run --silent check

client: dev
	scripts/npm test --silent

# Once, rather than in each of the many processes that the tests start.
compiled: .venv/dev.stamp
	$(BIN)/python -m scripts.compile_kernel

chromium: .venv/dev.stamp
	scripts/ensure-chromium

platforms: .venv/dev.stamp
	UV=$(UV) scripts/check-platforms

# Rewrite what is derived from the source: the client's types, the catalogues and the table of rules.
generated: dev
	$(BIN)/python -m scripts.message_types
	$(BIN)/python -m scripts.catalogues
	$(BIN)/python -m scripts.rules_table

# Measure the figures of the strategy guide afresh. It takes a few minutes.
strategy: dev
	$(BIN)/python -m scripts.strategy

# The lowest version that pyproject.toml allows of each dependency, with the tests that need no browser or kernel.
LOWEST := $(addprefix tests/,engine tables history hosting sheets store) \
	$(patsubst %,tests/web/test_%.py,lobby seats pads language refusals old_games platforms push)

lowest: dev
	$(UV) venv -q --clear .venv/lowest
	$(UV) pip install -q -p .venv/lowest --resolution lowest-direct --editable ".[postgres,rl]"
	$(UV) pip install -q -p .venv/lowest pytest pytest-timeout pytest-xdist hypothesis httpx playwright time-machine
	.venv/lowest/bin/pytest -q -n 2 $(LOWEST)

# Pin the newest versions that pyproject.toml allows. The extra `train` is left out, since PyTorch takes gigabytes.
lock: .venv/dev.stamp
	$(UV) pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate -o requirements/run.txt
	$(UV) pip compile -q pyproject.toml --group dev $(addprefix --extra ,dask plot postgres rl) -c requirements/run.txt --universal --python-version 3.11 --no-header --no-annotate -o requirements/dev.txt

dev: .venv/dev.stamp node_modules/.stamp

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# uv does in seconds what takes pip a minute. It does not read pip's settings, so pip takes over if it fails.
.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c requirements/dev.txt uv \
		&& $(UV) pip install --quiet -p .venv -r $< || $(BIN)/pip install --quiet --no-compile -r $<
	$(UV) pip install --quiet -p .venv --no-deps --editable . || $(BIN)/pip install --quiet --no-deps --editable .
	touch $@

node_modules/.stamp: package-lock.json | .venv/dev.stamp
	scripts/ensure-node
