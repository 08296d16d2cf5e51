# The plumbing that every program here shares. Each links $(BASE_OBJECTS).

BASE_CPPFLAGS := -D_GNU_SOURCE -Icommon
BASE_OBJECTS := $(patsubst common/%.c,$(BUILD)/%.o,$(wildcard common/base/*.c))
LINT_FLAGS += $(BASE_CPPFLAGS)

# The simulator calls these from its threads' own stacks, which a hardware shadow stack forbids.
$(BUILD)/base/%.o: common/base/%.c common/base/base.mk $(HOST_SETTINGS)
	@mkdir -p $(@D)
	$(call step,cc) $(CC) -std=c11 $(BASE_CPPFLAGS) $(CPPFLAGS) -O2 $(WARNINGS) $(CFLAGS) -fPIC \
	    -fvisibility=hidden -fcf-protection=none -MMD -MP -c $< -o $@

-include $(BASE_OBJECTS:.o=.d)
