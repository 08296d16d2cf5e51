#!/usr/bin/env bats
# simcc's options mean what nvcc's mean.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN
    echo 'int main(void) { return 0; }' >empty.c
    echo 'A|B' >macros.c
}

# expands_to TEXT OPTION...: with those options, A|B is that text, for nvcc too if it is here.
expands_to() {
    local compiler
    for compiler in "$SIMCC" ${NVCC:+"$NVCC"}; do
        assert_equal "$1" "$("$compiler" -E "${@:2}" macros.c | tail -n 1)" ||
            fail "from: $compiler ${*:2}" || return
    done
}

# nvcc_options: prints each option in `nvcc --help` as LONG, SHORT, and the values to try.
nvcc_options() {
    "$NVCC" --help | awk '
        function finish() { if (long) print long, short, allowed ? allowed : sample }
        /^--[A-Za-z]/ {
            finish(); long = $1; short = $NF; gsub(/[()]/, "", short); allowed = ""; listing = 0
            sample = NF > 2 || long ~ /^--(dependency-output|qpp-config)$/ ? "1" : ""
            if ($2 ~ /true/) sample = "true false"
            if (long == "--generate-code") sample = "arch=compute_80,code=sm_80"
        }
        sub(/.*Allowed values for this option:/, "") { listing = 1 }
        listing { listing = /,$/; gsub(/[\047,.]/, " "); allowed = allowed $0 }
        END { finish() }'
}

@test "every option and value in nvcc --help is taken, or refused by name" {
    require_nvcc
    local long short values name value count=0
    touch 1
    while read -r long short values; do
        count=$((count + 1))
        for name in "$long" "$short"; do
            for value in ${values:-no-value}; do
                [ -n "$values" ] || value=
                # A value that is missed or made up changes which file is found wanting.
                output=$("$SIMCC" "$name" ${value:+"$value"} absent.cu 2>&1) && continue
                [[ $output == *"absent.cu: No such file"* || $output == *"${name#-} is refused: "?* ||
                    $output == *'-code needs -arch'* ]] || fail "$name $value: $output"
            done
        done
    done < <(nvcc_options)
    [ "$count" -gt 100 ]
}

@test "the manual lists the options as --help does" {
    "$SIMCC" --help >help.txt
    awk -f "$ROOT/common/sim/simcc/manual.awk" help.txt "$ROOT/common/sim/simcc/simcc.1" >manual
    grep -q '^\\-odir DIR' manual
    diff <(sed -n '/^Options/,/^$/s/^  //p' help.txt) \
        <(sed -n '/^Options/,/^\.EE/{/^Options/d; /^\./d; s/\\-/-/g; p}' manual)
}

@test "commas, quotes and backslashes split a list as they do for nvcc" {
    expands_to '1|2' -DA=1,B=2
    expands_to '1|1' --define-macro 'A, B,'
    expands_to '1,2|B' '-D=A=1\,2'
    expands_to "\"a, b\"|'c'" -D "A=\"a, b\",B='c'"
    expands_to 'A|B' -DA,B -UA,B
    expands_to '1|2' -Xcompiler -DA=1,-DB=2
    expands_to '1|2' --compiler-options='-DA=1 -DB=2'
    expands_to '1,2|3 4' -Xcompiler ',"-DA=1,2","-DB=3 4"'
    mkdir one 'two, too'
    echo '#define A 1' >one/a.h
    echo '#define B 2' >'two, too/b.h'
    expands_to '1|2' '-Ione,"two, too"' -include a.h,b.h
    run "$SIMCC" '-DA="open' macros.c
    assert_refused 1 'quotation mark is not closed'
}

@test "options also come from files, and from nvcc's variables" {
    printf -- '-DA="1 + 1"\n' >first.txt
    printf -- '-optf first.txt\n-DB=(2)\n' >second.txt
    expands_to '1 + 1|(2)' --options-file second.txt
    printf '\xef\xbb\xbf-DB=3\r\n' >saved.txt
    assert_equal '1 + 1|3' "$("$SIMCC" -E -optf=first.txt,saved.txt macros.c | tail -n 1)"
    NVCC_PREPEND_FLAGS='-DA=1 -DB="b"' expands_to '1|"b"'
    NVCC_PREPEND_FLAGS='-o before.o' "$SIMCC" -c empty.c -o given.o
    NVCC_APPEND_FLAGS='-o after.o' "$SIMCC" -c empty.c -o unused.o
    assert_equal 'after.o given.o' "$(echo *.o)"
    SIMCC_CXX='' NVCC_CCBIN=no-such-compiler run "$SIMCC" empty.c
    assert_refused 1 'cannot run no-such-compiler'
    echo '-optf loop.txt' >loop.txt
    run "$SIMCC" -optf loop.txt empty.c
    assert_refused 1 loop.txt 'without end'
}

