# `make docs`: the tutorial. It runs the pages' commands on the simulator, fills in the recorded GPU
# figures, and hands the result to Doxygen. docs/pages/architecture.md explains the steps.

DOCS := $(BUILD)/docs
DOC_NAMES := $(notdir $(wildcard docs/pages/*.md))
DOC_PAGES := $(DOC_NAMES:%=$(DOCS)/pages/%)
DOC_SAMPLES := $(addprefix $(DOCS)/samples/,$(notdir $(SAMPLES)))
DOC_SOURCES := $(wildcard samples/*.cu* samples/standalone/* samples/support/* common/device/*) \
    $(LESSON_PARTS)
DOC_DATA := $(wildcard docs/data/*.csv)
DOC_DIAGRAMS := $(patsubst docs/%.cu,$(DOCS)/%.drawn,$(wildcard docs/diagrams/*.cu))
AWESOME_CSS ?= /usr/share/doxygen-awesome-css
LUNR ?= /usr/share/javascript/lunr/lunr.js

.PHONY: docs docs-tools test-browser
docs: $(DOCS)/html/index.html ## build the tutorial into build/docs/html
	@echo "The tutorial is at $<"

docs-tools:
	@command -v doxygen >/dev/null && command -v gnuplot >/dev/null && [ -d '$(AWESOME_CSS)' ] && \
	    [ -f '$(LUNR)' ] && [ -n '$(HAVE_PICTURE_LIBS)' ] || { echo 'make docs needs doxygen, gnuplot, lunr,' \
	    'doxygen-awesome-css, libpng, libexif and stb_image: run "make setup".' >&2; exit 1; }

test-browser: all docs ## test the tutorial and the stepper in Chromium
	@$(TEST_SETTINGS) PASSES=sim tests/run tests/browser/*.bats

# ---- Running the pages ----

# The book links its own samples, with no GPU half, so it reads the same on every machine.
$(DOC_SAMPLES): $(DOCS)/samples/%: $(OBJECTS)/%.sim.o $(NO_GPU_OBJECT) $(HARNESS_LIB) | docs-tools
	@mkdir -p $(@D)
	$(call step,link) $(CXX) $(LDFLAGS) $^ $(SIM_LDLIBS) $(PICTURE_LIBS) -lm -o $@

# What a page's commands see as the checkout. What a page may edit is copied, and the rest linked.
$(DOCS)/workspace/Makefile: docs/tools/workspace.mk $(DOC_SAMPLES) $(DOC_SOURCES) $(WITH_CUB) \
    $(wildcard docs/examples/* docs/examples/*/* tests/faults/*.cu)
	@rm -rf $(@D) && mkdir -p $(@D)/samples $(@D)/build
	@cp -r --parents $(filter samples/%,$(DOC_SOURCES)) docs/examples/* $(@D)
	@ln -sr $(DOC_SAMPLES) $(@D)/samples
	@ln -sr $(BUILD)/bin $(BUILD)/harness $(@D)/build
	@ln -sr common tests $(@D)
	@{ echo 'LINK_FLAGS := $(LDFLAGS)' && cat $<; } >$@

$(DOC_NAMES:%=$(DOCS)/run/%): $(DOCS)/run/%: docs/pages/% docs/tools/run-page \
    $(DOCS)/workspace/Makefile
	@mkdir -p $(@D) $(DOCS)/pictures
	$(call step,page) MAKEFLAGS= docs/tools/run-page $(DOCS)/workspace $< $(DOCS)/pictures >$@

$(DOCS)/diagrams/%.drawn: docs/diagrams/%.cu docs/diagrams/diagram.cuh $(DOC_SOURCES) $(SIM_FILES) \
    | docs-tools
	@mkdir -p $(@D) $(DOCS)/pictures
	$(call step,draw) $(SIMCC) -Isamples -Icommon/device $(addprefix -Xcompiler ,$(WARNINGS)) \
	    $(addprefix -Xcompiler ,$(LDFLAGS)) $< -o $(basename $@)
	$(QUIET)cd $(DOCS)/pictures && SIMCC_STRICT=1 ../diagrams/$*
	@touch $@

$(DOCS)/pictures/map.svg: docs/tools/map.awk $(DOC_SOURCES)
	@mkdir -p $(@D)
	$(call step,draw) awk -f $< $(sort $(wildcard samples/*.cuh)) $(LESSON_PARTS) >$@

# ---- What the pages' {{names}} stand for: the recorded GPU figures, and declarations ----

$(DOCS)/figures/done: $(addprefix docs/tools/,csv.awk figures.awk charts.gp signatures.awk) \
    $(DOC_DATA) $(DOC_SOURCES) | docs-tools
	@rm -rf $(@D) && mkdir -p $(@D) $(DOCS)/pictures
	$(call step,awk) LC_ALL=C awk -v folder=$(@D) -f docs/tools/csv.awk -f docs/tools/figures.awk \
	    $(DOC_DATA)
	$(QUIET)gnuplot -e 'data="$(@D)/"; pictures="$(DOCS)/pictures/"' docs/tools/charts.gp
	$(QUIET)awk -v folder=$(@D) -f docs/tools/signatures.awk \
	    $(wildcard samples/*.cuh common/device/*.cuh) $(LESSON_PARTS)
	@touch $@

# ---- The site ----

$(DOCS)/contents: docs/contents.txt docs/tools/contents $(DOC_NAMES:%=docs/pages/%)
	@mkdir -p $(@D)
	@docs/tools/contents >$@

$(DOC_PAGES): $(DOCS)/pages/%: $(DOCS)/run/% docs/tools/to-doxygen.awk $(DOCS)/contents \
    $(DOCS)/figures/done
	@mkdir -p $(@D)
	$(QUIET)awk -v page=$* -v figures=$(DOCS)/figures -f docs/tools/to-doxygen.awk \
	    $(DOCS)/contents $< >$@

$(DOCS)/html/index.html: docs/Doxyfile $(wildcard docs/site/*) \
    $(addprefix docs/tools/,finish-site link-sources.awk index-site.awk check-links) \
    $(DOC_PAGES) $(DOC_DIAGRAMS) $(DOCS)/pictures/map.svg
	@rm -rf $(@D)
	$(call step,doxygen) DOCS='$(DOCS)' PAGES='$(DOC_PAGES)' VERSION='$(VERSION)' \
	    AWESOME_CSS='$(AWESOME_CSS)' doxygen $<
	$(QUIET)cp $(DOCS)/pictures/* docs/site/*.js $(@D) && cp '$(LUNR)' $(@D)/lunr.js
	$(QUIET)docs/tools/finish-site $(@D)
	$(QUIET)docs/tools/check-links $(@D)
