#!/usr/bin/env bats
# The tutorial: what its pages name exists, and its build notices when a page drifts.
# shellcheck disable=SC2016 # The backticks are Markdown's.

load helpers
load docs/helpers

setup_file() {
    copy_checkout
}

# run_text TEXT...: runs a page that holds these lines.
run_text() {
    printf '%s\n' "$@" >"$BATS_TEST_TMPDIR/page.md"
    run "$ROOT/docs/tools/run-page" "$CHECKOUT" "$BATS_TEST_TMPDIR/page.md"
}

@test "the options and make targets that the prose suggests exist" {
    local name word
    for name in $(sample_names); do
        run "$SAMPLES/$name" --help
        while read -r word; do
            assert_contains "  ${word#?} "
        done < <(grep -Eo '`--[a-z-]+' "$ROOT/docs/pages/$name.md")
    done
    run make -s -C "$CHECKOUT" help
    while read -r word; do
        assert_contains "${word#?} "
    done < <(grep -Eho '`make [a-z][a-z-]*' "$ROOT"/docs/pages/*.md)
}

@test "a page fails if its command does, or if its change no longer fits or no longer breaks" {
    run_text '```sh' './samples/01_cg_reduce --no-such-option' '```'
    assert_refused 1 'exit status 2, not 0'

    run_text '```diff samples/01_cg_reduce.cuh' '-no_such_line();' '```'
    assert_refused 1 'exactly one line'

    run_text '```sh finding=deadlock' \
        'build/bin/simcc tests/faults/missing_barrier.cu && ./a.out' '```'
    assert_refused 1 'no deadlock finding'
}

@test "every lesson has a page, with the same parts" {
    local source name page
    for source in "$ROOT"/samples/[0-9][0-9]_*.cu; do
        name=$(basename "$source" .cu)
        page=$ROOT/docs/pages/$name.md
        grep -q "^# $name: .* {#lesson_${name%%_*}}$" "$page" || fail "$name has no titled page"
        assert_equal "$name: The problem,Read first,The idea,The code,What to expect,Run it,\
What it costs,Break it,Questions,Exercises,In production" \
            "$name: $(sed -n 's/^## //p' "$page" | paste -sd ,)"
        grep -q '^!\[' "$page" || fail "$name has no figure"
        sed -n '/^## Break it/,/^## /p' "$page" | grep -Eq '^```sh .*(finding=|status=1)' ||
            fail "$name breaks nothing"
    done
}

@test "each exercise is linked from its lesson's page" {
    local exercise lesson count=0
    while read -r exercise lesson; do
        grep -qF "(exercises.md#$exercise)" "$ROOT"/docs/pages/"$lesson"_*.md ||
            fail "lesson $lesson does not link $exercise"
        count=$((count + 1))
    done < <(sed -n -e 's/.*{#\(exercise_[0-9]*\)}$/\1/p' \
        -e 's/^[A-Za-z]*, after lesson \([0-9]*\).*/\1/p' \
        "$ROOT/docs/pages/exercises.md" | paste - -)
    assert_equal "$(grep -c '^[0-9]' "$ROOT/samples/exercises/full_course.txt")" "$count"
}

@test "the link check finds a missing file, a missing anchor and a use of the network" {
    cd "$BATS_TEST_TMPDIR"
    echo '<a id="here" href="#here"></a> <a href="a.html#here"></a>' >a.html
    "$ROOT/docs/tools/check-links" .

    echo '<a href="a.html#gone"></a> <img src="gone.svg"/>' >b.html
    echo '<img src="https://example.invalid/x"/>' >c.html
    run "$ROOT/docs/tools/check-links" .
    assert_refused 1 'a.html#gone' 'gone.svg' 'loads https://example.invalid/x'
}

@test "make docs builds the book, and fails on a missing snippet, figure or link" {
    require_docs_tools
    cd "$CHECKOUT"
    # slow/pages.bats runs every page. Without their commands, the pages build in moments.
    sed -i -E '/^```(sh|diff)/,/^```$/d; /^!\[.*\)$/d; /^!\[/,/\)$/d' docs/pages/*.md
    rm docs/diagrams/*.cu
    # A figure in the prose follows the recorded data.
    sed -i 's/^# card: .*/# card: Imaginary 9000/' docs/data/bench.csv
    make -s docs
    grep -q 'Imaginary 9000' build/docs/html/performance.html
    grep -q '<span class="cuda">__syncthreads</span>' build/docs/html/lesson_02.html
    grep -q 'rel="prev" href="lesson_01.html".*rel="next" href="lesson_03.html"' \
        build/docs/html/lesson_02.html
    grep -q 'Imaginary 9000' build/docs/html/text.js

    local mistake
    cp docs/pages/reference.md "$BATS_TEST_TMPDIR"
    for mistake in '@snippet warp.cuh absent' '{{absent}}' '[a link](primer.md#absent)'; do
        printf '\n%s\n' "$mistake" | cat "$BATS_TEST_TMPDIR/reference.md" - >docs/pages/reference.md
        run make -s docs
        assert_refused 2 absent
    done
}