# cuda_macros COMPILER OPTION...: prints the macros that describe the build of a .cu file.
cuda_macros() {
    "$@" -E -Xcompiler -dM empty.cu | grep -E \
        '^#define (__CUDACC_(_|VER_M|RDC|EWP|DEBUG|EXTENDED|RELAXED)|__NVCC_|__CUDA_(API_VER|ARCH_[_LFS])|CUDA_API_PER|__STRICT_ANSI)[A-Z0-9_]* ' |
        sort
}

@test "the macros that describe the build are nvcc's" {
    require_nvcc
    local options
    touch empty.cu
    for options in -arch=sm_75 '-arch=compute_86 -code=sm_89 -rdc=true -G -std=c++17' \
        '-gencode arch=compute_90a,code=sm_90a -G -dopt on -ewp --extended-lambda' \
        '-gencode arch=compute_100f,code=sm_100f' '-arch=sm_120 -lto' \
        '-gencode arch=compute_80,code=[sm_80,compute_80] --expt-relaxed-constexpr --default-stream per-thread'; do
        # shellcheck disable=SC2086 # These are several words.
        diff <(cuda_macros "$NVCC" $options) <(cuda_macros "$SIMCC" $options)
    done
}

@test "of several GPUs, __CUDA_ARCH__ is the one that an H100 would run" {
    local expected options
    echo '__CUDA_ARCH__/__CUDA_ARCH_LIST__' >arch.cu
    while read -r expected options; do
        # shellcheck disable=SC2086 # These are several words.
        assert_equal "$expected" "$("$SIMCC" -E $options arch.cu | tail -n 1)"
    done <<'END'
900/900
900/900 -arch=native
900/750,800,900,1000,1100,1200 -arch=all-major
800/800 -arch=sm_75 -arch=sm_80
860/750,860,1200 -gencode=arch=compute_120,code=sm_120 -arch=sm_86 -gencode code=sm_75,arch=compute_75
1000/1000,1200 -arch=sm_120 -gencode arch=compute_100,code="sm_100,compute_100"
END
    echo '__NVCC__ __CUDA_ARCH_LIST__ __CUDA_ARCH__ __CUDACC__' >host.cpp
    assert_equal '1 800 __CUDA_ARCH__ __CUDACC__' "$("$SIMCC" -E -arch=sm_80 host.cpp | tail -n 1)"
    assert_equal sm_75 "$("$SIMCC" --list-gpu-code | head -n 1)"
}

@test "a wrong value, and an option that cannot work here, are refused with the cause" {
    local options cause
    while IFS=: read -r options cause; do
        # shellcheck disable=SC2086 # These are several words.
        run "$SIMCC" $options empty.c
        assert_refused 1 "$cause"
    done <<'END'
-arch=banana:unsupported GPU architecture 'banana'
-arch=sm_91:'sm_91'
-arch=compute_80 -code=sm_80,banana:'banana'
-gencode arch=compute_80,code=banana:'banana'
-gencode arch=compute_80:-gencode takes arch=
-code=sm_80:-code needs -arch
-arch=sm_80 -code=sm_80:must be compute_80
-arch=compute_80 -code=sm_75:sm_75 cannot be made from compute_80
-rdc=yes:takes true|false, not 'yes'
-tmany:-t takes a number, not 'many'
-m 32:takes 64
-Werror everything:all-warnings
--compile=true:--compile takes no value
--dryrun:--dryrun is refused
-e kernel:cannot leave kernels out
END
    cp empty.c empty.cu
    run "$SIMCC" -std=c++03 empty.cu
    assert_refused 1 'need C++11'
}

@test "a GPU that CUDA 13 has removed gets a warning" {
    run "$SIMCC" -c -arch=sm_70 empty.c
    assert_refused 0 'warning: CUDA 13 has removed sm_70'
    run "$SIMCC" -c -arch=sm_70 -Werror all-warnings empty.c
    assert_refused 1 'error: CUDA 13 has removed sm_70'
    assert_equal '' "$("$SIMCC" -c -arch=sm_70 -Wno-deprecated-gpu-targets empty.c 2>&1)"
}

