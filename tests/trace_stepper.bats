#!/usr/bin/env bats
# What goes into the stepper's page. tests/browser/stepper.bats tests the page itself.

load helpers

setup_file() {
    export KERNELS=$BATS_FILE_TMPDIR/kernels
    export MULTIPLY=$BATS_FILE_TMPDIR/multiply
    SIMCC_OPTIMISE=0 "$SIMCC" "$ROOT/tests/stepper/kernels.cu" -o "$KERNELS"
    SIMCC_OPTIMISE=0 "$SIMCC" "$ROOT/tests/stepper/multiply.cu" -o "$MULTIPLY"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# launches PAGE FILTER: jq, on the page's data.
launches() {
    sed -n '/id="launches">$/,/^<\/script>$/{//!p}' "$1" | jq -cr "$2"
}

replay() {
    command -v python3 >/dev/null || skip 'needs python3'
    python3 "$ROOT/tests/stepper/replay.py" "$@"
}

@test "random racy kernels are shown in an order that can happen, and a wrong order is noticed" {
    command -v python3 >/dev/null || skip 'needs python3'
    local kernel
    python3 "$ROOT/tests/stepper/racy.py" 7 16 >racy.cu
    SIMCC_OPTIMISE=0 "$SIMCC" racy.cu -o racy
    for kernel in {0..15}; do
        SIMCC_SEED=$kernel SIMCC_HTML=$kernel.html run ./racy "$kernel"
    done
    [ "$(grep -l '"kind":"race"' ./*.html | wc -l)" -ge 12 ]
    replay ./*.html

    # Each row is a line. Moving a store to the end breaks its threads' order and later loads.
    awk '/^\{"instruction":[0-9]+,"kind":"store"/ && !held { held = $0; next }
         held && /\]\}\],$/ && !done { print held; done = 1 } 1' 0.html >moved.html
    run replay moved.html
    assert_refused 1 'in place'
}

@test "with a barrier gone, a thread still runs its lines in its own order" {
    local version
    # shellcheck disable=SC2016 # The variable is jq's.
    local own='[.[0].rows[] | select(any(.events[]; .[0] < 512)) | .calls[0][1]] |
        reduce .[] as $line ([]; if .[-1] == $line then . else . + [$line] end)'
    for version in no_first no_second; do
        SIMCC_HTML=broken_$version.html run "$MULTIPLY" $version
        assert_status 1
    done
    assert_equal '[14,15,19,21,14,15,19,21,23]' "$(launches broken_no_first.html "$own")"
    assert_equal '[14,15,17,19,14,15,17,19,23]' "$(launches broken_no_second.html "$own")"
    replay broken_*.html
}

@test "threads of other warps race too, so the advice is never __syncwarp, under any seed" {
    local seed
    for seed in 1 2 3 4; do
        SIMCC_SEED=$seed run "$MULTIPLY" no_first
        assert_contains '__syncthreads()'
        refute_contains __syncwarp
    done
}

@test "additions whose results are unused share steps, and those whose results are used do not" {
    local atomics='[.[1].rows[] | select(.kind == "atomic")]'
    SIMCC_HTML=tally.html "$KERNELS" tally
    assert_equal '[32,32,32]' "$(launches tally.html "$atomics | map(.events | length)")"
    assert_equal '["8","16","24"]' "$(launches tally.html "$atomics | map(.events[-1][1])")"
    SIMCC_HTML=tickets.html "$KERNELS" tickets
    assert_equal 64 "$(launches tickets.html "$atomics | length")"
    replay tally.html tickets.html
}

@test "a page has both blocks of a race, the block that is asked for, and no step past a cut" {
    local kernel
    for kernel in collide late overrun diverge; do
        SIMCC_HTML=broken_$kernel.html run "$KERNELS" $kernel
    done
    assert_equal '["block 0","block 1"]' "$(launches broken_collide.html '.[1].blocks')"
    assert_equal '[0]' "$(launches broken_late.html '.[1].cut')"
    replay broken_*.html
    SIMCC_HTML=page.html SIMCC_HTML_BLOCK=99 "$MULTIPLY"
    assert_equal '["block (1,1)"]' "$(launches page.html '.[0].blocks')"
    cp page.html broken.html
    run replay broken.html
    assert_refused 1 'has no finding and does not say why'
}

@test "the page changes nothing else that a run prints or writes" {
    local kernel plain
    for kernel in histogram overrun; do
        SIMCC_TRACE=1 SIMCC_COST=1 SIMCC_SVG=a.svg SIMCC_REPORT=a.json run "$KERNELS" "$kernel"
        plain="$status $output"
        SIMCC_TRACE=1 SIMCC_COST=1 SIMCC_SVG=b.svg SIMCC_REPORT=b.json SIMCC_HTML='a b é.html' \
            run "$KERNELS" "$kernel"
        assert_equal "$plain" "$status $output"
        cmp a.svg b.svg
        cmp a.json b.json
        assert_equal 2 "$(launches 'a b é.html' length)"
    done
    SIMCC_HTML=page.html "$KERNELS" mapped
}

@test "each value depends on the reads that it was computed from, under any schedule" {
    local seed
    for seed in 1 2 3; do
        SIMCC_SEED=$seed SIMCC_HTML=page.html "$KERNELS" ranks
        # Thread 5 gets shuffles at its turns 1, 3, 5, 7 and 9, and adds the first three.
        assert_equal '["15","2a"]' "$(launches page.html '.[1].rows[-1].events[] |
            select(.[4].element == "out[5]") | [.[1], .[3]]')"
    done
}

@test "a test that would never end is cut short, and the others still find the inputs" {
    SIMCC_HTML=page.html timeout 60 "$KERNELS" bounded
    assert_equal '["605","3",null]' "$(launches page.html '.[1].rows[-1].events[0] |
        [.[1], .[3], .[4].unsure]')"
}

@test "both halves of a race are events of the page, whichever came first" {
    local seed
    for seed in 1 2 3; do
        SIMCC_SEED=$seed SIMCC_HTML=page.html run "$KERNELS" race
        assert_status 1
        # shellcheck disable=SC2016 # The variables are jq's.
        assert_equal '["load","store"]' "$(launches page.html '.[1] as $launch |
            [$launch.findings[0].parties[].event as $id | $launch.rows[] |
             select(any(.events[]; .[0] == $id)) | .kind]')"
    done
}

@test "a run with no kernel replaces an old page, and a page that cannot be written is an error" {
    SIMCC_HTML=page.html "$KERNELS" ranks
    SIMCC_HTML=page.html "$KERNELS"
    assert_equal 0 "$(launches page.html length)"
    SIMCC_HTML=missing/page.html run "$KERNELS" ranks
    assert_refused 2 missing/page.html 'No such file'
}
