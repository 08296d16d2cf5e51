#!/usr/bin/env bats
# The CUDA that simcc accepts. Those programs that also run on a GPU prove that it is real CUDA.

load helpers

PROGRAMS=$ROOT/tests/simcc

assert_runs() {
    run_cuda "$PROGRAMS/$1.cu"
    assert_ok
}

# assert_marked_lines_report NAME KIND CHOICES: runs a program on each of 0 to CHOICES - 1. The lines
# that get a finding of that kind must be exactly those that end with the comment FAULT.
assert_marked_lines_report() {
    local source=$PROGRAMS/$1.cu program=$BATS_TEST_TMPDIR/$1 choice reported
    build_cuda "$program" "$source"
    reported=$(for ((choice = 0; choice < $3; choice++)); do
        "$program" "$choice" 2>&1 | sed -n "s/.*\.cu:\([0-9]*\): error: $2: .*/\1/p"
    done | sort -nu)
    assert_equal "$(grep -n '// FAULT$' "$source" | cut -d: -f1)" "$reported"
}

# bats test_tags=both
@test "kernels and launches may be written in every way that CUDA allows" {
    local flags=(-extended-lambda -Xcompiler -Wno-psabi)
    build_cuda "$BATS_TEST_TMPDIR/launches" "$PROGRAMS/launches.cu" "${flags[@]}"
    run "$BATS_TEST_TMPDIR/launches"
    assert_status 0
    assert_equal ok "$output"
}

# bats test_tags=both
@test "every form of __shared__ declaration gives each block its own copy" {
    assert_runs shared
}

# bats test_tags=both
@test "device variables, recursion, classes, lambdas and the heap work in kernels" {
    assert_runs device_code
}

# bats test_tags=both
@test "streams, events, symbols, pitched and pinned memory work" {
    assert_runs runtime
}

@test "managed memory works" {
    assert_runs managed
}

@test "each form of access reaches the simulator" {
    assert_marked_lines_report accesses race 32
}

@test "a vector at an address that suits only its elements is misaligned" {
    assert_marked_lines_report misaligned misaligned 4
    run "$BATS_TEST_TMPDIR/misaligned" 4
    assert_equal cudaSuccess "$output"
}

@test "an overrun of a device variable does not land in its neighbour" {
    assert_marked_lines_report overruns out-of-bounds 5
}

@test "a refused launch that spans lines is reported on the line of its <<<" {
    cd "$BATS_TEST_TMPDIR"
    printf '%s\n' '__global__ void k(int) {}' 'int main() {' 'k<<<1,' '2000>>>(' '1);' '}' >split.cu
    run_cuda split.cu
    assert_refused 1 'split.cu:3: error: bad-launch'
}

@test "a reference parameter bound to a host variable is a host pointer" {
    cd "$BATS_TEST_TMPDIR"
    printf '%s\n' '__global__ void k(const int &n) { printf("%d", n); }' \
        'int main() { int n = 1; k<<<1, 1>>>(n); }' >reference.cu
    run_cuda reference.cu
    assert_refused 1 'reference.cu:1: error: host-pointer'
}

@test "a kernel called like a function, or a function launched like a kernel, stops the program" {
    cd "$BATS_TEST_TMPDIR"
    echo '__global__ void k() {} int main() { k(); }' >called.cu
    run_cuda called.cu
    assert_refused 3 'k<<<blocks, threads>>>'
    echo 'void f() {} int main() { f<<<1, 1>>>(); }' >launched.cu
    run_cuda launched.cu
    assert_refused 3 'not __global__'
}

@test "a failed assert names its line and thread, after what the kernel printed" {
    cd "$BATS_TEST_TMPDIR"
    cat >asserts.cu <<'END'
__global__ void k() { printf("%d\n", threadIdx.x); assert(threadIdx.x < 2); }
int main() { k<<<1, 3>>>(); printf("returned %d\n", cudaDeviceSynchronize()); }
END
    run_cuda asserts.cu
    assert_contains $'0\n1\n2\nasserts.cu:1: k: '
    assert_contains "thread: [2,0,0] Assertion \`threadIdx.x < 2\` failed."
    assert_refused 1 'asserts.cu:1: error: crash: thread 2 fails assert(threadIdx.x < 2)' 'returned 710'
}

@test "gdb stops in a kernel and shows its locals, shared memory and threadIdx" {
    command -v gdb >/dev/null || skip 'needs gdb'
    cd "$BATS_TEST_TMPDIR"
    cat >debug.cu <<'END'
__global__ void scale(int factor) {
    __shared__ int tile[4];
    int product = tile[threadIdx.x] = factor * threadIdx.x;
    __syncthreads();
    printf("%d\n", product);
}
int main() { scale<<<1, 4>>>(7); }
END
    build_cuda debug debug.cu
    run gdb -nx -batch -ex 'break scale' -ex run -ex continue ./debug
    [[ $output =~ Breakpoint.*simcc_thread::scale.*at\ debug.cu ]] || fail "$output"
    run gdb -nx -batch -ex 'break debug.cu:5 if threadIdx.x == 3' -ex run -ex 'info locals' \
        -ex 'print threadIdx' ./debug
    assert_contains '(factor=7) at debug.cu:5'
    assert_contains 'product = 21'
    assert_contains '{0, 7, 14, 21}'
    assert_contains '{x = 3, y = 0, z = 0}'
    run "$SIMCC-gdb" -nx -batch -ex 'info cuda threads' -ex 'break debug.cu:3 if threadIdx.x == 2' \
        -ex run -ex 'info cuda threads' ./debug
    assert_contains 'The program has not stopped in a kernel.'
    assert_contains '[kernel scale, block 0, thread 2: warp 0, lane 2]'
    assert_contains 'each of threads 0 to 1 waits at __syncthreads(), at debug.cu:4'
    assert_contains 'thread 3 has not started'
}