@test "-odir, -lib, -arbin, -l and -run-args" {
    mkdir out
    printf '%s\n' '#include <stdio.h>' \
        'int main(int n, char **words) { printf("%d %s", n, words[2]); }' >show.c
    "$SIMCC" -odir out -MD -c show.c
    [[ $(head -n 1 out/show.d) == 'out/show.o: show.c'* ]]
    assert_equal 'out/empty.o: empty.c' "$("$SIMCC" -MM -odir out empty.c)"
    assert_equal 'out/named: empty.c' "$("$SIMCC" -MM -MT named -odir out empty.c)"
    run "$SIMCC" -lib --output-directory=out -Xarchive -v out/show.o
    assert_contains 'a - out/show.o'
    mv out/a.a out/libshow.a
    echo 'int unused;' >other.c
    assert_equal '3 b,c' "$("$SIMCC" other.c -odir out -Lnone,out -lm,show -t4 -lto -run -run-args 'a,b\,c')"
    [ -x out/a.out ]
    run "$SIMCC" -lib -arbin no-such-ar out/show.o
    assert_refused 1 'cannot run no-such-ar'
}

@test "-lib adds to a library, and libraries link in any order" {
    mkdir one two
    echo 'int second(void); int first(void) { return second() + 10; }' >one/part.c
    echo 'int second(void) { return 1; }' >two/part.c
    echo 'int third(void) { return 20; }' >third.c
    echo 'int first(void), third(void); int main(void) { return first() + third(); }' >main.c
    "$SIMCC" -lib one/part.c two/part.c -o libparts.a
    "$SIMCC" -lib third.c -o libparts.a
    sed -i 's/return 1;/return 2;/' two/part.c
    "$SIMCC" -lib two/part.c -o libparts.a
    run "$SIMCC" libparts.a main.c -run
    assert_status 32
}

@test "-run also runs a built program, and preprocessed files are compiled" {
    echo 'int main(int count, char **words) { return count; }' >count.c
    "$SIMCC" -E count.c -o count.i
    "$SIMCC" -E -x c++ count.c -o count.ii
    "$SIMCC" count.i -o count
    "$SIMCC" count.ii
    run "$SIMCC" -run count -run-args a,b
    assert_status 3
    run "$SIMCC" -run ./a.out
    assert_status 1
    assert_equal '' "$output"
    chmod +x empty.c
    "$SIMCC" -run empty.c
}

@test "-O and -std also work through -Xcompiler" {
    expands_to '__OPTIMIZE__|B' -DA=__OPTIMIZE__
    expands_to '1|B' -DA=__OPTIMIZE__ -Xcompiler -O2
    expands_to '1|B' -DA=__OPTIMIZE__ -O0 -Xcompiler -O2
    expands_to '1|B' -DA=__OPTIMIZE__ -O2 -Xcompiler -O0
    expands_to '202002L|B' -x c++ -DA=__cplusplus -Xcompiler -std=c++20
}

@test "with a default stream per thread, stream 0 does not wait for the others" {
    printf '%s\n' '__global__ void set(int *p, int value) { *p = value; }' \
        'int main() { int *p; cudaStream_t other; cudaMalloc(&p, 4); cudaStreamCreate(&other);' \
        '    set<<<1, 1, 0, other>>>(p, 1);' \
        '    set<<<1, 1>>>(p, 2);' \
        '    return cudaDeviceSynchronize(); }' >streams.cu
    "$SIMCC" streams.cu -run
    "$SIMCC" -c --default-stream per-thread streams.cu
    run "$SIMCC" streams.o -run
    assert_refused 1 'in another stream'
}

@test "-ftz=true flushes a kernel's denormal floats, and wins over --use_fast_math" {
    printf '%s\n' '__global__ void shrink(float x) { printf("%g", x * 0.01f); }' \
        'int main() { shrink<<<1, 1>>>(1e-37f); return cudaDeviceSynchronize(); }' >tiny.cu
    assert_equal 0 "$("$SIMCC" -ftz=true tiny.cu -run)"
    assert_equal 1e-39 "$("$SIMCC" tiny.cu -run)"
    assert_equal 1e-39 "$("$SIMCC" -ftz=false --use_fast_math tiny.cu -run)"
}

