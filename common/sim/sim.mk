# The simulator: simcc, its runtime and its headers, laid out under $(BUILD) as they are installed.

SIM_HOME := $(BUILD)/lib/warpwise/sim
SIMCC := $(BUILD)/bin/simcc
SIM_LIB := $(SIM_HOME)/libsimcc.a
SIM_PIC_LIB := $(SIM_HOME)/libsimcc_pic.a
SIM_LDLIBS := -lm -pthread
include common/sim/headers.mk
include common/sim/toolkit.mk
DEBUGGER_FILES := $(BUILD)/bin/simcc-gdb $(SIM_HOME)/simcc_gdb.py
SIM_FILES := $(SIMCC) $(SIM_LIB) $(SIM_PIC_LIB) $(SIM_HEADERS) $(TOOLKIT_FILES) $(DEBUGGER_FILES)

sim_objects = $(patsubst common/sim/%.c,$(BUILD)/simulator/%.o,$(wildcard $(1)))
# simcc shares these with the programs that it builds.
SHARED_SOURCES := $(addprefix common/sim/,environment.c \
    $(addprefix platform/linux/,commands.c processes.c) \
    $(addprefix platform/dwarf/,reader.c line_program.c))
SIMCC_OBJECTS := $(call sim_objects,common/sim/simcc/*/*.c $(SHARED_SOURCES))
SIM_OBJECTS := $(call sim_objects,common/sim/*.c common/sim/platform/*.c $(shell find \
    $(addprefix common/sim/,cuda checks tools report core platform/dwarf platform/linux) \
    -name '*.c' | sort))
# Every object fits in a shared library but the hottest, which reach thread-local variables by a
# program's quicker way. `simcc -shared` gets copies of those.
HOT_OBJECTS := $(call sim_objects,$(addprefix common/sim/,hooks.c core/threads/*.c \
    checks/race/model.c checks/race/order.c platform/linux/careful_hooks.c))
HOT_PIC_OBJECTS := $(HOT_OBJECTS:.o=.pic.o)

SIM_CPPFLAGS := $(BASE_CPPFLAGS) -Icommon/sim -Icommon/sim/include -DSIMCC_RUNTIME \
    -DSIMCC_VERSION='"$(VERSION)"' -DSIMCC_CXX='"$(CXX)"' -DSIMCC_OBJCOPY='"$(OBJCOPY)"' \
    -DSIMCC_LD='"$(LD)"' -DSIMCC_LINK_FLAGS='"$(LDFLAGS) $(SIM_LDLIBS)"'
# Fibers switch stacks, which the fortified longjmp and a hardware shadow stack both forbid.
# Packing a struct sim_call into a vector stalls for a third of a checked barrier's time.
SIM_CFLAGS := -std=c11 -gdwarf-4 -g1 -fno-omit-frame-pointer -fPIC -fvisibility=hidden \
    -U_FORTIFY_SOURCE -fcf-protection=none -fno-tree-slp-vectorize
$(HOT_OBJECTS): SIM_CFLAGS += -fPIE
# Line numbers (-g1) and a light optimisation of what seldom runs take a third off this build.
SELDOM_RUN := simcc report tools/trace tools/svg tools/stepper checks/calls \
    cuda/libraries/graphs
$(foreach part,$(SELDOM_RUN),$(BUILD)/simulator/$(part)/%.o): SIM_CFLAGS += -O1
# This defines threadIdx, its kin and the running launch, whose types a debugger needs.
$(BUILD)/simulator/core/grid.o: SIM_CFLAGS += -g2 -fno-eliminate-unused-debug-types

define compile_simulator
@mkdir -p $(@D)
$(call step,cc) $(CC) $(SIM_CPPFLAGS) $(CPPFLAGS) -O2 $(WARNINGS) $(CFLAGS) $(SIM_CFLAGS) \
    -MMD -MP -c $< -o $@
endef

$(BUILD)/simulator/%.o: common/sim/%.c common/sim/sim.mk $(HOST_SETTINGS)
	$(compile_simulator)

$(BUILD)/simulator/%.pic.o: common/sim/%.c common/sim/sim.mk $(HOST_SETTINGS)
	$(compile_simulator)

$(BUILD)/simulator/tools/stepper/stepper.o: $(wildcard common/sim/tools/stepper/page/*)
$(BUILD)/simulator/core/gpu.o: $(wildcard common/sim/core/cards/*)

$(SIMCC): $(SIMCC_OBJECTS) $(BASE_OBJECTS)
	@mkdir -p $(@D)
	$(call step,link) $(CC) $(CFLAGS) $(LDFLAGS) $^ -lstdc++ -ldl -o $@

$(SIM_LIB): $(SIM_OBJECTS) $(BASE_OBJECTS)
$(SIM_PIC_LIB): $(filter-out $(HOT_OBJECTS),$(SIM_OBJECTS)) $(HOT_PIC_OBJECTS) $(BASE_OBJECTS)
$(SIM_LIB) $(SIM_PIC_LIB):
	@mkdir -p $(@D)
	$(call step,ar) rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/bin/simcc-gdb: common/sim/debugger/simcc-gdb
$(SIM_HOME)/simcc_gdb.py: common/sim/debugger/simcc_gdb.py
$(DEBUGGER_FILES):
	@mkdir -p $(@D)
	@cp $< $@

SIMCC_MANUAL := $(BUILD)/simulator/simcc.1

$(SIMCC_MANUAL): common/sim/simcc/manual.awk common/sim/simcc/simcc.1 $(SIMCC)
	$(call step,awk) $(SIMCC) --help | awk -f $< - common/sim/simcc/simcc.1 >$@

.PHONY: simcc
simcc: $(SIM_FILES) ## build only simcc and the simulator

# One program runs CUB's counterpart of every lesson, since CUB is slow to compile.
WITH_CUB := $(BUILD)/bin/with_cub

$(WITH_CUB): docs/examples/with_cub.cu $(SIM_FILES)
	$(call step,simcc) SIMCC_OPTIMISE=0 $(SIMCC) $< -o $@

.PHONY: with-cub
with-cub: $(WITH_CUB) ## build the lessons' counterparts in CUB, for the simulator

# The rewriter under libFuzzer, which only clang has. It starts from the test programs' functions.
FUZZ_SECONDS := 600
FUZZ_FOLDER := $(BUILD)/fuzz

$(FUZZ_FOLDER)/rewriter: tests/simcc/fuzz_rewriter.c $(SHARED_SOURCES) \
    $(wildcard common/sim/simcc/*/*.[ch] common/base/*.c)
	@mkdir -p $(@D)/corpus
	@cat tests/simcc/*.cu | csplit -sz -n 3 -f $(@D)/corpus/seed - '/^}/+1' '{*}'
	$(call step,cc) clang $(SIM_CPPFLAGS) -std=c11 -O1 -g -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all $(filter-out %/main.c %.h,$^) -lstdc++ -o $@

.PHONY: fuzz
fuzz: $(FUZZ_FOLDER)/rewriter ## fuzz simcc's rewriter with clang (FUZZ_SECONDS=600)
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=5 -verbosity=0 -print_final_stats=1 \
	    -artifact_prefix=$(FUZZ_FOLDER)/ $(FUZZ_FOLDER)/corpus

-include $(SIMCC_OBJECTS:.o=.d) $(SIM_OBJECTS:.o=.d) $(HOT_PIC_OBJECTS:.o=.d)
