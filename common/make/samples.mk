# The harness, and each sample: one source, built for the simulator and for the GPU, in one file.

# A second build tree, such as BUILD=build/clang, keeps its executables to itself.
SAMPLE_FOLDER := $(if $(filter build,$(BUILD)),samples,$(BUILD)/samples)
SAMPLE_NAMES := $(patsubst samples/%.cu,%,$(sort $(wildcard samples/[0-9][0-9]_*.cu)))
SAMPLES := $(SAMPLE_NAMES:%=$(SAMPLE_FOLDER)/%)
SAMPLE_INCLUDES := -Isamples -Isamples/support -Icommon/device -Icommon/harness
LESSON_PARTS := $(wildcard samples/parts/*/*.cuh)
OBJECTS := $(BUILD)/objects
DEPENDENCY_FLAGS = -MMD -MP -MF $(@:.o=.d) -MT $@

# ---- The harness ----

HARNESS_LIB := $(BUILD)/harness/libharness.a
GPU_OBJECT := $(BUILD)/harness/gpu.o
NO_GPU_OBJECT := $(BUILD)/harness/no_gpu.o
HARNESS_OBJECTS := $(filter-out $(GPU_OBJECT) $(NO_GPU_OBJECT), \
    $(patsubst common/%.c,$(BUILD)/%.o,$(wildcard common/harness/*.c common/harness/*/*.c)))
HARNESS_FLAGS := -std=c11 $(BASE_CPPFLAGS) -DWARPWISE_VERSION='"$(VERSION)"'
CAPABILITY_FLAGS := -DOLDEST_CAPABILITY=$(OLDEST_GPU) -DBUILT_CAPABILITY=$(or $(BUILT_GPU),0)
LINT_FLAGS += $(CAPABILITY_FLAGS)

# Lessons 14 and 19 read and write pictures with these libraries. Without them they refuse files.
PICTURE_LIBS := -lpng -lexif
HAVE_PICTURE_LIBS := $(shell echo 'int main(void) { return 0; }' | $(CC) $(CPPFLAGS) $(LDFLAGS) \
    $(addprefix -include ,png.h libexif/exif-data.h stb/stb_image.h) -x c - $(PICTURE_LIBS) \
    -o /dev/null >/dev/null 2>&1 && echo yes)
ifeq ($(HAVE_PICTURE_LIBS),)
HARNESS_OBJECTS := $(filter-out %picture.o %/png_file.o %/jpeg_file.o %/stb_image.o,$(HARNESS_OBJECTS))
PICTURE_LIBS :=
else
HARNESS_OBJECTS := $(filter-out %/no_pictures.o,$(HARNESS_OBJECTS))
endif
$(SAMPLE_FOLDER)/14_equalize $(SAMPLE_FOLDER)/19_convolution: private SAMPLE_LIBS := $(PICTURE_LIBS)

# It changes only when those libraries come or go.
$(BUILD)/settings/pictures: FORCE
	@mkdir -p $(@D)
	@[ "$$(cat $@ 2>/dev/null)" = '$(PICTURE_LIBS).' ] || echo '$(PICTURE_LIBS).' >$@

# HARNESS_CFLAGS is for what the simulator cannot take, such as -fsanitize=address.
$(BUILD)/harness/%.o: common/harness/%.c $(HOST_SETTINGS)
	@mkdir -p $(@D)
	$(call step,cc) $(CC) $(HARNESS_FLAGS) $(CPPFLAGS) $(CFLAGS) $(STB_CFLAGS) $(HARNESS_CFLAGS) \
	    $(WARNINGS) $(DEPENDENCY_FLAGS) -c $< -o $@

# stb is large, and takes seconds to optimise fully.
$(BUILD)/harness/formats/stb_image.o: STB_CFLAGS := -O1 -g0

# nvcc hands a C file to the host compiler, and knows where CUDA's headers are.
$(GPU_OBJECT): common/harness/gpu.c $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,nvcc) $(NVCC) $(filter-out -std=%,$(NVCC_FLAGS)) $(WARNINGS:%=-Xcompiler %) \
	    $(BASE_CPPFLAGS) $(CAPABILITY_FLAGS) $(DEPENDENCY_FLAGS) -c $< -o $@

# Both folders have a files.o, so append (q) and do not replace.
$(HARNESS_LIB): $(HARNESS_OBJECTS) $(BASE_OBJECTS) $(BUILD)/settings/pictures
	@rm -f $@
	$(call step,ar) $(AR) qcs $@ $(filter %.o,$^)

# ---- The samples ----

# gcc's "unique" symbols, the statics of inline functions, could not be hidden. clang makes none.
NO_UNIQUE := $(if $(findstring clang,$(shell $(CXX) --version)),,-fno-gnu-unique)

# The two halves define the same names, and so do the simulator and the CUDA runtime. So the
# simulator's half is linked with its runtime first, and then hides all but `main` and the calls
# that the harness makes. Hiding only the clashes would let the halves' inline functions merge.
$(OBJECTS)/%.sim.o: samples/%.cu $(SIM_FILES) $(HOST_SETTINGS)
	@mkdir -p $(@D)
	$(call step,simcc) $(SIMCC) $(SAMPLE_INCLUDES) \
	    $(addprefix -Xcompiler ,$(WARNINGS) $(NO_UNIQUE)) $(DEPENDENCY_FLAGS) -c $< -o $@.alone
	$(QUIET)$(LD) -r --force-group-allocation $@.alone --whole-archive $(SIM_LIB) -o $@
	$(QUIET)$(OBJCOPY) --wildcard -G main -G 'simcc_*' $@
	@rm $@.alone

$(OBJECTS)/%.gpu.o: samples/%.cu $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,nvcc) $(NVCC) $(NVCC_FLAGS) $(SAMPLE_INCLUDES) $(WARNINGS:%=-Xcompiler %) \
	    $(DEPENDENCY_FLAGS) -c $< -o $@
	$(QUIET)$(OBJCOPY) --redefine-sym main=gpu_main $@

ifeq ($(NVCC),)
GPU_HALF := $(NO_GPU_OBJECT)
LINK_SAMPLE := $(CXX)
else
GPU_HALF := $(OBJECTS)/%.gpu.o $(GPU_OBJECT)
LINK_SAMPLE := $(NVCC) $(NVCC_FLAGS) --forward-unknown-to-host-compiler --no-device-link
endif

$(SAMPLES): $(SAMPLE_FOLDER)/%: $(OBJECTS)/%.sim.o $(GPU_HALF) $(HARNESS_LIB) $(GPU_SETTINGS)
	@mkdir -p $(@D)
	$(call step,link) $(LINK_SAMPLE) $(LDFLAGS) $(filter %.o %.a,$^) $(SAMPLE_LIBS) $(SIM_LDLIBS) -lm \
	    -Xlinker --compress-debug-sections=none -o $@

-include $(wildcard $(BUILD)/harness/*.d $(BUILD)/harness/*/*.d $(OBJECTS)/*.d)
