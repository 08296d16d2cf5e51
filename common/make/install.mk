# Installing, uninstalling and the source tarball.

PREFIX ?= /usr/local
PACKAGE := warpwise-$(VERSION)
BUILT_TUTORIAL := $(BUILD)/docs/html
LESSON_HEADERS := $(wildcard samples/*.cuh common/device/*)
# The tools lie under $(BUILD) as they do when installed.
TOOL_FILES := $(patsubst $(BUILD)/%,%,$(SIM_FILES) $(GRADER_FILES))

# The folder reaches the shell as a variable, so its name may hold spaces or quotes. Not every
# shell expands the tilde in PREFIX=~/local.
with_home = $(if $(filter ~ ~/%,$(firstword $1)),$(subst ^~,$(HOME),^$1),$1)
install uninstall: export TO = $(call with_home,$(DESTDIR))$(call with_home,$(PREFIX))

.PHONY: install uninstall dist

# An earlier version's stand-in headers go first, since they would hide the real ones.
# The parts get relative includes, so that <warpwise/NAME.cuh> needs no -I for its own folder.
install: all grader $(SIMCC_MANUAL) ## install simcc, the grader, the samples, the headers and the tutorial (if built)
	$(QUIET)install -D -t "$$TO/bin" $(SAMPLES)
	$(QUIET)rm -rf "$$TO/lib/warpwise/sim/include"
	$(QUIET)for file in $(TOOL_FILES); do mode=644; [ ! -x $(BUILD)/$$file ] || mode=755; \
	    install -D -m $$mode $(BUILD)/$$file "$$TO/$$file" || exit; done
	$(QUIET)install -D -m 644 -t "$$TO/share/man/man1" $(SIMCC_MANUAL)
	$(QUIET)install -D -m 644 -t "$$TO/include/warpwise" $(LESSON_HEADERS)
	$(QUIET)for part in $(LESSON_PARTS:samples/%=%); do sed 's,^#include ",&../../,' samples/$$part | \
	    install -D -m 644 /dev/stdin "$$TO/include/warpwise/$$part" || exit; done
	$(QUIET)sed 's/@VERSION@/$(VERSION)/' common/make/warpwise.pc.in | \
	    install -D -m 644 /dev/stdin "$$TO/lib/pkgconfig/warpwise.pc"
	$(QUIET)if [ -d $(BUILT_TUTORIAL) ]; then install -d "$$TO/share/doc/warpwise" && \
	    cp -R $(BUILT_TUTORIAL) "$$TO/share/doc/warpwise" && chmod -R a+rX "$$TO/share/doc/warpwise"; fi
	@echo "Installed Warpwise $(VERSION) in $$TO"

uninstall: ## remove what install put there
	$(QUIET)for file in $(filter-out lib/warpwise/%,$(TOOL_FILES)) $(SAMPLE_NAMES:%=bin/%) \
	    share/man/man1/simcc.1 lib/pkgconfig/warpwise.pc; do rm -f "$$TO/$$file" || exit; done
	$(QUIET)rm -rf "$$TO/lib/warpwise" "$$TO/include/warpwise" "$$TO/share/doc/warpwise"
	@echo "Removed Warpwise from $$TO"

PACKAGED := $(wildcard Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy \
    .clangd .devcontainer .gitignore .vscode compile_flags.txt common docs samples tests)

dist: ## pack the source as build/warpwise-VERSION.tar.gz
	@mkdir -p $(BUILD)
	$(QUIET)tar -czf $(BUILD)/$(PACKAGE).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --transform 's,^,$(PACKAGE)/,S' --anchored $(SAMPLE_NAMES:%=--exclude=samples/%) $(PACKAGED)
	@echo "Wrote $(BUILD)/$(PACKAGE).tar.gz"
