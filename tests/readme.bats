#!/usr/bin/env bats
# The README shows real output, and its links lead somewhere.

load helpers

# shown FIRST LAST: the README's lines from one pattern to another.
shown() {
    sed -n "/$1/,/$2/p" "$ROOT/README.md"
}

@test "the first sample prints what the README shows" {
    assert_equal "$(shown '^01_cg_reduce:' '^PASS' | sed 2d)" "$(sample 01_cg_reduce | sed 2d)"
}

@test "the README's finding is the one that simcc gives" {
    cd "$ROOT"
    "$SIMCC" tests/faults/missing_barrier.cu -o "$BATS_TEST_TMPDIR/reverse"
    run "$BATS_TEST_TMPDIR/reverse"
    assert_equal "$(shown '^tests.*error: race' '^wrong')" "$output"
}

@test "the README links to every lesson, and to no missing file" {
    cd "$ROOT"
    for source in samples/[0-9][0-9]_*.cu; do
        grep -qF "](${source}h)" README.md || fail "no link to ${source}h"
    done
    while read -r target; do
        [ -e "$target" ] || fail "no such file: $target"
    done < <(grep -oP '\]\(\K[^)#]+' README.md)
}
