#!/usr/bin/env bats
# simcc's command line and messages.

load helpers

PROJECT=$ROOT/tests/simcc/project

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf '%s\n' '__global__ void hello() { printf("hello\n"); }' \
        'int main() { hello<<<1, 1>>>(); return cudaDeviceSynchronize(); }' >hello.cu
}

# compile LINE...: compiles a file bad.cu of those lines.
compile() {
    printf '%s\n' "$@" >bad.cu
    run "$SIMCC" -c bad.cu
}

# assert_one_message LINE TEXT: simcc failed with one line, about that line of bad.cu.
assert_one_message() {
    assert_refused 1 "bad.cu:$1:" "$2"
    assert_equal 1 "${#lines[@]}"
    [ ! -e bad.o ]
}

@test "with no options it writes a.out, says nothing and leaves no temporary file" {
    mkdir scratch
    TMPDIR=$PWD/scratch run "$SIMCC" hello.cu
    assert_status 0
    assert_equal '' "$output"
    assert_equal hello "$(./a.out)"
    rmdir scratch
}

@test "-run runs the program, and leaves no temporary file either" {
    mkdir scratch
    TMPDIR=$PWD/scratch run "$SIMCC" -o greet hello.cu -run
    assert_equal hello "$output"
    rmdir scratch
}

@test "-ccbin takes a C compiler, or the folder that holds g++" {
    command -v g++ >/dev/null || skip 'needs g++'
    assert_equal hello "$("$SIMCC" -ccbin gcc hello.cu -run)"
    assert_equal hello "$("$SIMCC" -ccbin "$(dirname "$(command -v g++)")" hello.cu -run)"
}

@test "it takes nvcc's everyday options in their short, long and = forms" {
    mkdir one two
    echo '#define ONE 1' >one/one.h
    echo '#define TWO 2' >two/two.h
    printf '%s\n' '#include <one.h>' '#include <two.h>' '#ifndef GONE' \
        'int main() { printf("%d %s %ld\n", ONE + TWO + A + B + C, TEXT, __cplusplus); }' \
        '#endif' >flags.cu
    run "$SIMCC" -Ione --include-path=two -DA=10 -D B=100 --define-macro C=1000 -DGONE -U GONE \
        '-DTEXT="a, b"' -std=c++14 -arch=sm_75 --gpu-architecture sm_80 -m64 -O3 -g -G -lineinfo \
        -gencode arch=compute_90,code=sm_90 -rdc=true --use_fast_math -Xptxas -v -maxrregcount=32 \
        -Wno-deprecated-gpu-targets -Werror all-warnings -Xcompiler -Wall,-Wextra -Xcompiler=-fPIC \
        -L/usr/local/cuda/lib64 -lcudart -lm -Xlinker --as-needed --output-file flags flags.cu
    assert_equal '' "$output"
    assert_equal '1113 a, b 201402' "$(./flags)"
}

@test "-Xcompiler reaches the compiler, and the simulator's headers add no warnings" {
    printf '%s\n' '#include <cooperative_groups/reduce.h>' '__global__ void k(int unused) {}' >warn.cu
    run "$SIMCC" -c -Xcompiler -Wall,-Wextra,-Wshadow,-Wpedantic,-Werror warn.cu
    assert_refused 1 'warn.cu:2:' unused
    assert_equal 1 "$(grep -c 'error:' <<<"$output")"
}

@test "the simulator's headers suit every standard from C++11 on" {
    local standard
    printf '%s\n' '#include <cooperative_groups/reduce.h>' 'using namespace cooperative_groups;' \
        '__global__ void k() { __shared__ int s[4]; s[threadIdx.x] = 2;' \
        'printf("%d", reduce(tiled_partition<4>(this_thread_block()), s[threadIdx.x], plus<int>())); }' \
        'int main() { k<<<1, 4>>>(); }' >standard.cu
    for standard in c++11 c++20; do
        "$SIMCC" -std="$standard" -Werror standard.cu
        assert_equal 8888 "$(./a.out)"
    done
}

@test "a user's -O does not hide a race" {
    printf '%s\n' '__global__ void k() { __shared__ int x; x = threadIdx.x; }' \
        'int main() { k<<<1, 64>>>(); }' >race.cu
    "$SIMCC" -O3 -Xcompiler -O3,-flto,-D_FORTIFY_SOURCE=2,-fstack-protector-strong race.cu
    run ./a.out
    assert_refused 1 'race.cu:1: error: race'
}

