# Every target sets up .venv from uv.lock by itself. Pass options in ARGS: make demo ARGS="--ruleset cyberpunk"
PYTHON ?= python3
UV ?= .uv/bin/uv
UV_RELEASE = uv>=0.13,<0.14
SYNC = $(UV) sync --frozen --inexact
BIN = .venv/bin

.PHONY: help demo run test lint lint-docker bench screenshots dev

help:
	@echo "make demo         play an example fight on a simulated Discord; needs no token"
	@echo "make run          connect to Discord with DISCORD_TOKEN from the environment or .env"
	@echo "make test         run the tests"
	@echo "make lint         run Ruff, mypy and import-linter"
	@echo "make lint-docker  run hadolint on the Dockerfile"
	@echo "make bench        measure speed and memory"
	@echo "make screenshots  remake the pictures in the manual"

demo: | $(UV)
	@$(SYNC) --no-dev --extra demo
	@$(BIN)/calledshot demo $(ARGS)

run: | $(UV)
	@$(SYNC) --no-dev --extra postgres
	@exec $(BIN)/calledshot run

test: dev
	$(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist worksteal $(ARGS)

lint: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-docker: | $(UV)
	@$(SYNC) --only-group docker
	$(BIN)/hadolint Dockerfile

bench: dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: dev
	$(BIN)/python -m tests.browser.screenshots

dev: | $(UV)
	@$(SYNC)

# Debian and Ubuntu ship venv's installer and pip as separate packages; either one will do.
.uv/bin/uv:
	@echo "Installing uv into .uv/"
	@if $(PYTHON) -m venv --clear .uv >/dev/null 2>&1; then \
		.uv/bin/python -m pip install --quiet --disable-pip-version-check '$(UV_RELEASE)'; \
	elif $(PYTHON) -m pip --version >/dev/null 2>&1; then \
		rm -rf .uv && $(PYTHON) -m pip install --quiet --disable-pip-version-check --target .uv '$(UV_RELEASE)'; \
	elif command -v uv >/dev/null; then \
		mkdir -p .uv/bin && ln -sf "$$(command -v uv)" $@; \
	else \
		echo "$(PYTHON) has neither venv nor pip: install one (on Debian, apt install python3-venv) and try again." >&2; \
		exit 1; \
	fi
