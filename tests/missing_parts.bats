#!/usr/bin/env bats
# What the simulator lacks is refused by name, and only when it is called.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

@test "a program builds and runs, and stops on the line of a call that it does make" {
    local source=$ROOT/tests/simcc/missing_parts.cu cases=0
    run -0 env SIMCC_OPTIMISE=1 "$SIMCC" -arch=sm_90a "$source" -lcudnn -lcufft -lcusparse -lcublas -lcuda
    assert_contains 'warning: the simulator cannot run '
    assert_equal ok "$(./a.out)"
    while IFS=: read -r line number text; do
        for check in all none; do
            SIMCC_CHECK=$check run ./a.out "$number"
            assert_refused 3 "missing_parts.cu:$line: error: the simulator cannot run" "${text# }"
        done
        cases=$((cases + 1))
    done < <(grep -noP '// \K\d+: .*' "$source")
    assert_equal 11 $cases
}

@test "there is no warning about what main cannot reach" {
    printf '%s\n' '#include <cufft.h>' 'void unused(cufftHandle plan) { cufftExecR2C(plan, 0, 0); }' \
        '__global__ void k() { asm("pmevent 1;"); }' 'int main() {}' >quiet.cu
    run -0 "$SIMCC" quiet.cu
    assert_equal '' "$output"
}

@test "C and C++ files follow the same rule" {
    for file in host.c host.cpp; do
        printf '%s\n' '#include <cudnn.h>' 'int main(int argc, char **argv) {' \
            'cudnnHandle_t h; if (cudnnCreate(&h) != CUDNN_STATUS_SUCCESS) return 1;' \
            'return argc > 1 ? cudnnScaleTensor(h, 0, argv, 0) : 0; }' >$file
        "$SIMCC" $file -lcudnn
        ./a.out
        run ./a.out call
        assert_refused 3 "$file:4: error: the simulator cannot run cudnnScaleTensor"
    done
}

@test "a slip in a name that the simulator has, or a missing include, is still an error" {
    for slip in 'cudaMemcopy(0, 0, 0)' 'cudnnCreate(0)' '(void)CUBLAS_OP_X' 'cuAdd(1)'; do
        printf '%s\n' '#include <cublas_v2.h>' '#include <cuda.h>' "int main() { $slip; }" >slip.cu
        run "$SIMCC" slip.cu
        assert_refused 1 slip.cu:3: declared
    done
}

@test "unknown PTX that only another file reaches is refused when it runs" {
    printf '%s\n' '__device__ void event() { asm("pmevent 1;"); }' >event.cu
    printf '%s\n' '__device__ void event();' '__global__ void k() { event(); }' \
        'int main() { k<<<1, 1>>>(); }' >main.cu
    "$SIMCC" -rdc=true event.cu main.cu
    run ./a.out
    assert_refused 3 "event.cu:1: error: the simulator cannot run 'pmevent'"
}
