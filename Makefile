# Every target sets up what it needs: see tools/system-packages.sh, .venv and node_modules.

PYTHON ?= python3
BIN := .venv/bin
PLAYER := templates/player/player.js
IDE := templates/ide/static/main.js
BOOKS := $(wildcard book/*/)
LOWEST := build/lowest
# Many tests wait for a browser or a server, so there is one worker more than there are cores.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
TESTS ?= -n $(WORKERS)

.PHONY: demo bench quick test test-lowest lint print-packages test-packages clean

demo: print-packages $(PLAYER)
	@for book in $(BOOKS); do $(BIN)/turnto build "$$book" --strict --out dist || exit 1; done

# An installed package has its bytecode, so the one that is timed must too.
bench: test-packages $(PLAYER) $(IDE)
	$(BIN)/pip install --quiet --editable ".[bench]"
	$(BIN)/python -m compileall -q compiler
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ONLY)

quick: test-packages $(PLAYER) $(IDE)
	$(BIN)/pytest -q -n $(WORKERS) -m quick

test: lint
	$(BIN)/pytest -q -n $(WORKERS)

# The oldest version that pyproject.toml allows of each dependency, and the newest of the tools.
test-lowest: test-packages $(PLAYER) $(IDE)
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/pip install --quiet uv
	$(LOWEST)/bin/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct \
		pyproject.toml --output-file $(LOWEST)/versions.txt
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --constraints $(LOWEST)/versions.txt \
		--editable ".[dev]"
	$(LOWEST)/bin/pytest -q $(TESTS)

lint: test-packages $(PLAYER) $(IDE)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent typecheck

print-packages test-packages:
	@PYTHON=$(PYTHON) sh tools/system-packages.sh $(@:-packages=)

.venv/.installed: pyproject.toml | print-packages
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@

node_modules/.installed: package.json package-lock.json | test-packages
	npm ci --silent
	@touch $@

$(PLAYER): .venv/.installed tools/build_player.py $(shell find web/player -name '*.ts')
	$(BIN)/python tools/build_player.py

$(IDE): .venv/.installed node_modules/.installed tools/build_ide.py $(shell find web -type f)
	$(BIN)/python tools/build_ide.py

clean:
	rm -rf .venv node_modules build dist $(PLAYER) $(dir $(IDE)) *.egg-info