@test "CUDA, C++ and C files build together, or apart and then link" {
    "$SIMCC" -DSCALE=2 "$PROJECT"/*.c* -o together
    assert_equal 106 "$(./together)"
    "$SIMCC" -dc -DSCALE=3 "$PROJECT"/*.c*
    ar rcs libdevice.a device.o
    "$SIMCC" -dlink kernel.o device.o -o link.o
    "$SIMCC" link.o main.o kernel.o memory.o -L. -ldevice -o apart
    assert_equal 136 "$(./apart)"
}

@test "dependency files name the object and the user's headers" {
    mkdir out
    "$SIMCC" -MMD -MP -c "$PROJECT/device.cu" -o out/device.o
    run cat out/device.d
    assert_contains 'out/device.o:'
    assert_contains 'project.h:'
    "$SIMCC" -MMD -MF other.d -MT target -c "$PROJECT/device.cu"
    run cat other.d
    assert_contains 'target:'
}

@test "a file with a BOM, CRLF and an awkward name is reported by that name and line" {
    local name="Zoë's \$(touch hit); \"a\" b.cu"
    printf '\xef\xbb\xbf// é\r\n__global__ void k() {\r\n__shared__ int x[2];\r\nx[threadIdx.x] = \\\r\n1; }\r\n' >"$name"
    printf 'int main() { k<<<1, 3>>>(); }\r\n' >>"$name"
    "$SIMCC" "$name" -o 'my program'
    run './my program'
    assert_refused 1 "$name:4: error: out-of-bounds"
    [ ! -e hit ]
}

@test "it works through a link, from a folder with spaces in its name" {
    mkdir -p 'my tools/bin' 'my tools/lib/warpwise'
    cp "$SIMCC" 'my tools/bin'
    cp -r "$BUILD/lib/warpwise/sim" 'my tools/lib/warpwise'
    ln -s 'my tools/bin/simcc' nvcc
    ./nvcc hello.cu
    assert_equal hello "$(./a.out)"
}

@test "a compile error points at the user's own line and column" {
    compile '__global__ void k(int *p) {' '    __shared__ int s[4]; p[0] = missing;' '}' \
        'int main() { k<<<1,' '    1>>>(nullptr); absent(); }'
    assert_refused 1 'bad.cu:2:' 'bad.cu:5:20: error'
}

@test "a missing brace gets the compiler's own message" {
    compile '__global__ void k(int *p) {' '    if (p) {' '}' 'int main() { k<<<1, 1>>>(0); }'
    assert_refused 1 'bad.cu:4:' "expected"
    refute_contains simcc_
}

@test "mistakes in CUDA's own syntax are explained" {
    compile '__global__ void k() {}' 'int main() { k<<<1, 1>>(); }'
    assert_one_message 2 'kernel<<<blocks, threads>>>(arguments)'
    compile '__global__ void k() {' '__shared__ int x = 0; }'
    assert_one_message 2 'cannot have an initial value'
    compile '__global__ void k(int n) {' '__shared__ int x[n]; }'
    assert_refused 1 'bad.cu:2:' 'needs a constant size'
    compile '__global__ k() {}'
    assert_one_message 1 '__global__ void name'
}

@test "a kernel that only the host's side launches is named, and does not run" {
    printf '%s\n' 'template <int N> __global__ void k() {}' 'int main() {' '#ifndef __CUDA_ARCH__' \
        'k<1><<<1, 1>>>();' '#endif' 'printf("%s\n", cudaGetErrorName(cudaGetLastError())); }' \
        >"$BATS_TEST_TMPDIR/one_side.cu"
    "$SIMCC" "$BATS_TEST_TMPDIR/one_side.cu" -o "$BATS_TEST_TMPDIR/one_side"
    run "$BATS_TEST_TMPDIR/one_side"
    assert_refused 1 'one_side.cu:4: error: bad-launch: k does not run' InvalidDeviceFunction
}

@test "what the simulator cannot build gets one message" {
    compile '__global__ void child() {}' '__global__ void parent() { child<<<1, 1>>>(); }'
    assert_one_message 2 'build with -rdc=true'
    compile '' '#include <cutlass/cutlass.h>'
    assert_one_message 2 "libraries, such as <cutlass/cutlass.h>"
    run "$SIMCC" -ptx hello.cu
    assert_refused 1 'only nvcc can make'
}

@test "the headers that courses include build, and so do libraries that are never called" {
    run "$SIMCC" -std=c++11 -Wall -Wextra "$ROOT/tests/simcc/headers.cu" -lcublas -lcurand -lnvToolsExt
    assert_equal '' "$output"
    assert_equal ok "$(./a.out)"
}

@test "a bad command line names its cause, and no input is overwritten" {
    run "$SIMCC"
    assert_refused 1 'no input files'
    run "$SIMCC" absent.cu
    assert_refused 1 'absent.cu: No such file'
    run "$SIMCC" --frobnicate hello.cu
    assert_refused 1 "unknown option '--frobnicate'"
    run "$SIMCC" hello.cu -o
    assert_refused 1 '-o needs a value'
    run "$SIMCC" hello.cu -o -O2
    assert_refused 1 '-o needs a value'
    run "$SIMCC" -ccbin no-such-compiler hello.cu
    assert_refused 1 'cannot run no-such-compiler'
    run "$SIMCC" "$PWD"
    assert_refused 1 'Is a directory'
    run "$SIMCC" hello.cu -o ./hello.cu
    assert_refused 1 'would overwrite'
    grep -q __global__ hello.cu
}

@test "--help and --version" {
    run "$SIMCC" --help
    assert_refused 0 'Usage: simcc' SIMCC_SEED
    run "$SIMCC" --version
    [[ $output =~ ^simcc\ .*[0-9]+\.[0-9]+ ]]
}

@test "the code, --help, the manual and the book have the same variables" {
    local read_by_code
    read_by_code=$(grep -rhoE '(getenv|variable[a-z_]*)\("SIMCC_[A-Z_]+' "$ROOT/common/sim" |
        cut -d '"' -f 2 | sort -u)
    "$SIMCC" --help >help.txt
    assert_equal "$read_by_code" "$(grep -oE '^  SIMCC_[A-Z_]+' help.txt | tr -d ' ' | sort)"
    awk -f "$ROOT/common/sim/simcc/manual.awk" help.txt "$ROOT/common/sim/simcc/simcc.1" >manual
    assert_equal "$read_by_code" "$(grep -A1 '^\.TP' manual | grep -oE 'SIMCC_[A-Z_]+' | sort)"
    cp "$ROOT/docs/pages/simulator.md" page.md
    "$ROOT/docs/tools/list-variables" "$SIMCC" page.md
    diff "$ROOT/docs/pages/simulator.md" page.md ||
        fail 'Run: docs/tools/list-variables build/bin/simcc docs/pages/simulator.md'
    assert_equal "$read_by_code" "$(grep -oE '^\| `SIMCC_[A-Z_]+' page.md | cut -c 4- | sort)"
}
