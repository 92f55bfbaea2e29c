PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint types

demo: $(VENV)/installed
	$(BIN)/patent-atlas demo

test: $(VENV)/installed
	$(BIN)/pytest

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy can't follow setuptools' package-dir, so it reads the package through a folder of links.
types: $(VENV)/installed
	mkdir -p build/types/patent_atlas
	find build/types/patent_atlas -type l -delete
	ln -s $(addprefix ../../../,$(wildcard core/*.py) ingest graph analytics app) build/types/patent_atlas
	MYPYPATH=build/types $(BIN)/mypy -p patent_atlas

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
