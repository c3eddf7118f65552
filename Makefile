PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
BENCHMARKS := $(subst /,.,$(basename $(wildcard benchmarks/[a-z]*.py)))

.PHONY: demo live test lint benchmarks $(BENCHMARKS) screenshots

demo: .venv/.installed
	$(BIN)/aurora-tui --demo

# Django's admin with five faults, in a browser. The budget is short, since bugs are shrunk when it is spent.
live: .venv/.installed-web
	$(BIN)/python -m live_apps django_admin -- \
		$(BIN)/aurora-tui --workspace examples/django_admin --trust --actions 40 --shrink-minutes 1

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# The short version of each benchmark, which shows only that it still runs.
benchmarks: $(BENCHMARKS)

$(BENCHMARKS): .venv/.installed-dev
	$(BIN)/python -m $@ --short

screenshots: .venv/.installed-dev
	$(BIN)/python -m screenshots.remake

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-web: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[web]'
	touch $@ .venv/.installed

.venv/.installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed .venv/.installed-web
