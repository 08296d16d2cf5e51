# shellcheck shell=bash
# What the test files share. Each starts with `load helpers`.
#
# `make test` goes over the files twice: with BACKEND=sim, and with BACKEND=gpu if there is a GPU.
# Tags say which tests each pass takes:
#
#   (no tag)                 only the first pass
#   # bats file_tags=both    every test below, in both passes (test_tags=both for one test)
#   # bats test_tags=sim     the next test only in the first pass, though its file says both
#   # bats test_tags=gpu     the next test only on a GPU; it should start with require_gpu
#
# To run one file: `make test TESTS=tests/NAME.bats`, or after `make`, `bats tests/NAME.bats`.
#
# shellcheck disable=SC2034,SC2154 # The test files read these variables; `run` sets some.

bats_require_minimum_version 1.8.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=$(cd "$ROOT" && realpath -m "${WARPWISE_BUILD:-build}")
SAMPLES=$(cd "$ROOT" && realpath -m "${WARPWISE_SAMPLES:-samples}")
SIMCC=$BUILD/bin/simcc
NVCC=${WARPWISE_NVCC-$(command -v nvcc || true)}
read -ra NVCC_FLAGS <<<"${WARPWISE_NVCC_FLAGS:--arch=native -std=c++17}"
BACKEND=${BACKEND:-sim}
# Most tests check everything, and so need no unchecked pass.
export SIMCC_OPTIMISE=0
unset SIMCC_CHECK SIMCC_CORES SIMCC_REPORT

# ---- Running samples ----

# sample NAME [OPTION...]: runs a sample on this pass's backend. A warning counts as a fault.
sample() {
    SIMCC_STRICT=1 "$SAMPLES/$1" "--$BACKEND" "${@:2}"
}

# result_of NAME [OPTION...]: prints the JSON result on one line, with spaces between its values.
# Unless the sample passes, it fails, and prints words that equal no other result.
result_of() {
    local json
    json=$(sample "$@" --json) || fail "$* exited with status $?: ${json:0:2000}" ||
        { echo "failed $BASHPID" && return 1; }
    # jq would round integers past 2^53.
    sed -n '/^ "result": /{s/.*\[//; s/\].*//; s/,//g; p}' <<<"$json"
}

# sample_names: prints the name of every sample that was built.
sample_names() {
    local source name
    for source in "$ROOT"/samples/[0-9][0-9]_*.cu; do
        name=$(basename "$source" .cu)
        [ ! -x "$SAMPLES/$name" ] || echo "$name"
    done
}

require_gpu() {
    [ "$BACKEND" = gpu ] || skip 'needs a GPU'
}

require_nvcc() {
    [ -n "$NVCC" ] || skip 'needs nvcc'
}

# Sets PYTHON. The system's comes first, since it has the packages that `make setup` installs.
require_python() {
    for PYTHON in /usr/bin/python3 "$(command -v python3)"; do
        ! "$PYTHON" -c 'import numpy' 2>/dev/null || return 0
    done
    skip 'needs Python with NumPy'
}

# A test mounts a small disk of its own inside `unshare -rm`.
require_namespaces() {
    unshare -rm true 2>/dev/null || skip 'needs user namespaces'
}

# ---- Assertions. Those without an argument to test look at the last `run`. ----

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# assert_equal EXPECTED GOT
assert_equal() {
    [ "$1" = "$2" ] || fail "expected: ${1:0:2000}" "     got: ${2:0:2000}"
}

assert_status() {
    [ "$status" = "$1" ] || fail "exit status $status, not $1, from: $BATS_RUN_COMMAND" "$output"
}

# assert_contains TEXT: the output holds TEXT, taken literally.
assert_contains() {
    [[ $output == *"$1"* ]] || fail "no '$1' in the output of: $BATS_RUN_COMMAND" "$output"
}

refute_contains() {
    [[ $output != *"$1"* ]] || fail "'$1' is in the output of: $BATS_RUN_COMMAND" "$output"
}

