# `make bench`: the tuned lessons beside CUB and the memory's limit, on a real GPU.

BENCH := $(BUILD)/bench/bench
BENCH_DATA := docs/data
BENCH_OBJECTS := $(patsubst tests/%.cu,$(BUILD)/%.o,$(wildcard tests/bench/*.cu))

.PHONY: bench
bench: $(if $(NVCC),$(BENCH)) ## time the lessons against CUB on the GPU, and write docs/data/*.csv
	@test -n '$(NVCC)' || { echo 'make bench needs nvcc and a GPU; nvcc was not found.' >&2; exit 3; }
	@mkdir -p '$(BENCH_DATA)'
	@$(BENCH) '$(BENCH_DATA)'

$(BUILD)/bench/%.o: tests/bench/%.cu $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,nvcc) $(NVCC) $(NVCC_FLAGS) -Isamples -Icommon/device $(WARNINGS:%=-Xcompiler %) \
	    $(DEPENDENCY_FLAGS) -c $< -o $@

$(BENCH): $(BENCH_OBJECTS)
	$(call step,link) $(NVCC) $(NVCC_FLAGS) $^ -o $@

-include $(wildcard $(BUILD)/bench/*.d)
