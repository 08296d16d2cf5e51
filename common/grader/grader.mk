# The exercises: the grader, what it needs under $(BUILD), and the classroom's targets.

GRADER := $(BUILD)/bin/grader
GRADER_HOME := $(BUILD)/lib/warpwise/grader
GRADER_OBJECTS := $(patsubst common/%.c,$(BUILD)/%.o,$(wildcard common/grader/*.c))
GRADER_CHECKS := $(patsubst common/grader/check/%.c,$(GRADER_HOME)/%.o, \
    $(wildcard common/grader/check/*.c))
# A handout has starters where the full copy has solutions.
EXERCISE_SOURCES := $(firstword $(wildcard samples/exercises/solutions) samples/exercises/starters)

# Everything that an answer is built from is copied, so that the user who builds it needs no access
# to the checkout.
GRADER_FILES := $(GRADER) $(GRADER_CHECKS) $(SIM_FILES) \
    $(addprefix $(GRADER_HOME)/,check.h driver.cuh simcc.h) \
    $(patsubst $(EXERCISE_SOURCES)/%,$(GRADER_HOME)/starters/%, \
        $(wildcard $(EXERCISE_SOURCES)/*.cu)) \
    $(patsubst samples/exercises/%,$(GRADER_HOME)/%, \
        $(wildcard samples/exercises/drivers/*.cuh samples/exercises/hints/*.txt))

GRADER_CPPFLAGS := -D_GNU_SOURCE -Icommon/sim/include -DGRADER_VERSION='"$(VERSION)"'
LINT_FLAGS += $(GRADER_CPPFLAGS)
GRADER_COMPILE = $(CC) -std=c11 -O2 -fPIE $(GRADER_CPPFLAGS) $(WARNINGS) -MMD -MP -c $< -o $@

$(BUILD)/grader/%.o: common/grader/%.c $(HOST_SETTINGS)
	@mkdir -p $(@D)
	$(QUIET)$(GRADER_COMPILE) $(CPPFLAGS) $(CFLAGS)

# simcc and nvcc link these, and know nothing of CFLAGS.
$(GRADER_HOME)/%.o: common/grader/check/%.c $(HOST_SETTINGS)
	@mkdir -p $(@D)
	$(QUIET)$(GRADER_COMPILE)

$(GRADER): $(GRADER_OBJECTS)
	@mkdir -p $(@D)
	$(call step,link) $(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(GRADER_HOME)/starters/%.cu: $(EXERCISE_SOURCES)/%.cu common/grader/starter.awk
	@mkdir -p $(@D)
	@awk -f common/grader/starter.awk $< >$@

define copy_for_grader
@mkdir -p $(@D)
@cp $< $@
endef
$(GRADER_HOME)/check.h $(GRADER_HOME)/driver.cuh: $(GRADER_HOME)/%: common/grader/check/%
	$(copy_for_grader)
$(GRADER_HOME)/simcc.h: common/sim/include/simcc.h
	$(copy_for_grader)
$(GRADER_HOME)/hints/%: samples/exercises/hints/%
	$(copy_for_grader)
# A changed driver may fail an answer that the old one passed.
$(GRADER_HOME)/drivers/%: samples/exercises/drivers/%
	$(copy_for_grader)
	@rm -rf $(GRADER_HOME)/passed

# Settings reach the recipes through the environment, so that any file name stays one word of text.
COURSE ?= samples/exercises/course.txt
CSV ?= $(BUILD)/gradebook.csv
GRADER_SETTINGS := ANSWERS COURSE EX JOBS JSON RUN_AS SEED SUBMISSIONS TIME_LIMIT
$(foreach name,$(GRADER_SETTINGS),$(eval export GRADER_$(name) := $$(value $(name))))
export GRADER_CSV := $(if $(filter file,$(origin CSV)),$(CSV),$(value CSV))

# GPU=0 keeps answers off the GPU, and GPU=1 tries it even where nvidia-smi sees none.
GPU ?= $(shell nvidia-smi -L 2>/dev/null | grep -c '^GPU')
GRADER_NVCC = $(if $(NVCC),$(if $(filter-out 0,$(GPU)),$(NVCC) $(NVCC_FLAGS)))

GRADER_RUN = $(GRADER) $@ --answers="$$GRADER_ANSWERS" --course="$$GRADER_COURSE" \
    --ex="$$GRADER_EX" --jobs="$$GRADER_JOBS" --json="$$GRADER_JSON" --csv="$$GRADER_CSV" \
    --run-as="$$GRADER_RUN_AS" --submissions="$$GRADER_SUBMISSIONS" \
    --time-limit="$$GRADER_TIME_LIMIT"

.PHONY: grader exercises grade watch hint reset gradebook gradescope handout
grader: $(GRADER_FILES)
	@:
test: grader

exercises: grader ## lay out the starters in answers/ (or ANSWERS=dir) and list progress
	@$(GRADER_RUN)
grade: grader ## mark all answers, or one with EX=7; JSON=file writes Gradescope's results
	@$(GRADER_RUN) --nvcc='$(GRADER_NVCC)'
watch: grader ## mark an answer whenever it is saved, and move on when it passes
	@$(GRADER_RUN) --nvcc='$(GRADER_NVCC)'
hint: grader ## show one more hint for EX=7
	@$(GRADER_RUN)
reset: grader ## put back the starter for EX=7, and keep a backup
	@$(GRADER_RUN)
gradebook: grader ## mark a folder for each student in SUBMISSIONS=dir into one CSV file
	@$(GRADER_RUN)
gradescope: grader ## build the Gradescope autograder's zip; SEED=n gives private test data
	@common/grader/package.sh $@ $(BUILD)
handout: grader ## build the students' copy, without the solutions
	@common/grader/package.sh $@ $(BUILD)

-include $(GRADER_OBJECTS:.o=.d) $(GRADER_CHECKS:.o=.d)
