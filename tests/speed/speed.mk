# `make bench-simulator`: the simulator in each mode, beside plain loops in C. It needs no GPU.

# Another simcc to compare with: that of the commit BASELINE, or one that is already built.
BASELINE :=
BASELINE_FOLDER = $(BUILD)/baseline/$(BASELINE)
BASELINE_SIMCC = $(if $(BASELINE),$(BASELINE_FOLDER)/build/bin/simcc)

.PHONY: bench-simulator bench-growth bench-products
bench-simulator: $(SIM_FILES) $(BASELINE_SIMCC) ## time the simulator beside plain C (RECORD=1 rewrites speed.md)
	@CC='$(CC)' PAGE=$(if $(filter 1,$(RECORD)),docs/pages/speed.md) \
	    tests/speed/measure '$(SIMCC)' '$(BASELINE_SIMCC)'

bench-growth: $(SIM_FILES) ## time many streams, locks and repeats beside fewer (RECORD=1 rewrites speed.md)
	@PAGE=$(if $(filter 1,$(RECORD)),docs/pages/speed.md) tests/speed/growth '$(SIMCC)'

bench-products: $(SIM_FILES) ## time cuBLAS and tensor cores on the simulator (RECORD=1 rewrites speed.md)
	@$(SIMCC) -O2 tests/speed/products.cu -o $(BUILD)/products
	@SIMCC_CHECK=none SIMCC_TIMERS=real $(BUILD)/products >$(BUILD)/products.md
	@cat $(BUILD)/products.md
	$(if $(filter 1,$(RECORD)),@docs/tools/replace-table docs/pages/speed.md <$(BUILD)/products.md)

$(BASELINE_FOLDER)/build/bin/simcc:
	@git cat-file -e '$(BASELINE)^{commit}' || { echo 'make bench-simulator needs the commit' \
	    '$(BASELINE), or BASELINE_SIMCC=PATH of another simcc.' >&2; exit 3; }
	@mkdir -p '$(BASELINE_FOLDER)'
	@git archive '$(BASELINE)' | tar -x -C '$(BASELINE_FOLDER)'
	@$(MAKE) -s -C '$(BASELINE_FOLDER)' BUILD=build NVCC= WERROR= simcc >/dev/null

.PHONY: bench-stepper
bench-stepper: $(SIM_FILES) ## time how long the stepper's largest pages take to open (RECORD=1 rewrites stepper.md)
	@PAGE=$(if $(filter 1,$(RECORD)),docs/pages/stepper.md) tests/speed/stepper '$(abspath $(SIMCC))'
