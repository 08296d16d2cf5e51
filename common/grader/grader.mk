# The exercises: the grader, what it needs under $(BUILD), and the classroom's targets.

GRADER := $(BUILD)/bin/grader
GRADER_HOME := $(BUILD)/lib/warpwise/grader
GRADER_OBJECTS := $(patsubst common/%.c,$(BUILD)/%.o, \
    $(wildcard $(addprefix common/grader/,*.c $(addsuffix /*.c,course confinement marking class student))))
# An exercise's program has the library of checks, and one object file that says where it runs.
CHECK_ROLES := on_simulator on_gpu in_judge
CHECK_OBJECTS := $(patsubst common/%.c,$(BUILD)/%.o,$(wildcard common/grader/check/*.c))
# A handout has starters where the full copy has solutions.
EXERCISE_SOURCES := $(firstword $(wildcard samples/exercises/solutions) samples/exercises/starters)

# The grader's home is laid out as it is installed, and works with no checkout. It holds no
# solution of ours.
GRADER_COPIES := $(addprefix check/,check.h driver.cuh exercise.cuh migration.cuh) package.sh \
    $(patsubst common/grader/%,%,$(wildcard $(addprefix common/grader/skeleton/,*.* */*.* */*/*.*)))
EXERCISE_COPIES := $(patsubst samples/exercises/%,%, \
    $(wildcard $(addprefix samples/exercises/,*.txt drivers/*.* hints/*.txt data/*/*.*)))
GRADER_SOURCE := $(GRADER_HOME)/source.tar
GRADER_FILES := $(GRADER) $(GRADER_SOURCE) \
    $(addprefix $(GRADER_HOME)/,$(GRADER_COPIES) $(EXERCISE_COPIES) \
        $(CHECK_ROLES:%=check/%.o) check/libcheck.a check/simcc.h) \
    $(patsubst $(EXERCISE_SOURCES)/%,$(GRADER_HOME)/starters/%, \
        $(wildcard $(EXERCISE_SOURCES)/*.cu))

GRADER_CPPFLAGS := $(BASE_CPPFLAGS) -Icommon/sim/include -DGRADER_VERSION='"$(VERSION)"' \
    -DGRADER_TOOLS='"$(CXX) $(LD) $(OBJCOPY)"'
LINT_FLAGS += $(GRADER_CPPFLAGS)
GRADER_COMPILE = $(CC) -std=c11 -O2 -fPIE $(GRADER_CPPFLAGS) $(WARNINGS) -MMD -MP -c $< -o $@

$(GRADER_OBJECTS): $(BUILD)/%.o: common/%.c $(HOST_SETTINGS)
	@mkdir -p $(@D)
	$(QUIET)$(GRADER_COMPILE) $(CPPFLAGS) $(CFLAGS)

# simcc and nvcc link these, and know nothing of CFLAGS.
$(CHECK_OBJECTS): $(BUILD)/%.o: common/%.c $(HOST_SETTINGS)
	@mkdir -p $(@D)
	$(QUIET)$(GRADER_COMPILE)

$(GRADER_HOME)/check/libcheck.a: \
    $(filter-out $(CHECK_ROLES:%=$(BUILD)/grader/check/%.o),$(CHECK_OBJECTS)) $(BASE_OBJECTS)
	@mkdir -p $(@D)
	$(QUIET)rm -f $@ && $(AR) rcs $@ $^

$(GRADER): $(GRADER_OBJECTS) $(BASE_OBJECTS)
	@mkdir -p $(@D)
	$(call step,link) $(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(GRADER_HOME)/starters/%.cu: $(EXERCISE_SOURCES)/%.cu $(GRADER)
	@mkdir -p $(@D)
	@$(GRADER) starter $< >$@

define copy_for_grader
@mkdir -p $(@D)
@cp $< $@
endef
$(CHECK_ROLES:%=$(GRADER_HOME)/check/%.o): $(GRADER_HOME)/%: $(BUILD)/grader/%
	$(copy_for_grader)
$(GRADER_COPIES:%=$(GRADER_HOME)/%): $(GRADER_HOME)/%: common/grader/%
	$(copy_for_grader)
$(EXERCISE_COPIES:%=$(GRADER_HOME)/%): $(GRADER_HOME)/%: samples/exercises/%
	$(copy_for_grader)
$(GRADER_HOME)/check/simcc.h: common/sim/include/simcc.h
	$(copy_for_grader)

# What a handout and an autograder are made from: all of the source that gives no answer away.
# tar's status is 1 if a sample is built into its folder meanwhile.
$(GRADER_SOURCE): $(GRADER) $(SIM_FILES) $(if $(filter handout gradescope install,$(MAKECMDGOALS)),FORCE)
	@mkdir -p $(@D)
	@tar -cf $@ --owner=0 --group=0 --numeric-owner --anchored --exclude=samples/exercises \
	    --exclude='tests/exercises*' --exclude=common/grader/skeleton \
	    --exclude=docs/pages/instructors.md --exclude=docs/pages/plans.md \
	    $(SAMPLE_NAMES:%=--exclude=samples/%) \
	    $(wildcard Makefile README.md CHANGELOG.md .gitignore .clang-format .clang-tidy \
	        .clangd .vscode compile_flags.txt common docs samples tests) \
	    --warning=no-file-changed || [ $$? = 1 ]

# Settings reach the recipes through the environment, so that any file name stays one word of text.
GRADER_SETTINGS := ANSWERS ASSIGNMENT BLOCK COURSE CSV EX FEEDBACK JOBS JSON ROSTER RUN_AS SEED \
    SUBMISSIONS TIME_LIMIT
$(foreach name,$(GRADER_SETTINGS),$(eval export GRADER_$(name) := $$(value $(name))))

# Other tools export PLATFORM with a meaning of their own, so only the command line sets it.
PLATFORM :=
export GRADER_PLATFORM := $(value PLATFORM)

# GPU=0 keeps answers off the GPU, and GPU=1 tries it even where nvidia-smi sees none. Nothing
# confines a program there, so answers from another folder, which may be someone else's, need GPU=1.
GPU ?= $(if $(value ANSWERS),0,$(shell nvidia-smi -L 2>/dev/null | grep -c '^GPU'))
GRADER_NVCC = $(if $(NVCC),$(if $(filter-out 0,$(GPU)),$(NVCC) $(NVCC_FLAGS)))

GRADER_RUN = $(GRADER) $@ --from-make --library=samples/exercises --build=$(BUILD) \
    --answers="$$GRADER_ANSWERS" --course="$$GRADER_COURSE" --ex="$$GRADER_EX" \
    --jobs="$$GRADER_JOBS" --json="$$GRADER_JSON" --csv="$$GRADER_CSV" \
    --feedback="$$GRADER_FEEDBACK" --run-as="$$GRADER_RUN_AS" \
    --submissions="$$GRADER_SUBMISSIONS" --time-limit="$$GRADER_TIME_LIMIT" \
    --roster="$$GRADER_ROSTER" --platform="$$GRADER_PLATFORM" --assignment="$$GRADER_ASSIGNMENT"

.PHONY: grader exercises grade watch hint reset step cost debug verify gradebook gradescope handout
grader: $(GRADER_FILES) $(SIM_FILES) ## build only the grader and simcc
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
step: grader ## write a page that steps through your answer to EX=7; BLOCK=3 picks the block
	@$(GRADER_RUN) --block="$$GRADER_BLOCK"

cost: grader ## list what each line of your answer to EX=7 costs
	@$(GRADER_RUN)

debug: grader ## run your answer to EX=7 under gdb
	@$(GRADER_RUN)

verify: grader ## check that each solution of COURSE=path passes, and each starter fails; MUTANTS=1 tries more
	@$(GRADER_RUN) $(if $(filter-out 0,$(MUTANTS)),--mutants)
gradebook: grader ## mark the class in SUBMISSIONS=path: a CSV file, feedback and a summary
	@$(GRADER_RUN)
gradescope: grader ## build the Gradescope autograder's zip
	@$(GRADER_RUN)
handout: grader ## build the students' copy, without the solutions
	@$(GRADER_RUN)

-include $(GRADER_OBJECTS:.o=.d) $(CHECK_OBJECTS:.o=.d)
