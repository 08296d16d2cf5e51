#!/usr/bin/env bats
# The real CUB and Thrust. Each program takes seconds to compile, so it is built once, with the
# libraries that simcc finds: the toolkit's if there is one. SIMCC_CCCL=/usr/include picks Debian's.
# bats file_tags=both

load helpers
load findings/helpers

PROGRAMS=$ROOT/tests/libraries

setup() {
    NVCC_FLAGS+=(--extended-lambda)
    [ -n "$NVCC" ] || [ -d "${SIMCC_CCCL:-/usr/include}/thrust" ] || skip 'needs CUB and Thrust'
}

# place FILE REMARK: prints FILE:LINE: for the line that ends in that remark.
place() {
    echo "$1:$(grep -n "// $2\$" "$PROGRAMS/$1" | cut -d: -f1):"
}

@test "CUB's collectives are right and silent" {
    for seed in 1 2; do
        SIMCC_SEED=$seed run_cuda "$PROGRAMS/cub_block.cu"
        assert_ok
    done
}

@test "CUB's device-wide calls are right and silent" {
    for seed in 1 2; do
        SIMCC_SEED=$seed run_cuda "$PROGRAMS/cub_device.cu"
        assert_ok
    done
}

@test "Thrust's vectors, iterators and algorithms are right and silent" {
    build_cuda "$BATS_FILE_TMPDIR/thrust" "$PROGRAMS/thrust.cu" --extended-lambda
    run_cuda "$PROGRAMS/thrust.cu"
    assert_ok
}

@test "block reduce, scan and shuffle agree with CUB's" {
    run_cuda "$ROOT/tests/lessons/against_cub.cu"
    assert_equal 'CUB agrees' "$output"
    assert_status 0
}

# bats test_tags=sim
@test "a race inside a collective is reported on the two lines that called it" {
    run_cuda "$PROGRAMS/cub_block.cu" mistake
    assert_refused 1 ': error: race' "$(place cub_block.cu 'first exchange')" \
        "$(place cub_block.cu 'second exchange')"
    refute_contains /cub/
}

# bats test_tags=sim
@test "a collective in a block of another shape is reported, and nothing that follows from it" {
    for shape in 128x1 512x1 16x16; do
        run_cuda "$PROGRAMS/cub_block.cu" shape $shape
        assert_refused 1 "$(place cub_block.cu 'adds ones') error: bad-launch" 'of 256 threads'
        assert_equal 1 "$(grep -c ': error: ' <<<"$output")"
    done
}

# bats test_tags=sim
@test "mistakes with CUB's collectives are named on their lines, and are silent when fixed" {
    cd "$PROGRAMS/faults"
    for file in *.cu; do
        check_fault "$file"
    done
}

# bats test_tags=sim
@test "a race between calls of a Thrust function object is reported in it" {
    for algorithm in for_each transform count_if copy_if; do
        run_cuda "$PROGRAMS/thrust.cu" $algorithm
        assert_refused 1 "$(place thrust.cu 'notes an item') error: race"
    done
}

# bats test_tags=sim
@test "an overrun inside a library's own kernel is reported on the line that called it" {
    for name in cub_device thrust; do
        run_cuda "$PROGRAMS/$name.cu" mistake
        assert_contains "$(place "$name.cu" 'one too many') error: out-of-bounds"
        [ "$status" != 0 ]
    done
}

# bats test_tags=sim
@test "with no toolkit, Debian's libraries serve and <cuda/std/...> is the C++ library" {
    [ -d /usr/include/thrust ] || skip 'needs libthrust-dev'
    [ "${SIMCC_CCCL:-/usr/include}" = /usr/include ] || skip 'SIMCC_CCCL names other libraries'
    export SIMCC_CCCL=/usr/include
    cd "$BATS_TEST_TMPDIR"
    "$SIMCC" -M "$PROGRAMS/thrust.cu" | grep -q /usr/include/thrust/sort.h
    for name in cub_block thrust; do
        "$SIMCC" -std=c++14 "$PROGRAMS/$name.cu"
        run env SIMCC_STRICT=1 ./a.out
        assert_ok
    done
    "$SIMCC" "$ROOT/tests/conformance/pipelines.cu"
    ./a.out | diff "$ROOT/tests/conformance/pipelines.expected" -
}

# bats test_tags=sim
@test "a missing library names its package" {
    cd "$BATS_TEST_TMPDIR"
    echo '#include <cub/absent.cuh>' >absent.cu
    run "$SIMCC" absent.cu
    assert_refused 1 absent.cu:1: libcub-dev libthrust-dev
    SIMCC_CCCL=. run "$SIMCC" absent.cu
    assert_refused 1 'no thrust/version.h'
}

# bats test_tags=sim
@test "a read before the wait for its copy is reported" {
    cd "$BATS_TEST_TMPDIR"
    sed '/ has come\.$/d' "$ROOT/tests/conformance/pipelines.cu" >early.cu
    "$SIMCC" -I "$ROOT/tests/conformance" early.cu
    run ./a.out
    assert_refused 1 'kernel barriers' 'kernel own_pipelines'
}