# assert_ok: exit status 0, and no output but "ok" and perhaps the line about estimated times.
assert_ok() {
    assert_equal ok "$(grep -v '^simcc: .* estimates for ' <<<"$output")" && assert_status 0
}

# assert_passed: exit status 0, and the last line is PASS n/n.
assert_passed() {
    assert_status 0 || return
    [[ ${lines[-1]} =~ ^PASS\ ([1-9][0-9]*)/([0-9]+)$ ]] || fail 'no PASS line:' "$output" || return
    assert_equal "${BASH_REMATCH[2]}" "${BASH_REMATCH[1]}"
}

# assert_failed: exit status 1, and a line FAIL k/n.
assert_failed() {
    assert_status 1 || return
    grep -Eq '^FAIL [0-9]+/[0-9]+$' <<<"$output" || fail 'no FAIL line:' "$output"
}

# assert_refused STATUS TEXT...: that exit status, with a message that holds each TEXT.
assert_refused() {
    local text
    assert_status "$1" || return
    for text in "${@:2}"; do
        assert_contains "$text" || return
    done
}

# ---- Building programs ----

# build_cuda PROGRAM SOURCE [ARGUMENT...]: builds a program for this pass's backend, with simcc or
# nvcc. It may include the lessons' headers.
build_cuda() {
    local includes=(-I "$ROOT/samples" -I "$ROOT/samples/support" -I "$ROOT/common/device")
    if [ "$BACKEND" = gpu ]; then
        "$NVCC" "${NVCC_FLAGS[@]}" "${includes[@]}" "${@:2}" -o "$1"
    else
        "$SIMCC" "${includes[@]}" "${@:2}" -o "$1"
    fi
}

# options_of SOURCE: prints the options that follow "Build with" in its comments.
options_of() {
    sed -n 's|^//.*Build with ||p' "$1"
}

# run_cuda SOURCE [ARGUMENT...]: builds SOURCE, once for each test file, and `run`s it.
run_cuda() {
    local program
    program=$BATS_FILE_TMPDIR/$(basename "$1" .cu)
    [ -x "$program" ] || build_cuda "$program" "$1" || return
    run env SIMCC_STRICT=1 "$program" "${@:2}"
}

# build_driver PROGRAM SOURCE [ARGUMENT...]: builds a driver with the harness, for the simulator.
build_driver() {
    local libraries=()
    [[ $2 != */14_equalize.cu && $2 != */19_convolution.cu ]] || libraries=(-lpng -lexif)
    "$SIMCC" "${@:3}" -I "$ROOT/samples" -I "$ROOT/samples/support" -I "$ROOT/common/device" \
        -I "$ROOT/common/harness" "$2" \
        "$BUILD/harness/no_gpu.o" "$BUILD/harness/libharness.a" "${libraries[@]}" -o "$1"
}

# build_mutant NAME FILE SED_SCRIPT: builds sample NAME, for the simulator, from a scratch copy in
# which `sed -E SED_SCRIPT` has changed FILE (a path in samples/ or common/device/). It sets MUTANT
# to the program, and fails if the script changed nothing.
build_mutant() {
    local copy
    copy=$(mktemp -d "$BATS_TEST_TMPDIR/mutant.XXXXXX")
    cp -R "$ROOT"/samples/{*.cu*,parts} "$ROOT"/samples/support/* "$ROOT"/common/device/* "$copy"
    sed -E -i.before "$3" "$copy/$2" || return
    ! cmp -s "$copy/$2.before" "$copy/$2" || fail "'$3' changes nothing in $2" || return
    MUTANT=$copy/$1
    build_driver "$MUTANT" "$copy/$1.cu" -I "$copy"
}

# run_mutant NAME FILE SED_SCRIPT [OPTION...]: build_mutant, then `run` it.
run_mutant() {
    build_mutant "$1" "$2" "$3" || return
    run "$MUTANT" "${@:4}"
}
