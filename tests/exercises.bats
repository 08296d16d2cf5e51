#!/usr/bin/env bats
# The exercises' solutions, starters and guides. slow/answers.bats tries other answers.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

@test "each solution passes with no expected value in its process, and each starter fails for its reason" {
    run classroom verify COURSE="$FULL_COURSE"
    assert_refused 0 'PASS 52/52'
    local reasons=(
        01:wrong-value 02:wrong-value 03:race 04:race 05:divergent-barrier 06:over-budget 07:race
        08:bad-mask 09:wrong-value 10:over-budget 11:wrong-value 12:wrong-value 13:race
        14:wrong-value 15:over-budget 16:wrong-value 17:wrong-value 18:race 19:wrong-value 20:race
        21:over-budget 22:race 23:over-budget 24:wrong-value 25:wrong-value 26:wrong-value
        27:over-budget 28:over-budget 29:over-budget 30:over-budget 31:race 32:wrong-value
        33:wrong-value 34:wrong-value 35:over-budget 36:wrong-value 37:over-budget 38:over-budget
        39:wrong-value 40:wrong-value 41:over-budget 42:over-budget 43:over-budget 44:race
        45:over-budget 46:race 47:wrong-value 48:over-budget 49:over-budget 50:race 51:over-budget
        52:wrong-value)
    # Any warning would stay in this list.
    assert_equal "${reasons[*]} PASS 52/52" \
        "$(sed -E 's/^  ([0-9]+)_.*starter failed: /\1:/' <<<"$output" | paste -sd ' ')"
    refute_found -lE '// (SOLUTION|STARTER|END)' "$GRADER_HOME"/starters/*.cu
}

@test "starters 8 and 12, which share their reason with plain slips, fail for their planted bugs" {
    run classroom grade ANSWERS="$GRADER_HOME/starters" EX=8
    assert_contains 'gets an undefined value'
    run classroom grade ANSWERS="$GRADER_HOME/starters" EX=12
    assert_contains 'With max as the operator'
}

# bats test_tags=gpu
@test "all the solutions are right on a GPU too" {
    require_gpu
    run classroom grade COURSE="$FULL_COURSE" ANSWERS="$SOLUTIONS" GPU=1 NVCC="$NVCC" TIME_LIMIT=300
    assert_passed
    assert_equal 52 "$(grep -c 'right on the GPU too' <<<"$output")"
}

@test "nvcc compiles every driver with its solution, and with its starter" {
    require_nvcc
    local folder name checks=$GRADER_HOME/check drivers=$GRADER_HOME/drivers
    # A namespace for each makes two runs of nvcc do for all.
    printf '#include <%s>\n' cooperative_groups.h cuda/atomic cuda_pipeline.h mma.h float.h limits.h \
        string.h check.h >headers.h
    for folder in "$SOLUTIONS" "$GRADER_HOME/starters"; do
        for name in $(course_names); do
            echo "namespace exercise_$name {"
            sed '/^#/d' "$checks"/{driver,exercise}.cuh "$drivers"/{serial,timed}.cuh
            sed -En 's/^#include "(block|combine).cuh"/\1/p' "$drivers/$name.cuh" |
                while read -r part; do sed '/^#/d' "$drivers/$part.cuh"; done
            sed '/^#include/d' "$drivers/$name.cuh" "$folder/$name.cu"
            echo '}'
        done >"$(basename "$folder").cu"
    done
    printf '%s\n' solutions.cu starters.cu | xargs -P 2 -n 1 \
        "$NVCC" -std=c++17 -w -I "$checks" -include headers.h -c
}

@test "each exercise has three hints and a section in each guide, and each course holds its weeks" {
    local name
    for name in $(course_names); do
        assert_equal "$name 3" \
            "$name $(awk -v RS= 'END { print NR }' "$ROOT/samples/exercises/hints/$name.txt")"
        grep -qF "{#exercise_${name:0:2}}" "$ROOT/docs/pages/exercises.md"
        grep -qF "#exercise_${name:0:2})" "$ROOT/docs/pages/plans.md"
    done
    for name in course:24 six_weeks:36 full_course:52; do
        assert_equal "$(seq -w "${name#*:}")" "$(grep -o '^[0-9][0-9]' "$ROOT/samples/exercises/${name%:*}.txt")"
    done
}

@test "a misplaced marker in a solution is an error, so no solution leaks into a starter" {
    printf '%s\n' 'int x;' '    // STARTER' 'secret' '    // END' >lost.cu
    run "$GRADER" starter lost.cu
    assert_refused 2 'lost.cu:2: this marker'
    printf '%s\n' '// SOLUTION' 'secret' >open.cu
    run "$GRADER" starter open.cu
    assert_refused 2 'no END'
    refute_contains secret
}
