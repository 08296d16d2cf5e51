# The simulator: simcc, its runtime and its headers, laid out under $(BUILD) as they are installed.

SIM_HOME := $(BUILD)/lib/warpwise/sim
SIMCC := $(BUILD)/bin/simcc
SIM_LIB := $(SIM_HOME)/libsimcc.a
SIM_LDLIBS := -lbacktrace -lm
SIM_HEADERS := $(patsubst common/sim/%,$(SIM_HOME)/%, \
    $(wildcard common/sim/include/*.h common/sim/include/*/*.h))
SIM_FILES := $(SIMCC) $(SIM_LIB) $(SIM_HEADERS)

OBJCOPY ?= objcopy

sim_objects = $(patsubst common/sim/%.c,$(BUILD)/simulator/%.o,$(wildcard $(1)))
SIMCC_OBJECTS := $(call sim_objects,common/sim/simcc/*.c)
SIM_OBJECTS := $(call sim_objects,common/sim/runtime/*.c common/sim/analysis/*.c)

# backtrace.h sits beside libbacktrace.a in gcc's private folder, where clang looks only for
# libraries.
SIM_CPPFLAGS := -D_GNU_SOURCE -Icommon/sim -Icommon/sim/include \
    -idirafter $(dir $(shell $(CC) -print-file-name=libbacktrace.a))include \
    -DSIMCC_VERSION='"$(VERSION)"' -DSIMCC_CXX='"$(CXX)"' -DSIMCC_OBJCOPY='"$(OBJCOPY)"'
# Fibers switch stacks, which the fortified longjmp and a hardware shadow stack both forbid.
SIM_CFLAGS := -std=c11 -O2 -g -gdwarf-4 -fno-omit-frame-pointer -fPIE -U_FORTIFY_SOURCE \
    -fcf-protection=none

$(BUILD)/simulator/%.o: common/sim/%.c
	@mkdir -p $(@D)
	$(CC) $(SIM_CPPFLAGS) $(SIM_CFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(SIMCC): $(SIMCC_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(SIM_LIB): $(SIM_OBJECTS)
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

$(SIM_HOME)/include/%.h: common/sim/include/%.h
	@mkdir -p $(@D)
	@cp $< $@

.PHONY: simcc
simcc: $(SIM_FILES) ## build only simcc and the simulator

-include $(SIMCC_OBJECTS:.o=.d) $(SIM_OBJECTS:.o=.d)
