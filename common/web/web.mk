# `make site`: the book, with the compiler and the simulator in it. Only these targets need Node.js.

SITE := $(BUILD)/site
PORT := 8000
WEB := $(BUILD)/web
WEB_FOLDERS := build page system toolchain worker
WEB_SETTINGS := $(addprefix common/web/,package.json package-lock.json .npmrc)
WEB_SOURCES := $(wildcard $(WEB_FOLDERS:%=common/web/%/*) common/web/*.js* common/web/.prettierrc)

.PHONY: site serve test-site bench-site lint-web

$(WEB)/node_modules/installed: $(WEB_SETTINGS)
	@command -v npm >/dev/null || \
	    { echo 'The site needs Node.js 18 or later, and npm: run "make setup".' >&2; exit 1; }
	@mkdir -p $(WEB) && cp $^ $(WEB)
	$(call step,npm) cd $(WEB) && npm ci --loglevel=error
	@touch $@

# The scripts run from a copy, which lies beside the packages that they import.
$(WEB)/copied: $(WEB)/node_modules/installed $(WEB_SOURCES)
	@rm -rf $(WEB_FOLDERS:%=$(WEB)/%) && cp -r common/web/. $(WEB)
	@touch $@

# A handout's exercises have neither solutions nor private cases.
site: $(WEB)/copied $(DOCS)/html/index.html grader ## build the book with a compiler in it, for COURSE=path, into build/site
	@$(GRADER) handout --from-make --library=samples/exercises --build=$(WEB) \
	    --course="$${GRADER_COURSE:-$(wildcard samples/exercises/full_course.txt)}" >/dev/null
	@WARNINGS='$(WARNINGS)' node $(WEB)/build/site.js --build=$(BUILD) --site=$(SITE) \
	    --version=$(VERSION) --exercises=$(WEB)/handout/samples/exercises \
	    $(if $(value COURSE),--for-students)
	@echo 'The site is in $(SITE). `make serve` shows it.'

# It shows the site as it was last built, which may be for a course.
serve: $(WEB)/copied $(if $(and $(wildcard $(SITE)/index.html),$(if $(value COURSE)$(filter site,$(MAKECMDGOALS)),,yes)),,site) ## show that site at http://127.0.0.1:8000 (or PORT=n)
	@node $(WEB)/build/serve.js $(SITE) '$(PORT)'

# The longest file starts first, so that the others run beside it.
SITE_TESTS := tests/site/verdicts.bats
SITE_TESTS += $(filter-out $(SITE_TESTS),$(wildcard tests/site/*.bats))

test-site: all site ## test that site in Chromium (EVERY_FILE=1 for every program and exercise)
	@$(TEST_SETTINGS) PASSES=sim tests/run $(or $(TESTS),$(SITE_TESTS))

bench-site: site ## measure its download and its first results (RECORD=1 rewrites browser.md)
	@PAGE=$(if $(filter 1,$(RECORD)),docs/pages/browser.md) tests/speed/site '$(abspath $(BUILD))'

# clang-tidy reads the C files that are for WebAssembly against these.
$(WEB)/include: $(WEB)/node_modules/installed
	@tar -xf $(WEB)/node_modules/@yowasp/clang/gen/llvm-resources.tar -C $(WEB) include/wasm32-wasip1
	@touch $@

lint: $(if $(FILES),$(if $(findstring /web/,$(FILES)),lint-web),lint-web)
lint-web: $(WEB)/copied $(WEB)/include
	@cd $(WEB) && PATH="$$PWD/node_modules/.bin:$$PATH" && \
	    prettier --check --log-level=warn $(WEB_FOLDERS) && eslint $(WEB_FOLDERS) && tsc
