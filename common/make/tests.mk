# The tests and the linters.

.PHONY: test test-slow test-toolchains lint lint-circles nvcc-check

# The tests build programs of their own, with the same tools as the samples.
TEST_SETTINGS = WARPWISE_BUILD='$(BUILD)' WARPWISE_SAMPLES='$(SAMPLE_FOLDER)' \
    WARPWISE_NVCC='$(NVCC)' WARPWISE_NVCC_FLAGS='$(NVCC_FLAGS)' WARPWISE_LDFLAGS='$(LDFLAGS)'

test: all $(NO_GPU_OBJECT) ## run the tests, on the GPU too if there is one (TESTS=files for some)
	@$(TEST_SETTINGS) tests/run $(TESTS)

test-slow: all grader $(NO_GPU_OBJECT) ## run the tutorial's other commands, remove each barrier, and mark many answers
	@$(TEST_SETTINGS) PASSES=sim tests/run $(or $(TESTS),tests/slow/*.bats)

test-toolchains: ## fetch other compilers and CUBs, and try each (TOOLCHAINS=names for some)
	@WARPWISE_BUILD='$(BUILD)' tests/toolchains/run $(TOOLCHAINS)

# A part of the build adds what its C files need to LINT_FLAGS.
LINT_FLAGS += $(if $(NVCC),-I$(dir $(realpath $(shell command -v $(NVCC))))../include)

lint-circles: $(SIM_OBJECTS) $(SIMCC_OBJECTS) $(BASE_OBJECTS)
	@tests/circles $(SIM_OBJECTS) $(BASE_OBJECTS)
	@tests/circles $(SIMCC_OBJECTS) $(BASE_OBJECTS)

lint: $(SIM_HEADERS) $(if $(FILES),,lint-circles) ## check format and layers, and run clang-tidy and shellcheck (FILES=files for some)
	@WARPWISE_BUILD=$(BUILD) tests/lint $(HARNESS_FLAGS) $(LINT_FLAGS) $(SIM_CPPFLAGS) -- $(FILES)

# Without a GPU the tests never give their programs to nvcc. Many hold bugs on purpose, so warnings
# are off. Left out are two that use names as CUDA 12 spells them, one that asks the host's compiler
# about a kernel, one that needs cuDNN, the example of what nvcc refuses, and tests/valid, which has
# options of its own.
NOT_FOR_NVCC := tests/simcc/managed.cu tests/simcc/removed.cu tests/modes/host.cu \
    tests/simcc/missing_parts.cu docs/examples/host_helper.cu
TEST_PROGRAMS := $(filter-out tests/bench/% tests/valid/% $(NOT_FOR_NVCC), \
    $(wildcard tests/*/*.cu tests/*/*/*.cu docs/*/*.cu docs/*/*/*.cu))

nvcc-check: $(TEST_PROGRAMS:%.cu=$(BUILD)/nvcc/%.ptx) $(BENCH) ## give nvcc the tests' programs too

$(BUILD)/nvcc/%.ptx: %.cu $(wildcard samples/*.cuh samples/support/*) $(LESSON_PARTS) $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,nvcc) $(or $(NVCC),nvcc) $(NVCC_HOST) -arch=sm_90 -std=c++17 -w --extended-lambda -rdc=true \
	    $(SAMPLE_INCLUDES) -Xcompiler -idirafter,common/sim/include $(NVCC_CHECK_FLAGS) -ptx $< -o $@
