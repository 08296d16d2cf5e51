# Warpwise. `make` builds every sample and simcc; `make help` lists the rest.

VERSION := 2.0.0

ifneq ($(and $(filter clean setup,$(MAKECMDGOALS)),$(word 2,$(MAKECMDGOALS))),)

# `clean` and `setup` change what the other goals find, so each goal gets a make of its own.
.NOTPARALLEL:
.PHONY: $(MAKECMDGOALS)
$(MAKECMDGOALS):
	@$(MAKE) --no-print-directory $@

else

.PHONY: all setup clean help
all: ## build every sample, and build/bin/simcc

include common/make/toolchain.mk
include common/base/base.mk
-include common/sim/sim.mk
include common/make/samples.mk
-include common/grader/grader.mk
-include common/calibrate/calibrate.mk
-include tests/bench/bench.mk
-include tests/speed/speed.mk
-include tests/estimate/estimate.mk
-include docs/docs.mk
-include common/web/web.mk
include common/make/tests.mk
include common/make/install.mk

all: $(SAMPLES) $(SIM_FILES)

setup: ## install the missing tools for tests, lint and docs
	@common/make/setup

clean: ## remove what was built; answers are kept
	rm -rf $(BUILD) $(SAMPLES)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1 \2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
	    while read -r target text; do printf '  make %-15s %s\n' "$$target" "$$text"; done
	@printf '\n  %-16s %s' \
	    'NVCC=' 'leave the GPU half out' \
	    'ARCH=sm_90' 'build for this card (default: the one present, else sm_75 and later)' \
	    'CC, CXX' 'the C and C++ compilers' \
	    'PREFIX, DESTDIR' 'where to install (default: /usr/local)' \
	    'WERROR=1' 'make warnings errors' \
	    'V=1' 'print every command'
	@echo

endif

# Use every core unless told otherwise: a plain `make` is the first thing a newcomer waits for.
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif
