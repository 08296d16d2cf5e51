#!/usr/bin/env bats
# Each program in conformance/ must print what it printed on a real GPU: an H100, with CUDA 13.0.
# To record again: nvcc -arch=sm_90 NAME.cu -o NAME && ./NAME >NAME.expected
# "Build with" in a comment gives more options.
# bats file_tags=both
# shellcheck disable=SC2154 # `run` sets stderr.

load helpers

setup() {
    [ "$BACKEND" = gpu ] || return 0
    "$NVCC" --version | grep -q 'release 13\.' || skip 'recorded with CUDA 13'
    [[ ${NVCC_FLAGS[*]} != *sm_7* ]] || skip 'needs compute capability 8.0'
}

# comparable NAME: copies a program's output. In a line `expression => result`, the expression loses
# its blanks, which are the formatter's. The line is dropped if NAME.differs lists the expression.
comparable() {
    awk -F ' => ' -v OFS=' => ' -v list="$ROOT/tests/conformance/$1.differs" '
        BEGIN { while ((getline line <list) > 0) { gsub(/ |=>.*/, "", line); differs[line] } }
        NF > 1 { gsub(/ /, "", $1); gsub(/""/, "", $1) }
        NF < 2 || !($1 in differs)'
}

run_program() {
    local program=$BATS_TEST_TMPDIR/program path=$ROOT/tests/conformance/$1 options
    read -ra options <<<"$(options_of "$path.cu")"
    build_cuda "$program" "$path.cu" "${options[@]}"
    run --separate-stderr env SIMCC_STRICT=1 "$program"
}

# assert_conforms NAME: only standard output counts, since findings have no match on a GPU.
assert_conforms() {
    run_program "$1"
    diff <(comparable "$1" <"$ROOT/tests/conformance/$1.expected") <(comparable "$1" <<<"$output") ||
        fail "in $1"
}

assert_conforms_silently() {
    assert_conforms "$1"
    assert_equal '' "$stderr"
    assert_status 0
}

@test "shuffles, votes, matches, reductions and barriers" {
    assert_conforms_silently warp
}

@test "atomics" {
    assert_conforms_silently atomics
}

@test "cuda::atomic and cuda::atomic_ref" {
    assert_conforms_silently cuda_atomic
}

@test "barriers, semaphores and pipelines" {
    assert_conforms_silently pipelines
}

@test "__half and __nv_bfloat16" {
    assert_conforms_silently halves
}

@test "inline PTX" {
    assert_conforms_silently ptx
}

@test "cooperative groups" {
    assert_conforms_silently groups
}

@test "intrinsics, vector types and printf" {
    assert_conforms_silently intrinsics
}

@test "errors of the runtime calls" {
    assert_conforms calls
}

@test "errors after a kernel has faulted" {
    assert_conforms stopped
}

@test "sweeps over the edge cases of the calls and the intrinsics" {
    for source in "$ROOT"/tests/conformance/sweeps/*.cu; do
        assert_conforms "sweeps/$(basename "$source" .cu)"
    done
}

@test "tensor cores' layouts and products, small floats, and named barriers" {
    [ "$BACKEND" = sim ] || nvidia-smi -L | grep -q ' H[12]00' || skip 'recorded on an H100'
    for name in layouts products named_barriers; do
        assert_conforms_silently tensor/$name
    done
    assert_conforms tensor/small_floats
}

@test "cuBLAS, cuRAND, graphs, child launches and memory pools" {
    [ "$BACKEND" = sim ] || nvidia-smi -L | grep -q ' H[12]00' || skip 'recorded on an H100'
    for name in cublas curand graphs children; do
        assert_conforms libraries/$name
    done
    assert_conforms_silently libraries/pools
}

@test "which lanes are together" {
    for name in together together_unnamed; do
        assert_conforms_silently $name
        # nvcc joins the lanes in these cases. Here they keep to their place in the source.
        while [ "$BACKEND" = sim ] && read -r line; do
            assert_contains "$line"
        done <"$ROOT/tests/conformance/$name.differs"
    done
}

@test "fast maths, and the device functions that few programs use" {
    assert_conforms_silently fast_math
    assert_conforms_silently device_functions
}

# bats test_tags=sim
@test "small programs print what a GPU prints, and one with a mistake is told of it" {
    for source in "$ROOT"/tests/conformance/programs/*.cu; do
        name=programs/$(basename "$source" .cu)
        kind=$(sed -n '1s|// expect: ||p' "$source")
        if [ -z "$kind" ]; then
            assert_conforms_silently "$name"
            continue
        fi
        # What a race prints is a matter of timing.
        if [ "$kind" = race ]; then run_program "$name"; else assert_conforms "$name"; fi
        grep -Eq "$name.cu:[0-9]+: (error|warning): $kind: " <<<"$stderr" || fail "$name: $stderr"
    done
}

# bats test_tags=sim
@test "each device function that the toolkit's headers declare is there, or is refused by name" {
    require_nvcc
    run "$ROOT/tests/conformance/missing-functions" "$NVCC" "$SIMCC"
    assert_equal '' "$output"
    assert_status 0
}
