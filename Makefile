PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint wheel

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

demo: install
	$(BIN)/webfoot demo

test: install
	$(BIN)/pytest -n auto -rs

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Builds the sdist, and the wheel from it; installs the wheel elsewhere with no compiler; runs the demo there.
wheel: install
	set -e; root=$$PWD; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(BIN)/python -m build --outdir "$$away" . > "$$away/build.log"; \
	$(PYTHON) -m venv "$$away/venv"; cd "$$away"; \
	venv/bin/pip install --quiet --only-binary :all: -c "$$root/constraints.txt" ./*.whl; \
	venv/bin/webfoot demo
