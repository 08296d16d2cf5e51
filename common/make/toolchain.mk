# The compilers and their flags, which every other part of the build reads.

.DELETE_ON_ERROR:
.SUFFIXES:

# Conda and other tools export BUILD and ARCH with meanings of their own, so only the command line
# sets these two.
BUILD := build
ARCH :=

ifeq ($(origin CXX),default)
CXX := c++
else
NVCC_HOST := -ccbin $(lastword $(CXX))
endif
ifeq ($(origin NVCC),undefined)
NVCC := $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))
endif
OBJCOPY ?= objcopy
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror)

# The card that is present, if this nvcc knows it. Otherwise sm_75, whose PTX later cards compile.
ifneq ($(NVCC),)
CARD := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | \
    sed -n 's/^\([0-9]*\)\.\([0-9]\)$$/sm_\1\2/p' | sort -u)
KNOWN_CARD := $(if $(CARD),$(filter $(CARD),$(shell $(NVCC) --list-gpu-code)))
# With cards of several kinds, only PTX serves them all.
DEFAULT_ARCH := $(or $(if $(word 2,$(CARD)),,$(KNOWN_CARD)),sm_75)
NVCC_FLAGS := -arch=$(or $(ARCH),$(DEFAULT_ARCH)) -std=c++17 -O2 -lineinfo $(NVCC_HOST) \
    $(if $(filter 1,$(WERROR)),-Werror all-warnings)
endif

# $(call step,TOOL) starts a command that shows as one short line, and $(QUIET) one that shows as
# nothing. V=1 shows both in full.
ifneq ($(V),1)
QUIET := @
step = @printf '  %-6s %s\n' '$1' '$@';
endif

# A file that changes only when the settings do, so that what depends on it is rebuilt then.
$(BUILD)/settings/host: SETTINGS = $(CC) $(CXX) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(VERSION)
$(BUILD)/settings/gpu: SETTINGS = $(NVCC) $(NVCC_FLAGS)
HOST_SETTINGS := $(BUILD)/settings/host
GPU_SETTINGS := $(BUILD)/settings/gpu
$(HOST_SETTINGS) $(GPU_SETTINGS): FORCE
	@mkdir -p $(@D)
	@settings='$(subst ','\'',$(SETTINGS))'; \
	    [ "$$(cat $@ 2>/dev/null)" = "$$settings" ] || printf '%s\n' "$$settings" >$@
.PHONY: FORCE
