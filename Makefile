PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
KERNELS := $(patsubst %.pxd,%.so,$(shell find morphfst taggers -name '*.pxd'))
GRAMMARS := $(patsubst %/grammar.toml,%,$(wildcard grammars/*/grammar.toml))

.PHONY: all kernels demo test clean
.DELETE_ON_ERROR:

# `morphfst compile` knows which parts of a grammar are stale.
all: kernels
	@for grammar in $(GRAMMARS); do $(BIN)/morphfst compile $$grammar || exit 1; done

kernels: $(INSTALLED) $(KERNELS)

$(INSTALLED): pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	MORPHFST_IN_PLACE=1 $(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

# A kernel is also stale when the declarations that it imports are.
imported = $(wildcard $(addsuffix .pxd,$(subst .,/,$(shell sed -n 's/^from \(.*\) cimport .*/\1/p' $(1)))))
declarations = $(1) $(foreach pxd,$(call imported,$(1)),$(call declarations,$(pxd)))

.SECONDEXPANSION:
%.so: %.py $$(call declarations,$$*.pxd) | $(INSTALLED)
	@mkdir -p build/$(*D)
	$(BIN)/cython -I . -o build/$*.c $<
	$(CC) -O3 -DNDEBUG -fwrapv -fPIC -shared $(SHARED) -I$(PYTHON_HEADERS) -o build/$@ build/$*.c
	@mv build/$@ $@

PYTHON_HEADERS = $(shell $(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')
SHARED = $(if $(filter Darwin,$(shell uname)),-undefined dynamic_lookup)

demo: all
	$(BIN)/morphfst analyze -g cs --best 3 examples/cs-words.txt
	$(BIN)/morphtag tag -m cs examples/cs.txt

test: all
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest

clean:
	rm -rf build dist $(KERNELS) grammars/*/.build
