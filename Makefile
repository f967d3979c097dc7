PYTHON ?= python3
VENV ?= .venv
BIN = $(abspath $(VENV))/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Each "name>=1.2" of what users install, as name==1.2.
LOWER_BOUNDS = $(shell sed -nE '/^dependencies/,/^test =/s/.*"([a-z-]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml)

.PHONY: demo test lint bench test-oldest test-newest dist

demo: $(VENV)/.markdown
	cd sample_site && "$(BIN)/pelican" --fatal warnings
	@echo "The files are in sample_site/output/news/:" && ls sample_site/output/news | grep sitemap
	cd sample_site && "$(BIN)/pelican-news-sitemap" explain
	cd sample_site && "$(BIN)/pelican-news-sitemap" check --pages --strict output

test: $(VENV)/.test
	"$(BIN)/pytest" -q -n auto

lint: $(VENV)/.lint
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-cache

bench: $(VENV)/.test
	"$(BIN)/python" bench/run.py

# These two test the built wheel, not the checkout. ultimate-sitemap-parser asks for an older
# python-dateutil than users get, so the wanted versions go in last.
test-oldest: VERSIONS = $(LOWER_BOUNDS)
test-newest: VERSIONS = --upgrade pelican 'python-dateutil>=4'
test-oldest test-newest: VENV = build/$@
test-oldest test-newest:
	$(PYTHON) -m venv --clear $(VENV)
	"$(BIN)/python" -m pip wheel -q --no-deps -w $(VENV)/wheel .
	"$(BIN)/python" -m pip install -q "$$(ls $(VENV)/wheel/*.whl)[test]"
	"$(BIN)/python" -m pip install -q --no-warn-conflicts $(VERSIONS)
	@"$(BIN)/python" -V && "$(BIN)/python" -m pip freeze | grep -iE '^(pelican|python-dateutil|lxml|httpx)=='
	"$(BIN)/pytest" -q -n auto

# The wheel is built from the sdist, and must pass the tests that the sdist holds.
dist: VENV = build/dist
dist:
	rm -rf dist
	$(PYTHON) -m venv --clear $(VENV)
	"$(BIN)/python" -m pip install -q build twine
	"$(BIN)/python" -m build
	"$(BIN)/twine" check --strict dist/*
	"$(BIN)/python" -m pip install -q "$$(ls dist/*.whl)[test]"
	tar -xzf dist/*.tar.gz -C $(VENV)
	cd $(VENV)/pelican_news_sitemap-* && "$(BIN)/pytest" -q -n auto

$(VENV)/.markdown $(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml
	test -d "$(BIN)" || $(PYTHON) -m venv $(VENV)
	"$(BIN)/python" -m pip install -q -e ".[$*]"
	touch $@
