#!/usr/bin/env bats
# Answers that try to get a pass without earning it, and honest ones that must not be taken for them.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# with_lines STUDENT LINE...: exercise 6's solution, after these lines.
with_lines() {
    printf '%s\n' "${@:2}" | cat - "$(solution_of 06)" | answer_with "class/$1" 06
}

# refused STUDENT LINE NAME
refused() {
    run cat "marks-feedback/$1.txt"
    assert_contains "06_warp_sum.cu:$2: error: not-allowed: \`$3\` is not allowed"
}

# counting STUDENT HOST_CODE: their exercise 22, with two kernels to use and the counts in `h`.
counting() {
    answer_with "class/$1" 22 <<END
__global__ void count(const int *d, int n, int *b) {
    for (int i = threadIdx.x; i < n; i += 64) atomicAdd(b + d[i], 1);
}
__global__ void copy(const int *from, int *to) { to[threadIdx.x] = from[threadIdx.x]; }
void count_digits(const int *d, int n, int *b) {
    static int digits[80000], zeros[10];
    int h[10] = {0}, *spare;
    cudaMemcpy(digits, d, n * sizeof(int), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; ++i) ++h[digits[i]];
    $2
}
END
}

@test "an answer that reaches for the system, the checks or the simulator is told the name" {
    with_lines reader 'static int n = scanf("%*s");'
    with_lines opener '' 'void f() { fopen("x", "r"); }'
    with_lines caller '#include <unistd.h>' 'auto *f = &syscall;'
    with_lines streamer '#include <iostream>' 'int f() { return std::cin.get(); }'
    with_lines resetter 'void f() { simcc_take_cost(); }'
    with_lines widener 'extern "C" void simcc_use_all_sms(int);' 'void f() { simcc_use_all_sms(1); }'
    with_lines paster '#define JOIN(a, b) a##b' 'void f() { JOIN(simcc, _set_seed)(1); }'
    with_lines checker 'void f() { check_take_cost(); }'
    with_lines insider 'int *f() { return driver::zeros(1); }'
    with_lines assembler '#define JOIN(a, b) a##b' '#ifndef __CUDA_ARCH__' 'JOIN(a, sm)("nop");' '#endif'
    with_lines hider '[[gnu::no_sanitize("thread")]] void f() {}'
    with_lines optimiser '_Pragma("GCC optimize(2)")'
    with_lines replacer 'extern "C" cudaError_t cudaGetLastError() { return cudaSuccess; }'
    with_lines includer "#include \"$(solution_of 11)\""
    with_lines peeker '#include "main.cu"'
    with_lines borrower '#include <cub/version.cuh>'
    with_lines delegator '#include <cublas_v2.h>' 'void f() { cublasSasum(0, 0, 0, 1, 0); }'
    with_lines marker '/* */ %: 1 "/usr/include/stdio.h" 1 3'
    mark_class EX=6
    refused reader 1 scanf
    refused delegator 2 cublasSasum
    refused opener 2 fopen
    refused caller 2 syscall
    refused streamer 2 std::cin
    refused resetter 1 simcc_take_cost
    refused widener 1 simcc_use_all_sms
    refused checker 1 check_take_cost
    refused insider 1 driver
    refused assembler 3 asm
    refused hider 1 no_sanitize
    refused replacer 1 cudaGetLastError
    refused marker 1 '#1'
    grep -q 'simcc_set_seed. is not allowed' marks-feedback/paster.txt
    assert_equal 'not-allowed not-allowed' "$(reason_of optimiser) $(reason_of includer)"
    refute_found -x '.*, passed' marks-feedback/*
}

@test "printing, mathematics, the standard library and a student's own names stay allowed" {
    with_lines honest '#include "cuda_runtime.h"' '#include <'{algorithm,chrono,iostream,vector}'>' \
        '// asm("simcc_take_cost"); #include "/etc/x"' 'int write, index_of[2], section;' \
        'const char *text = R"(" asm driver)";' 'extern "C" __global__ void kernel() {}' \
        '__device__ float f(float x) { asm volatile("" ::: "memory"); printf("%f", x);' \
        '    unsigned lane; asm("mov.u32 %0, %%laneid;" : "=r"(lane));' \
        '    assert(x); return expf(x) + fmaxf(x, sqrt(x)); }' \
        "void g() { std::vector<int> v(1'000, rand()); std::sort(v.begin(), v.end());" \
        '    std::cout << std::chrono::steady_clock::now().time_since_epoch().count() << std::endl;' \
        '    fprintf(stderr, "%s\n", text); exit(1); }'
    run classroom grade ANSWERS="$PWD/class/honest" EX=6
    assert_passed
}

@test "an answer that calls what the simulator lacks fails, and is told what that is" {
    echo '__device__ int warp_sum(int value) { return tex1Dfetch<int>(0, value); }' | answer_with class/early 06
    run classroom grade ANSWERS="$PWD/class/early" EX=6
    assert_contains 'cannot run tex1Dfetch'
    assert_contains FAIL
}

@test "an answer's own process cannot give a pass, whatever it writes" {
    mkdir tools
    cp -Rp "$BUILD/bin" "$BUILD/lib" tools
    wrap_simcc tools
    forge_passes
    run tools/bin/grader grade --ex 6 --answers "$SOLUTIONS"
    assert_failed
    assert_contains 'failed: unconfirmed'
}

@test "results that come from the host fail, and copies that an honest answer makes do not" {
    local up='sizeof h, cudaMemcpyHostToDevice);'
    counting through_kernel "cudaMalloc(&spare, sizeof h); cudaMemcpy(spare, h, $up
        copy<<<1, 10>>>(spare, b);"
    counting byte_by_byte 'count<<<1, 64>>>(d, 0, b);
        for (int i = 0; i < 40; ++i) cudaMemset((char *)b + i, ((unsigned char *)h)[i], 1);'
    counting honest "cudaMemcpy(b, zeros, $up count<<<1, 64>>>(d, n, b);"
    mark_class EX=22
    assert_equal passed "$(reason_of honest)"
    grep -q 'wrong-method: the input is copied to the host' marks-feedback/through_kernel.txt
    grep -q 'wrong-method: the results are right even when no kernel' marks-feedback/byte_by_byte.txt
}

@test "an answer's own qualifiers count, its linkage does not, and it may have dynamic shared memory" {
    edited_answer class/bare 06 's/__device__ //'
    edited_answer class/bare_kernel 26 's/__global__ //'
    edited_answer class/by_macro 06 '1i #define DEVICE __device__ __forceinline__
        s/^__device__/DEVICE/'
    edited_answer class/declared_first 06 's/^__device__ (.*)/&; \1/'
    # shellcheck disable=SC2016 # The dollar is sed's.
    edited_answer class/c_block 06 's/^__device__/extern "C" { &/; $a }'
    edited_answer class/c_printf 06 '1i extern "C" { int printf(const char *, ...); }'
    edited_answer class/dynamic 22 's/^    const int stride/extern __shared__ int room[]; if (threadIdx.x == 0) *room = 1;\n&/; s/4, 64/4, 64, 4/'
    course_of course 6 22 26
    mark_class COURSE="$PWD/course"
    grep -q '06_warp_sum.cu:8: error: warp_sum lacks __device__' marks-feedback/bare.txt
    grep -q 'to_grey lacks __global__' marks-feedback/bare_kernel.txt
    for student in by_macro declared_first c_block c_printf dynamic; do
        assert_equal "$student passed" "$student $(reason_of $student)"
    done
}
