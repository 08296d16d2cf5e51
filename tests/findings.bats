#!/usr/bin/env bats
# The simulator's findings: each bug is named on its line, and correct code stays silent.

load helpers
load findings/helpers

@test "each fault program gives one finding of its kind on a marked line, and none when fixed" {
    cd "$ROOT/tests/faults"
    for file in *.cu; do
        check_fault "$file"
    done
}

@test "programs near the border between right and wrong get their verdicts" {
    for file in "$ROOT"/tests/verdicts/*.cu; do
        check_verdict "$file"
    done
}

@test "races of many shapes" {
    check_cases races.cu
}

@test "accesses that miss their memory or find it unwritten" {
    check_cases memory.cu
}

@test "indices inside an object, unset locals, and overflow" {
    check_cases values.cu
}

@test "an undefined value is an error once it is used, and nothing until then" {
    check_cases undefined.cu
}

@test "NaNs, and whole numbers that a GPU computes only nearly" {
    check_cases arithmetic.cu
}

@test "arrays that overlap, and calls that the hooks do not see" {
    check_cases hidden.cu
}

@test "mistakes in host code" {
    check_cases calls.cu
}

@test "mistakes with tensor cores and named barriers" {
    check_cases tensor_cores.cu
}

@test "mistakes with cuBLAS and cuRAND" {
    check_cases libraries.cu
}

@test "mistakes with graphs, child launches and memory pools" {
    check_cases graphs.cu
}

@test "waits that cannot end, and launches that cannot start" {
    check_cases waiting.cu
}

# bats test_tags=both
@test "correct kernels that look dangerous are silent under many schedules" {
    for seed in 1 2 3 4 5 6 7 8; do
        SIMCC_SEED=$seed run_cuda "$ROOT/tests/findings/correct.cu"
        assert_status 0
        assert_equal "${#lines[@]}" "$(grep -c ': ok$' <<<"$output")"
    done
}

@test "a finding has both lines, the threads, advice and the seed, in compiler format" {
    cd "$ROOT/tests/faults"
    "$SIMCC" missing_barrier.cu -o "$BATS_TEST_TMPDIR/program"
    run --separate-stderr "$BATS_TEST_TMPDIR/program"
    assert_equal wrong "$output"
    # shellcheck disable=SC2154 # `run` sets stderr.
    assert_equal "missing_barrier.cu:14: error: race: thread 31 reads slot[32], which thread 32 wrote with no barrier between
missing_barrier.cu:10: note: the write is here (kernel reverse, block 0; 31 more threads do the same)
missing_barrier.cu:14: note: threads in different warps need __syncthreads() between these two lines
simcc: seed 1 repeats this run (SIMCC_SEED=1)" "$stderr"
}

@test "the advice for a race names the cure that fits it" {
    while read -r name advice; do
        run_cuda "$ROOT/tests/findings/races.cu" "$name" </dev/null
        assert_contains "$advice"
    done <<'END'
next_round call __syncthreads() after the read too
lost_update an atomic such as atomicAdd
tree_on_one_line end each round with __syncthreads()
unrolled_last_warp volatile does not keep a warp's lanes in step
two_extern_arrays start at the same address
lock_without_fences releasing a lock
block_fence not its _block form
barrier_across_blocks does not reach other blocks
read_among_atomics for the total, put __syncthreads() between
two_arrays_one_warp_each race here too, so all need __syncthreads()
next_round_in_a_warp call __syncwarp() after the read too
fence_for_barrier a fence waits for no other thread
place_in_queue drop the read, and use the value that the atomic returns
lock_in_a_block releasing a lock
plain_unlock call __threadfence() and then atomicExch
END
}

@test "host code that calls a device function is told so" {
    echo 'int main() { __syncthreads(); }' >"$BATS_TEST_TMPDIR/host.cu"
    run_cuda "$BATS_TEST_TMPDIR/host.cu"
    assert_refused 3 'host code calls a barrier'
}

@test "a seed repeats its schedule exactly, and other seeds give others" {
    cat >"$BATS_TEST_TMPDIR/order.cu" <<'END'
#include <stdio.h>
__device__ int next;
__global__ void draw() { printf("%d.%d=%d ", blockIdx.x, threadIdx.x, atomicAdd(&next, 1)); }
int main() { draw<<<4, 64>>>(); return cudaDeviceSynchronize(); }
END
    SIMCC_SEED=5 run_cuda "$BATS_TEST_TMPDIR/order.cu"
    first=$output
    SIMCC_SEED=5 run_cuda "$BATS_TEST_TMPDIR/order.cu"
    assert_equal "$first" "$output"
    SIMCC_SEED=6 run_cuda "$BATS_TEST_TMPDIR/order.cu"
    [ "$first" != "$output" ]
}

@test "an integer division by zero is named where the processor traps it" {
    [ "$(uname -m)" = x86_64 ] || skip 'only x86-64 traps it'
    cat >"$BATS_TEST_TMPDIR/divide.cu" <<'END'
__device__ unsigned out[2];
__global__ void divide() {
    out[threadIdx.x] = 8 / threadIdx.x;
}
int main() { divide<<<1, 2>>>(); }
END
    run_cuda "$BATS_TEST_TMPDIR/divide.cu"
    assert_refused 1 'divide.cu:3: error: crash: thread 0 divides an integer by zero'
}

@test "an allocation past the memory limit is refused, with the limit and how to raise it" {
    cat >"$BATS_TEST_TMPDIR/large.cu" <<'END'
int main() { char *data; return cudaMalloc(&data, 3 << 20) == cudaErrorMemoryAllocation ? 9 : 0; }
END
    SIMCC_MEMORY=2M run_cuda "$BATS_TEST_TMPDIR/large.cu"
    assert_refused 9 'limit of 2 MiB' SIMCC_MEMORY=
    SIMCC_MEMORY=3M run_cuda "$BATS_TEST_TMPDIR/large.cu"
    assert_status 0
    for setting in MEMORY=1,000 MEMORY=-1 MEMORY=99999999999G SEED=x STEPS=3 STRICT=yes CARD=t5 \
        CHECK=or LEAKS=yes; do
        run env "SIMCC_$setting" "$BATS_FILE_TMPDIR/large"
        assert_refused 2 "SIMCC_${setting%=*} must be" "'${setting#*=}'"
    done
}
