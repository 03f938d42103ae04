PYTHON ?= python3
CLONES ?= build/clones
BIN := .venv/bin
# An editable install leaves the source uncompiled, and where PYTHONDONTWRITEBYTECODE is set every run would compile it.
COMPILE := $(BIN)/python -m compileall -q derivation numeric

.PHONY: demo test lint docs bench accuracy soundness clean

demo: .venv/.run ## Derive PCA, check notes that hold a slip, and repeat a saved review offline
	@$(COMPILE)
	$(BIN)/derivation derive pca
	$(BIN)/derivation check docs/examples/least-squares.md; test $$? -eq 1
	$(BIN)/derivation check docs/examples/logistic.md; test $$? -eq 1

test: .venv/.test
	@$(COMPILE)
	$(BIN)/python -m pytest --numprocesses auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: .venv/.run ## Write docs/rules.md from the rules
	$(BIN)/python -m derivation.rules.manual > docs/rules.md

accuracy: .venv/.run ## Clone the public notes of docs/accuracy.md into build/, and measure on them
	@$(COMPILE)
	$(BIN)/python -m tests.accuracy.run

bench: .venv/.test ## Measure the table in docs/speed.md, or some of it: ROWS="course server"
	@$(COMPILE)
	$(BIN)/python -m tests.benchmark.run --clones $(CLONES) $(ROWS)

soundness: .venv/.test ## Judge random claims whose truth is known, as terms and as notes
	$(BIN)/python -m tests.soundness.run
	$(BIN)/python -m tests.soundness.probability
	$(BIN)/python -m tests.soundness.given_laws
	$(BIN)/python -m tests.soundness.analysis
	$(BIN)/python -m tests.soundness.text.run

clean:
	rm -rf .venv build dist node_modules .llama *.egg-info .hypothesis .*_cache

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
