# `make bench`: the tuned lessons beside their peers and the memory's limit, on a real GPU.
# CCCL=FOLDER measures a second CUB too. Only the files named peer_*.cu include CUB, so they alone
# are compiled again for it.

BENCH := $(BUILD)/bench/bench
BENCH_DATA := docs/data
BENCH_OBJECTS := $(patsubst tests/%.cu,$(BUILD)/%.o,$(sort $(wildcard tests/bench/*.cu)))
BENCH_COMPILE = $(NVCC) $(NVCC_FLAGS) $(SAMPLE_INCLUDES) $(WARNINGS:%=-Xcompiler %) -Icommon \
    $(BENCH_PEERS) $(DEPENDENCY_FLAGS) -c $< -o $@

# cuBLAS and NPP are separate parts of the toolkit. A peer that is missing is skipped aloud.
CUDA_HOME_OF_NVCC := $(if $(NVCC),$(dir $(realpath $(shell command -v $(NVCC))))..)
has_header = $(wildcard $(addprefix $(CUDA_HOME_OF_NVCC)/,include/$1 targets/*/include/$1))
BENCH_PEERS := $(if $(call has_header,cublas_v2.h),-DHAVE_CUBLAS) \
    $(if $(call has_header,nppi_filtering_functions.h),-DHAVE_NPP)
BENCH_LIBS := $(if $(filter %CUBLAS,$(BENCH_PEERS)),-lcublas) \
    $(if $(filter %NPP,$(BENCH_PEERS)),-lnppif -lnppc)

# The folder that holds cub/, or a conda environment with the package cccl.
CCCL :=
CCCL_PLACES := . include include/cccl targets/*/include targets/*/include/cccl
CCCL_HEADERS := $(if $(CCCL),$(patsubst %/cub/version.cuh,%, \
    $(firstword $(wildcard $(CCCL_PLACES:%=$(CCCL)/%/cub/version.cuh)))))
ifneq ($(and $(CCCL),$(if $(CCCL_HEADERS),,missing)),)
$(error CCCL=$(CCCL) holds no cub/version.cuh)
endif

.PHONY: bench
bench: $(if $(NVCC),$(BENCH) $(if $(CCCL),$(BENCH)_cccl)) ## time the lessons against NVIDIA's libraries on the GPU, and write docs/data/*.csv
	@test -n '$(NVCC)' || { echo 'make bench needs nvcc and a GPU; nvcc was not found.' >&2; exit 3; }
	@mkdir -p '$(BENCH_DATA)'
	@$(BENCH) '$(BENCH_DATA)'
	@if command -v python3 >/dev/null; then python3 tests/bench/pytorch.py '$(BENCH_DATA)/learning.csv'; \
	    else echo 'Skipped: Python is not installed, so the times of PyTorch are left empty.'; fi
	$(if $(CCCL),@$(BENCH)_cccl --cccl '$(BENCH_DATA)')

$(BUILD)/bench/%.o: tests/bench/%.cu $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,nvcc) $(BENCH_COMPILE)

$(BUILD)/bench/cccl_%.o: tests/bench/peer_%.cu $(GPU_SETTINGS) $(BUILD)/bench/cccl_folder
	$(call step,nvcc) $(BENCH_COMPILE) -I$(CCCL_HEADERS)

# It changes only when CCCL does.
$(BUILD)/bench/cccl_folder: FORCE
	@mkdir -p $(@D)
	@[ "$$(cat $@ 2>/dev/null)" = '$(CCCL_HEADERS)' ] || echo '$(CCCL_HEADERS)' >$@

$(BENCH): $(BENCH_OBJECTS) $(BASE_OBJECTS)
	$(call step,link) $(NVCC) $(NVCC_FLAGS) $^ $(BENCH_LIBS) -o $@

$(BENCH)_cccl: $(subst /peer_,/cccl_,$(BENCH_OBJECTS)) $(BASE_OBJECTS)
	$(call step,link) $(NVCC) $(NVCC_FLAGS) $^ $(BENCH_LIBS) -o $@

-include $(wildcard $(BUILD)/bench/*.d)
