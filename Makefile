PYTHON ?= python3
CFLAGS ?= -O3
BIN := .venv/bin
INSTALLED := .venv/installed
EXTRAS ?= dev
DEV_TOOLS := .venv/installed-$(EXTRAS)
KERNELS := $(patsubst %.pxd,%.so,$(shell find morphfst taggers -name '*.pxd'))
RUNTIME := morphfst/_runtime.so
BUILT := $(shell find morphfst taggers -name '*.so')
GRAMMARS := $(patsubst %/grammar.toml,%,$(wildcard grammars/*/grammar.toml))
COMPILER := $(wildcard $(addsuffix /*.py,morphfst/text morphfst/grammar morphfst/compiler morphfst/analysis))

ifeq ($(filter clean,$(MAKECMDGOALS)),)
MAKEFLAGS += --jobs=$(shell getconf _NPROCESSORS_ONLN)
endif

.PHONY: all kernels demo evaluate benchmark models lint test dist clean $(GRAMMARS)
.DELETE_ON_ERROR:

all: kernels $(GRAMMARS)

# find, unlike make, copes with spaces in the tables' names. `morphfst compile` knows which parts are stale.
$(GRAMMARS): kernels
	@newer=$$(find $@ $(COMPILER) -name .build -prune -o -newer $@/.build/grammar.mfst -print 2>&1); \
		test -z "$$newer" || { $(BIN)/morphfst compile $@ && touch $@/.build/grammar.mfst; }

# A build whose kernel is gone would shadow the module of that name.
kernels: $(INSTALLED) $(KERNELS)
	@rm -f $(filter-out $(KERNELS) $(RUNTIME),$(BUILT))

demo: all
	$(BIN)/morphfst analyze -g cs --best 3 examples/cs-words.txt
	$(BIN)/morphtag tag -m cs examples/cs.txt
	$(BIN)/morphtag tag -m ru examples/ru.txt

# The papers' tables. Finished steps are kept in build/, so a run resumes.
evaluate: all
	@test -d "$(DATA)" || { echo "Give the data folder: make evaluate DATA=folder" >&2; exit 2; }
	$(BIN)/python -m benchmarks.transfer "$(DATA)"
	$(BIN)/python -m benchmarks.evidence "$(DATA)" ru
	$(BIN)/python -m benchmarks.projection "$(DATA)"

# Our speed beside the rivals'. JOBS="tag align" runs those instead of the usual ones.
benchmark: all
	@test -d "$(DATA)" || { echo "Give the data folder: make benchmark DATA=folder" >&2; exit 2; }
	$(BIN)/python -m benchmarks.speed "$(DATA)" $(JOBS)

# The bundled models and acquired lexicons.
models: all
	@test -d "$(DATA)" || { echo "Give the data folder: make models DATA=folder" >&2; exit 2; }
	$(BIN)/python -m benchmarks.models "$(DATA)"

lint: $(DEV_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# These run a second time, with the kernels as plain Python.
KERNEL_TESTS := tests/test_kernels.py \
	$(addprefix tests/morphfst/,analysis compiler/test_export.py compiler/test_stored.py test_storage.py \
		text/test_files.py tokenizer/test_tokenizer.py \
		acquisition/test_acquisition.py::test_coverage_agrees_with_brute_force) \
	$(addprefix tests/taggers/,decoding features models bitext/test_alignment.py test_tagger.py)

test: all lint
	$(BIN)/pytest
	$(BIN)/pytest --uncompiled $(KERNEL_TESTS)

dist: all $(DEV_TOOLS)
	$(BIN)/python -m build
	MORPHFST_PURE=1 $(BIN)/python -m build

clean:
	rm -rf build dist $(BUILT) grammars/*/.build

# The environment. Installing with no isolation spares a second copy of pynini, and `compat` puts the checkout on the
# path instead of an import hook, which would slow every start.

INSTALL := MORPHFST_IN_PLACE=1 $(BIN)/pip install --quiet --no-build-isolation \
	--config-settings editable_mode=compat --editable

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet 'setuptools>=77' 'Cython>=3.1'
	$(INSTALL) .
	@touch $@

# pip replaces the commands, so `make test` lets it wait for the grammars.
$(DEV_TOOLS): $(INSTALLED) | $(if $(filter-out lint,$(MAKECMDGOALS)),all)
	$(INSTALL) '.[$(EXTRAS)]'
	@touch $@

# The kernels. Each file is written under a name of its own and then moved, so two builds can run at once.

PYTHON_HEADERS = $(shell $(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')
SHARED = -shared $(if $(filter Darwin,$(shell uname)),-undefined dynamic_lookup)
define compile_c
@$(CC) $(CFLAGS) -DNDEBUG -fwrapv -fPIC $(SHARED) -I'$(PYTHON_HEADERS)' -o build/$@.$$$$ build/$(@:.so=.c) \
	&& mv build/$@.$$$$ $@
endef

# Cython's own code for arrays, compiled once instead of into each kernel.
$(RUNTIME): | $(INSTALLED)
	@mkdir -p build/$(@D)/$$$$ && $(BIN)/cython --generate-shared=build/$(@D)/$$$$/_runtime.c \
		&& mv build/$(@D)/$$$$/_runtime.c build/$(@D) && rmdir build/$(@D)/$$$$
	$(compile_c)

# A kernel is also stale when the declarations that it imports are.
read_imports = $(wildcard $(addsuffix .pxd,$(subst .,/,$(shell sed -n 's/^from \(.*\) cimport .*/\1/p' $(1)))))
imported = $(if $(filter undefined,$(origin of/$(1))),$(eval of/$(1) := $(call read_imports,$(1))))$(of/$(1))
declarations = $(1) $(foreach pxd,$(call imported,$(1)),$(call declarations,$(pxd)))

.SECONDEXPANSION:
%.so: %.py $$(call declarations,$$*.pxd) | $(RUNTIME)
	@echo "Compiling $<"
	@mkdir -p build/$(*D)
	@$(BIN)/cython -I . --shared=morphfst._runtime -o build/$*.$$$$.c $< && mv build/$*.$$$$.c build/$*.c
	$(compile_c)
