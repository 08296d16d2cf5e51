#!/usr/bin/env bats
# Exercises 25 to 52: their solutions, starters and guides. slow/answers.bats tries other answers.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    grep '^[0-9]' "$FULL_COURSE" | tail -n +25 >later.txt
}

@test "25 to 52: all the solutions pass" {
    run classroom grade COURSE="$PWD/later.txt" ANSWERS="$SOLUTIONS"
    assert_refused 0 'PASS 28/28'
}

# bats test_tags=gpu
@test "25 to 52: all the solutions are right on a GPU too" {
    require_gpu
    run classroom grade COURSE="$PWD/later.txt" ANSWERS="$SOLUTIONS" GPU=1 NVCC="$NVCC" TIME_LIMIT=300
    assert_passed
    assert_equal 28 "$(grep -c 'right on the GPU too' <<<"$output")"
}

@test "25 to 52: each starter compiles, and fails for its intended reason" {
    classroom exercises COURSE="$PWD/later.txt" ANSWERS="$PWD/answers"
    run classroom grade COURSE="$PWD/later.txt" ANSWERS="$PWD/answers" JSON="$PWD/results.json"
    assert_contains 'FAIL 0/28'
    local reasons=(
        25:wrong-value 26:wrong-value 27:over-budget 28:over-budget 29:over-budget 30:over-budget
        31:race 32:wrong-value 33:wrong-value 34:wrong-value 35:over-budget 36:wrong-value
        37:over-budget 38:over-budget 39:wrong-value 40:wrong-value 41:over-budget 42:over-budget
        43:over-budget 44:race 45:over-budget 46:race 47:wrong-value 48:over-budget 49:over-budget
        50:race 51:over-budget 52:wrong-value)
    assert_equal "${reasons[*]}" \
        "$(jq -r '[.tests[] | .number + ":" + .extra_data.reason] | join(" ")' results.json)"
}

@test "25 to 52: nvcc compiles every driver with its solution, and with its starter" {
    require_nvcc
    local folder name
    # A namespace for each makes two runs of nvcc do for all. Exercise 31's macros must end with it.
    printf '#include <%s>\n' cuda/atomic cuda_pipeline.h mma.h float.h limits.h string.h check.h >headers.h
    for folder in "$SOLUTIONS" "$GRADER_HOME/starters"; do
        while read -r name _; do
            echo "namespace exercise_$name {"
            sed -E '/^#(include|pragma)/d' "$GRADER_HOME"/check/{driver,exercise}.cuh \
                "$GRADER_HOME"/drivers/{timed,"$name"}.cuh "$folder/$name.cu"
            sed -En 's/^#define (\w+).*/#undef \1/p' "$GRADER_HOME/drivers/$name.cuh"
            echo '}'
        done <later.txt >"$(basename "$folder").cu"
    done
    printf '%s\n' solutions.cu starters.cu | xargs -P 2 -n 1 \
        "$NVCC" -std=c++17 -w -I "$GRADER_HOME/check" -include headers.h -c
}

@test "25 to 52: each has three hints and a section in each guide, and each course holds its weeks" {
    local name
    while read -r name _; do
        assert_equal "$name 3" \
            "$name $(awk -v RS= 'END { print NR }' "$ROOT/samples/exercises/hints/$name.txt")"
        grep -qF "{#exercise_${name:0:2}}" "$ROOT/docs/pages/exercises.md"
        grep -qF "#exercise_${name:0:2})" "$ROOT/docs/pages/plans.md"
    done <later.txt
    assert_equal "$(seq -w 36)" "$(grep -o '^[0-9][0-9]' "$ROOT/samples/exercises/six_weeks.txt")"
    assert_equal "$(seq -w 52)" "$(grep -o '^[0-9][0-9]' "$FULL_COURSE")"
}
