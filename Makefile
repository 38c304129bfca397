PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --generate-hashes \
	--python-version 3.11 --custom-compile-command "make lock"
# They start in this order, the slowest files first, so that no process is left running alone.
SYSTEM_TESTS := $(addprefix tests/,machines tools processes install generated deployment \
	contract server client compatibility/upgrades runtime cli/admin workers/arena \
	workers/conformance)

# Every target but the files, whose names have a dot or a slash.
.PHONY: $(shell grep -oE '^[a-z-]+:' Makefile | tr -d :)
.DEFAULT_GOAL := help
# Without its cached bytecode, each test process would compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

## Start here. Each command installs what it needs, and most take options in ARGS

run: .venv/.run ## Serve at http://127.0.0.1:8000, or as in ARGS="--port 9000"
	@DOUBLOON_DIE_WITH_PARENT=$$PPID exec $(BIN)/doubloon serve $(ARGS)

demo: .venv/.run ## Play and narrate one match on a throwaway server
	@exec $(BIN)/doubloon demo $(ARGS)

test: .venv/.dev ## Run the tests, or some as in ARGS="-k resign"
	$(BIN)/pytest $(addprefix --ignore=,tests/browser $(SYSTEM_TESTS)) --numprocesses 3 \
		--dist loadfile $(ARGS)

lint: .venv/.dev ## Run ruff, mypy and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

help: ## List these commands
	@awk -F ':.*## ' '/^## / {print "\n" substr($$0, 4) ":"} \
		/^[a-z-]+:.*## / {printf "  make %-16s %s\n", $$1, $$2}' Makefile

## Slower checks. Name a folder or a file to run a part, as in ARGS=tests/machines

check: lint lint-js test test-browser test-system ## Run every check, as CI does

test-browser: .venv/.dev node_modules/.dev ## Test the web page in Chromium and Firefox
	$(BIN)/pytest -o testpaths=tests/browser --numprocesses 2 --dist worksteal $(ARGS)

test-system: .venv/.dev node_modules/.dev ## Test real servers, clusters, installs and faults
	$(BIN)/pytest -o testpaths="$(SYSTEM_TESTS)" --numprocesses 3 --dist loadfile \
		--no-loadscope-reorder $(ARGS)

lint-js: node_modules/.dev ## Run ESLint
	node_modules/.bin/eslint --max-warnings 0 .

## Measurements

chaos: .venv/.dev ## Play 100,000 moves through 200 faults
	@exec $(BIN)/python -m tools.chaos $(ARGS)

bench: .venv/.bench tools/benchmarks/peer/node_modules/.bench ## Speed and memory beside boardgame.io; parts as ARGS="latency --quick"
	@exec $(BIN)/python -m tools.benchmarks.speed $(ARGS)

bench-ai: .venv/.dev ## The AIs' strength and speed; one game as ARGS=vigo
	@$(BIN)/python -m tools.benchmarks.ai $(ARGS)

bench-mcts: .venv/.dev ## The search for games without an AI; other games as ARGS=vigo
	@$(BIN)/python -m tools.benchmarks.mcts $(ARGS)

bench-analysis: .venv/.dev ## The analysis's accuracy and speed
	@$(BIN)/python -m tools.benchmarks.analysis $(ARGS)

bench-sizing: .venv/.dev ## What a match takes of memory and disk
	@$(BIN)/python -m tools.benchmarks.sizing

## Generated files

wheels: $(BIN)/python ## Build the server's wheel and the client's in dist/
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist . ./client

openapi: .venv/.run ## Write openapi.yaml from the schemas
	$(BIN)/doubloon openapi > openapi.yaml

promises: .venv/.dev ## Promise what is new in the API, the CLI and the Python names
	$(BIN)/python -m tests.compatibility.promises

fixtures: .venv/.dev ## Keep this release's data, for later ones to open
	$(BIN)/python -m tests.compatibility.record

screenshots: .venv/.dev ## Take the manual's pictures again
	$(BIN)/python -m tests.browser.screenshots

lock: $(BIN)/python ## Pin the dependencies in pyproject.toml
	$(PIP) uv
	$(LOCK) pyproject.toml --output-file requirements.txt
	$(LOCK) pyproject.toml --extra dev --constraint requirements.txt --output-file requirements-dev.txt
	$(LOCK) tools/benchmarks/requirements.in --constraint requirements-dev.txt \
		--output-file tools/benchmarks/requirements.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Doubloon needs Python 3.11 or newer: name one, as in make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: requirements.txt pyproject.toml | $(BIN)/python
	$(PIP) --requirement requirements.txt
	$(PIP) --no-deps --editable .
	@touch $@

.venv/.dev: requirements-dev.txt client/pyproject.toml .venv/.run
	$(PIP) --requirement requirements-dev.txt
	$(PIP) --no-deps --editable client
	@touch $@

.venv/.bench: tools/benchmarks/requirements.txt .venv/.dev
	$(PIP) --requirement tools/benchmarks/requirements.txt
	@touch $@

node_modules/.dev: package-lock.json
	npm ci --ignore-scripts --loglevel error
	@touch $@

tools/benchmarks/peer/node_modules/.bench: tools/benchmarks/peer/package-lock.json
	cd tools/benchmarks/peer && npm ci --ignore-scripts --loglevel error
	@touch $@
