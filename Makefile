VERSION := $(shell cat .python-version)
PYTHON ?= $(shell command -v python$(VERSION) || echo python3)
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test benchmark pins

run: $(READY)
	$(BIN)/docclust app --port 8501

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

benchmark: $(READY)
	$(BIN)/python -m benchmarks

# Rewrites requirements.txt from pyproject.toml; needs uv.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version $(VERSION) \
		--upgrade --no-header --no-annotate --quiet --output-file requirements.txt
	echo "-e ." >> requirements.txt

$(READY): requirements.txt .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@
