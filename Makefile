# Every target sets up what it needs in .venv. Only `make cartridge` needs more than Python 3.11 to 3.14.
#   make play [CARTRIDGE=red.gb] [ARGS="--seed 3"]
#   make test [ARGS="-k battle"]
#   make test-real [ARGS="-k firered"]

VENV := .venv
BIN := $(VENV)/bin
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c '$(SUPPORTED)' 2>/dev/null && echo $$python && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: play test test-real lint cartridge

play: $(VENV)/has-base
	@$(BIN)/python -m ledgehop play $(if $(CARTRIDGE),"$$CARTRIDGE") $(ARGS)

test: $(VENV)/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 8 $(ARGS)

# Only the tests that need a real cartridge. It fails if Red, Blue, Yellow, FireRed or Emerald is not in LEDGEHOP_CARTRIDGES.
test-real: $(VENV)/has-test
	$(BIN)/python -m pytest -n auto --maxprocesses 8 -m real --require-cartridges $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p ledgehop -p practice.builder -m run_game
	$(BIN)/lint-imports

# Needs sdcc 4.2. The location files are written again, since the maps may have changed.
cartridge: $(VENV)/has-base
	$(BIN)/python -m practice.builder
	$(BIN)/python -m ledgehop probe catalog --cartridge ledgehop/games/gen1/practice/practice.gb
	$(BIN)/python -m ledgehop probe city --all --cartridge ledgehop/games/gen1/practice/practice.gb

$(VENV)/created:
	@test -n "$(PYTHON)" || { echo "error: ledgehop needs Python 3.11 to 3.14; name one with make PYTHON=..." >&2; exit 2; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/has-base: pyproject.toml $(VENV)/created
	$(INSTALL) .
	@touch $@

$(VENV)/has-%: pyproject.toml $(VENV)/created
	$(INSTALL) '.[$*]'
	@touch $@ $(VENV)/has-base
