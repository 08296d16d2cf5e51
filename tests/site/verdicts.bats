#!/usr/bin/env bats
# In a browser, programs get the verdicts that they get natively.
# shellcheck disable=SC2016,SC2154 # The dollars are JavaScript's. `try` sets said and output.

load ../helpers
load ../exercises/helpers
load ../browser/browser
load site

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    open_page playground.html
}

# load_program FILE [OPTION...]: puts it in the editor, and builds it natively as ./a.out.
load_program() {
    cp "$1" main.cu
    "$SIMCC" main.cu "${@:2}" 2>/dev/null &
    paste_code <main.cu
    choose options "${*:2}"
    wait $!
}

# assert_native_verdict NAME [ARGUMENT...]: the same findings on the same lines, and the same status.
assert_native_verdict() {
    local native status=0
    choose arguments "${*:2}"
    push Run
    native=$(./a.out "${@:2}" 2>&1) || status=$?
    await_result
    [[ $(places_in "$native") == "$(places_in "$output")" && $said == *"status is $status." ]] ||
        fail "$1, natively:" "$native" 'and in the browser:' "$said" "$output"
}

@test "each fault gets the native kind and line, and its fixed version is silent" {
    local file
    for file in "$ROOT"/tests/faults/*.cu; do
        load_program "$file"
        assert_native_verdict "$file"
        assert_contains "$(sed -En '1s|// expect: wrong-result|wrong|p; 1s|// expect: (.*)|: \1: |p' "$file")"
        choose options -DFIXED
        try Run
        assert_equal "$file: ok" "$file: $(grep -v '^simcc: times of GPU work are estimates' <<<"$output")"
    done
    assert_no_errors
}

@test "the cases of tests/findings get the native kinds and lines" {
    local file name options
    for file in $(printf '%s\n' races memory values undefined arithmetic hidden calls tensor_cores \
        libraries graphs | sample_of 4); do
        file=$ROOT/tests/findings/$file.cu
        sed -e "/^#include \"cases.cuh\"/{r $ROOT/tests/findings/cases.cuh" -e 'd}' "$file" |
            grep -v '^#pragma once' >cases.cu
        read -ra options <<<"$(options_of "$file")"
        load_program cases.cu "${options[@]}"
        for name in $(sed -En 's,.*// ([a-z_]+): (error|warning): .*,\1,p' "$file" | sample_of 4); do
            assert_native_verdict "$file, $name" "$name"
            assert_contains 'main.cu:'
        done
    done
}

@test "32 bits hide no wrapped index or borrowed shared memory, and take no number for a pointer" {
    local name
    load_program "$ROOT/tests/site/narrow.cu"
    for name in before_the_middle far_beyond borrowed; do
        assert_native_verdict "$name" "$name"
        assert_contains ': error: out-of-bounds: '
    done
    for name in guarded like_addresses; do
        assert_native_verdict "$name" "$name"
        assert_equal '' "$output"
    done
}

@test "what cannot run in a browser is refused by name" {
    local name code
    while IFS='|' read -r name code; do
        printf '%b\n' "$code" | paste_code
        try Run </dev/null
        assert_contains "$name"
        [[ $said != *'status is 0.' ]] || fail "$name: $said"
    done <<'END'
CUB and Thrust cannot run in a browser|#include <cub/cub.cuh>\nint main() {}
host threads in a browser|#include <thread>\nint main() { std::thread([] {}).join(); }
exceptions disabled|int main() { try { throw 1; } catch (int) {} }
size of a pointer|int main() { int *p, n = 4; return cudaMalloc(&p, n * sizeof(p)); }
a pointer fits in 32 bits only|int main() { int x = 0, at = (int)&x; return at == 0; }
a pointer fits in 32 bits only|int main() { int x = 0, at = (size_t)&x; return *(int *)at; }
browser|__global__ void k(float x) { x = __fadd_ru(x, 1e-9f); }\nint main() { k<<<1, 1>>>(1); return cudaDeviceSynchronize(); }
END
}

# open_in_lesson NAME: presses that program's "Edit and run", on whichever page has it.
open_in_lesson() {
    visit "$SITE/$(cd "$BUILD/site" && grep -lF "data-program=\"$1\"" ./*.html)"
    click "((button) => (button.scrollIntoView({block: 'center'}), button))(\$('[data-program=\"$1\"] button'))"
    assert_page true 'document.activeElement === $(".cm-content")'
}

@test "each standalone program has a button in its lesson, and prints what it prints natively" {
    local file
    for file in "$ROOT"/samples/standalone/*.cu; do
        grep -qF "data-program=\"$(basename "$file" .cu)\"" "$BUILD"/site/lesson_*.html
    done
    for file in $(printf '%s\n' "$ROOT"/samples/standalone/*.cu | sample_of 8); do
        open_in_lesson "$(basename "$file" .cu)"
        push Run
        "$SIMCC" "$file"
        await_result
        assert_equal "$(./a.out 2>&1)" "$output"
    done
    assert_no_errors
}

@test "each break it has a button, and goes wrong as its page says" {
    local name kind
    awk '/^```diff / { is_next = 1; name = FILENAME; gsub(/.*\/|\.md$/, "", name) }
         is_next && /^```sh/ { is_next = 0; print name "-broken", sub(/.*finding=/, "") ? $1 : "" }' \
        "$ROOT"/docs/pages/*.md >changes
    assert_equal "$(wc -l <changes)" "$(cat "$BUILD"/site/*.html | grep -c 'data-program="[^"]*-broken"')"
    while read -r name kind; do
        open_in_lesson "$name" </dev/null
        try Run </dev/null
        assert_contains "${kind:-FAIL}${kind:+: }"
        [[ $output != *'[-W'* && $said == *'status is 1.' ]] || fail "$name: $said" "$output"
    done < <(sample_of 24 <changes)
}

@test "each exercise's solution passes, and its starter fails" {
    local file
    open_page practice.html
    assert_page "$(find "$ROOT/samples/exercises/solutions" -name '*.cu' | wc -l)" '$$("select option").length'
    for file in $(printf '%s\n' "$ROOT"/samples/exercises/solutions/*.cu | sample_of 18); do
        open_exercise "$(basename "$file" .cu)"
        try Check
        [[ $said == FAIL:* && $said != *compile* && -n $output ]] || fail "$file: $said" "$output"
        paste_code <"$file"
        try Check
        [[ $said == PASS:* ]] || fail "$file: $said" "$output"
    done
}

@test "wrong answers fail for their native reasons" {
    local number reasons script file
    open_page practice.html
    grep -h '^[0-9]' "$ROOT"/tests/exercises/wrong_answers*.txt | sample_of 70 >mistakes
    while read -r number reasons script; do
        edited_answer . "$number" "$script"
        open_exercise "$(basename "$number"_*.cu .cu)" </dev/null
        paste_code <"$(echo "$number"_*.cu)"
        try Check </dev/null
        [[ $said =~ ^FAIL:\ ($reasons)[,\ ] ]] || echo "$number, $script: not $reasons, but $said"
    done <mistakes >surprises
    for file in $(printf '%s\n' "$ROOT"/tests/exercises/must_fail/*/*.cu | sample_of 16); do
        open_exercise "$(basename "$file" .cu)"
        paste_code <"$file"
        try Check
        [[ $said == FAIL:* ]] || echo "$file: $said"
    done >>surprises
    assert_equal '' "$(<surprises)"
}
