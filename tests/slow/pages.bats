#!/usr/bin/env bats
# The tutorial's commands work as a reader types them.
# shellcheck disable=SC2016 # The backticks are Markdown's.

load ../helpers
load ../docs/helpers

setup_file() {
    copy_checkout with-cub
}

@test "every command that the book does not run by itself works" {
    require_docs_tools
    local page
    for page in "$ROOT"/docs/pages/*.md; do
        # `make docs` runs the blocks that these words mark.
        grep '^```sh' "$page" | grep -qvE 'show|draw|finding=|steps' || continue
        "$ROOT/docs/tools/run-page" "$CHECKOUT" "$page" >/dev/null
    done
}