@test "-ftemplate-depth, -noeh and -forward-unknown-opts reach the compiler" {
    printf '%s\n' 'template <int N> struct deep : deep<N - 1> {};' 'template <> struct deep<0> {};' \
        'deep<1100> thing;' >deep.cu
    run "$SIMCC" -c -ftemplate-depth 900 deep.cu
    assert_refused 1 deep.cu:1: 'of 900'
    "$SIMCC" -c --ftemplate-depth=1200 deep.cu
    echo 'void leave() { throw 1; }' >throws.cu
    run "$SIMCC" -c -noeh throws.cu
    assert_refused 1 throws.cu:1: exception
    echo '__STDC_HOSTED__ __linux__' >forwarded.c
    assert_equal '1 __linux__' "$("$SIMCC" -E -undef forwarded.c -forward-unknown-opts | tail -n 1)"
}

@test "-pg makes a program that writes gprof's file" {
    printf '%s\n' '__global__ void k() { __syncthreads(); }' 'int main() { k<<<2, 64>>>(); }' >timed.cu
    run "$SIMCC" -pg timed.cu -run
    assert_status 0
    assert_equal '' "$output"
    [ -s gmon.out ]
}

@test "each kind of -Werror fails the build for its own warnings alone" {
    printf '%s\n' 'int on_host() { return 1; }' \
        '__host__ __device__ int both() { return on_host(); }' \
        '__global__ void loose(int *p) { *p = both(); }' \
        '__global__ void __launch_bounds__(32) bound() {}' \
        'struct pair { int a, b; pair() : b(0), a(0) {} };' \
        'int main() { bound<<<dim3(1, 1), 1, 0, 0>>>();' \
        '    loose<<<dim3(1, 1), dim3(1, 1)>>>(0);' \
        '    cudaThreadSynchronize(); }' >warns.cu
    local kind line
    for kind in cross-execution-space-call:2 missing-launch-bounds:3 reorder:5 \
        default-stream-launch:7 deprecated-declarations:8; do
        run "$SIMCC" -c -Werror "${kind%:*}" warns.cu
        assert_status 1
        line=$(sed -n 's/^warns.cu:\([0-9]*\):.* error: .*/\1/p' <<<"$output" | sort -u)
        assert_equal "${kind#*:}" "$line"
    done
    run "$SIMCC" -c -Wreorder -Wdefault-stream-launch --Wmissing-launch-bounds warns.cu
    assert_refused 0 'warns.cu:3: warning' 'warns.cu:7: warning' Wreorder
    run "$SIMCC" -c --Werror=all-warnings -Wno-deprecated-declarations warns.cu
    assert_refused 1 'warns.cu:2: error: nvcc would warn'
    run "$SIMCC" -c -w -Werror all-warnings,reorder warns.cu
    assert_status 0
    assert_equal '' "$output"
}

@test "each name that CUDA 13 has removed gets a warning on its line, and still works" {
    local source=$ROOT/tests/simcc/removed.cu line advice
    run "$SIMCC" "$source"
    assert_status 0
    assert_contains 'removed this header; use <nvtx3/nvToolsExt.h>'
    assert_equal "$(grep -n '; *// ' "$source" | cut -d: -f1)" \
        "$(sed -n 's/.*removed\.cu:\([0-9]*\):.* warning: .*/\1/p' <<<"$output" | sort -nu)"
    while IFS=: read -r line advice; do
        grep -q "removed.cu:$line:.*CUDA 13 has removed it; use .*${advice#*// }" <<<"$output"
    done < <(grep -n '; *// ' "$source")
    assert_equal ok "$(./a.out)"
}

@test "nvcc 13 refuses the same lines" {
    require_nvcc
    "$NVCC" --version | grep -q 'release 13\.' || skip 'needs CUDA 13'
    sed 's/^#include <nvToolsExt.h>//' "$ROOT/tests/simcc/removed.cu" >removed.cu
    run "$NVCC" -c removed.cu
    assert_equal "$(grep -n '; *// ' removed.cu | cut -d: -f1)" \
        "$(sed -n 's/^removed\.cu(\([0-9]*\)): error.*/\1/p' <<<"$output" | sort -nu)"
}

@test "a folder named after a library does not change the standard of the program in it" {
    local folder
    for folder in thrust cub; do
        mkdir $folder
        echo 'static_assert(__cplusplus == 201402, "not C++14");' >$folder/old.cu
        "$SIMCC" -std=c++14 -c "$PWD/$folder/old.cu"
    done
}
