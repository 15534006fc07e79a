PYTHON ?= python3
BIN := .venv/bin

ifneq ($(wildcard ../shared/data),)
export MLHW_DATA ?= $(abspath ../shared/data)
endif

# Python compiles each module when it is first imported, and must be allowed to keep the result.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: report lab site test test-slow check bench

report: .venv/has-report
	$(BIN)/mlhw report

lab: .venv/has-lab
	$(BIN)/jupyter lab notebooks/01_synthetic_data.ipynb

site: .venv/has-site
	rm -rf docs/site/html
	$(BIN)/python docs/site/build.py docs/site/html

test: .venv/has-dev
	$(BIN)/python -m pytest

test-slow: .venv/has-dev
	$(BIN)/python -m pytest -m slow --numprocesses 2 --dist loadfile

check: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/has-dev
	for benchmark in peers growth sliders checker tables export hand_ins marking report; do $(BIN)/python benchmarks/$$benchmark.py || exit; done

# Each target installs only what it needs, at the versions in requirements.txt.
.venv/has-lab: EXTRA := [lab]
.venv/has-site: EXTRA := [site]
.venv/has-dev: EXTRA := [dev]
.venv/has-%: PACKAGES = --constraint requirements.txt --editable ".$(EXTRA)"
.venv/has-%: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python .ci/install.py $(PACKAGES) || $(BIN)/python -m pip install --quiet --no-compile $(PACKAGES)
	touch $@
