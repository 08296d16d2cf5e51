# `make bench-estimate`: the simulator's estimated times beside a GPU's recorded ones. It needs no
# GPU. `make time-kernels` records those on the GPU that is present.

ESTIMATE_CARD := h100
ESTIMATE_SETS := first_course studied kept_aside tensor_cores libraries
ESTIMATE_SOURCES = $(wildcard $(ESTIMATE_SETS:%=tests/estimate/%/*.cu))
ESTIMATED_PROGRAMS = $(ESTIMATE_SOURCES:tests/%.cu=$(BUILD)/%.simcc)
TIMED_PROGRAMS = $(ESTIMATE_SOURCES:tests/%.cu=$(BUILD)/%.nvcc)
options_in = $(shell sed -n 's|^//.*Build with ||p' $(1))
MEASURED_TIMES = docs/data/timed_$(ESTIMATE_CARD).csv

.PHONY: bench-estimate time-kernels
bench-estimate: $(ESTIMATED_PROGRAMS) ## compare estimated times with an H100's (RECORD=1 rewrites the book's)
	@SIMCC_CARD=$(ESTIMATE_CARD) SIMCC_CHECK=sample FAMILIES='$(FAMILIES)' \
	    tests/estimate/collect $^ >$(BUILD)/estimate/times.csv
	@awk -f tests/estimate/accuracy.awk $(MEASURED_TIMES) $(BUILD)/estimate/times.csv
	$(if $(filter 1,$(RECORD)),@cp $(BUILD)/estimate/times.csv docs/data/estimated_$(ESTIMATE_CARD).csv)
	$(if $(filter 1h100,$(RECORD)$(ESTIMATE_CARD)),@awk -f tests/estimate/accuracy.awk $(MEASURED_TIMES) \
	    $(BUILD)/estimate/times.csv | grep '^|' | docs/tools/replace-table docs/pages/how_fast.md)

time-kernels: $(if $(NVCC),$(TIMED_PROGRAMS)) ## time the kernels of bench-estimate on the GPU (ESTIMATE_CARD=its name)
	@test -n '$(NVCC)' || { echo 'make time-kernels needs nvcc and a GPU; nvcc was not found.' >&2; exit 3; }
	@{ nvidia-smi --id=0 --query-gpu=name --format=csv,noheader | sed 's/^/# card: /' && \
	    $(NVCC) --version | sed -n 's/.*release \(.*\),.*/# CUDA: \1/p' && \
	    tests/estimate/collect $^; } >$(BUILD)/estimate/measured.csv
	@cp $(BUILD)/estimate/measured.csv $(MEASURED_TIMES)

$(BUILD)/estimate/%.simcc: tests/estimate/%.cu tests/estimate/timing.cuh $(SIM_FILES)
	@mkdir -p $(@D)
	$(call step,simcc) $(SIMCC) -O2 $< $(call options_in,$<) -o $@

$(BUILD)/estimate/%.nvcc: tests/estimate/%.cu tests/estimate/timing.cuh $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,nvcc) $(NVCC) $(NVCC_FLAGS) -DREPEATS=9 $< $(call options_in,$<) -o $@
