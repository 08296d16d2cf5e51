#!/usr/bin/env bats
# clangd, with no CUDA toolkit, and VS Code's tasks. EVERY_FILE=1 checks all files, and not a sample.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# errors_in FILE...: prints what clangd would underline.
errors_in() {
    command -v clangd >/dev/null || skip 'needs clangd'
    local file
    for file; do
        clangd --check="$file" --check-lines=1-1 >log 2>&1 || echo "$file:"
        grep -E '^E\[' log || grep -q 'All checks completed' log
    done
}

@test "clangd finds no error in the lessons, the solutions and the starters" {
    local files=("$ROOT"/samples/{01_cg_reduce.cu,21_tensor_cores.cuh,standalone/11_*}
        "$SOLUTIONS"/{04,31,38}_*.cu)
    [ -z "${EVERY_FILE:-}" ] ||
        files=("$ROOT"/samples/{*.cu*,parts/*/*,standalone/*,support/*} "$SOLUTIONS"/*)
    run errors_in "${files[@]}"
    assert_equal '0 ' "$status $output"

    "$GRADER" exercises --course "$FULL_COURSE" --answers "Zoë's answers" >/dev/null
    cp "$(solution_of 38)" "Zoë's answers"
    files=("Zoë's answers"/{13,28,38}_*)
    [ -z "${EVERY_FILE:-}" ] || files=("Zoë's answers"/*)
    run errors_in "${files[@]}"
    assert_equal '0 ' "$status $output"
}

@test "in the handout too, where it does find real errors" {
    "$GRADER" handout >/dev/null
    local starter=build/handout/samples/exercises/starters/13_scan_in_place.cu
    [ -f build/handout/.vscode/tasks.json ]
    run errors_in "$starter" build/handout/samples/05_block_shuffle.cuh
    assert_equal '0 ' "$status $output"
    echo '__global__ void k(int *a) { *a = nope; } void f() { k<<<1, 1>>>(1.5); }' >>"$starter"
    run errors_in "$starter"
    assert_contains "undeclared identifier 'nope'"
    assert_contains "parameter of type 'int *'"
}

@test "a student's own settings for clangd are kept" {
    mkdir answers
    echo '# mine' >answers/.clangd
    "$GRADER" exercises
    assert_equal '# mine' "$(cat answers/.clangd)"
}

@test "VS Code's task grades the open file, and its patterns find each line of the feedback" {
    local tasks=$ROOT/.vscode/tasks.json arguments
    # shellcheck disable=SC2016 # The variables are VS Code's and jq's.
    mapfile -t arguments < <(jq -r '.tasks[0].args[] |
        sub("\\${fileBasenameNoExtension}"; "13_scan_in_place")' "$tasks")
    edited_answer answers 13 '/Everyone has read/d'
    classroom "${arguments[@]}" ANSWERS="$PWD/answers" >feedback 2>&1 || true
    edited_answer answers 13 's/return scratch/return 1 + scratch/'
    classroom "${arguments[@]}" ANSWERS="$PWD/answers" >>feedback 2>&1 || true
    assert_equal '15 error,16 ,15 ,file' "$(jq -nRr --slurpfile tasks "$tasks" '
        [inputs as $line | $tasks[0].tasks[0].problemMatcher[].pattern as $pattern |
         $line | match($pattern.regexp).captures |
         if $pattern.kind then "file"
         else "\(.[$pattern.line - 1].string) \(.[$pattern.severity - 1].string // "")" end] |
        join(",")' feedback)"
}
