# Each target sets up what it needs in .venv. Only Python 3.11 or later is assumed.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements-dev.txt $(PIP_ARGS)
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
EXTRAS := cluster,docs,openspiel,papers,solver,test,lint
MINIMUM_TESTS := tsurolab tests/test_long_runs.py tests/test_export.py tests/widgets/test_board.py
LEAN_VERSION := 4.33.0
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)

.PHONY: reproduce lab test test-slow lint docs proofs papers notebooks benchmarks minimums pins

reproduce: .venv/library
	$(BIN)/tsurolab reproduce --out results $(ARGS)

lab: .venv/library
	$(BIN)/jupyter lab notebooks $(ARGS)

test: .venv/everything
	$(PYTEST) -m "not slow and not lean" $(ARGS)

test-slow: .venv/everything
	$(PYTEST) -m slow $(ARGS)

lint: .venv/everything
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# With TSUROLAB_LEAN set to a folder that holds lake, nothing is fetched.
proofs: .venv/everything $(if $(TSUROLAB_LEAN),,proofs/.lean/$(LEAN_VERSION))
	$(BIN)/python tools/build_proofs.py

docs: .venv/everything
	$(BIN)/python tools/build_docs.py $(ARGS)

papers: .venv/everything
	$(BIN)/python tools/build_papers.py

notebooks: .venv/everything
	$(BIN)/python tools/run_notebooks.py

benchmarks: .venv/everything
	for script in benchmarks/*.py; do $(BIN)/python $$script || exit; done

# Each dependency at exactly the oldest version that pyproject.toml allows.
minimums:
	$(PYTHON) -m venv --clear build/minimums
	sed -n 's/^    "\([^"]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > build/minimums/pins.txt
	build/minimums/bin/python -m pip install --quiet --no-compile --constraint build/minimums/pins.txt --editable ".[test]"
	build/minimums/bin/python -m pytest --quiet $(MINIMUM_TESTS) $(ARGS)

pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet ".[$(EXTRAS)]"
	build/pins/bin/python -m pip list --format freeze --exclude tsurolab --exclude pip > requirements-dev.txt

proofs/.lean/$(LEAN_VERSION):
	@test -n "$(CONDA)" || { echo "make proofs needs micromamba or conda to fetch Lean, or else TSUROLAB_LEAN set to the folder that holds lake" >&2; exit 1; }
	rm -rf proofs/.lean
	"$(CONDA)" create --yes --quiet --prefix "$(CURDIR)/proofs/.lean" --override-channels --channel conda-forge lean4=$(LEAN_VERSION)
	@touch $@

.venv/library: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit("tsurolab needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/everything: .venv/library
	$(INSTALL) --editable ".[$(EXTRAS)]"
	@touch $@
