#!/usr/bin/env bats
# `simcc -shared` makes libraries that Python loads.
# shellcheck disable=SC2154,SC2034 # `run` sets stderr, and one variable is read by its name.

load helpers

EXAMPLE=$ROOT/docs/examples/python
FAULTS=$ROOT/tests/python/faults.cu

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    SIMCC_OPTIMISE=1 "$SIMCC" -shared "$FAULTS" -o one.so
    cp one.so other.so
}

setup() {
    require_python
    cd "$BATS_FILE_TMPDIR" || return
}

# with_libraries STATEMENTS: runs Python, with `one` and `other` loaded.
with_libraries() {
    run --separate-stderr "$PYTHON" -c "import ctypes, os
one, other = ctypes.CDLL('./one.so'), ctypes.CDLL('./other.so')
$1"
}

@test "the example agrees with NumPy, and fails once its barrier is gone" {
    "$SIMCC" -shared -Xcompiler -fPIC "$EXAMPLE/row_sums.cu" -o sums.so
    run -0 "$PYTHON" "$EXAMPLE/check.py" ./sums.so
    assert_contains 'agree with'
    sed /__syncthreads/d "$EXAMPLE/row_sums.cu" >broken.cu
    "$SIMCC" -shared broken.cu -o broken.so
    run -1 "$PYTHON" "$EXAMPLE/check.py" ./broken.so
    assert_contains 'broken.cu:17: error: race: '
}

# bats test_tags=gpu
@test "the example agrees with NumPy on a GPU" {
    require_gpu
    "$NVCC" "${NVCC_FLAGS[@]}" -shared -Xcompiler -fPIC "$EXAMPLE/row_sums.cu" -o on_gpu.so
    run -0 "$PYTHON" "$EXAMPLE/check.py" ./on_gpu.so
    assert_contains 'It ran on the GPU'
}

@test "two libraries keep their own variables and their own count of errors" {
    with_libraries 'print(one.right(), one.right(), other.race(), one.simcc_error_count(), other.simcc_error_count() > 0)'
    assert_equal '0: 1 2 1 0 True' "$status: $output"
}

@test "a finding names its line, and the interpreter goes on" {
    for fault in race crash deadlock out_of_bounds host_pointer; do
        [ $fault != crash ] && [ $fault != host_pointer ] || [ "$(uname -m)" = x86_64 ] || continue
        with_libraries "one.right(), other.right(), os.chdir('/')
for library in one, other, one:
    library.$fault(), library.reset()
print(one.simcc_error_count() > 0, other.simcc_error_count() > 0, one.right())"
        assert_equal "$fault 0: True True 1" "$fault $status: $output"
        output=$stderr assert_contains "faults.cu:$(grep -n "// $fault" "$FAULTS" | cut -d: -f1): error: ${fault//_/-}: "
    done
}

@test "a library's costs and estimate are those of a program" {
    echo 'extern "C" int right(); int main() { right(); }' >main.cpp
    "$SIMCC" "$FAULTS" main.cpp -o program
    SIMCC_COST=1 with_libraries 'one.right()'
    local library=$stderr
    run -0 env SIMCC_COST=1 ./program
    # The compiler orders a few sums differently, so only the first two digits of a time agree.
    for side in output library; do
        awk '$1 == "Estimated" { printf "%.1f\n", $5; exit } 1' <<<"${!side}" >$side
    done
    diff output library
    assert_equal 2.1 "$(tail -n 1 library)"
}

@test "unchecked blocks run in a library, called from any thread" {
    SIMCC_CHECK=none with_libraries 'import concurrent.futures as futures
with futures.ThreadPoolExecutor(2) as pool:
    print(*pool.map(lambda library: [library.race() for _ in range(9)][-1], [one, other]), one.simcc_error_count())'
    assert_equal '0: 9 9 0' "$status: $output"
}

@test "each library writes its findings to a file of its own" {
    SIMCC_REPORT=report with_libraries 'one.right(), other.race()'
    assert_equal '[] ["race"]' "$(jq -c '[.findings[].kind]' report.one.so report.other.so | paste -sd ' ')"
}

@test "a program may call such a library, unless it has a GPU of its own" {
    echo 'extern "C" int right(); int main() { return right() + 1; }' >plain.cpp
    "$SIMCC" plain.cpp -L. -l:one.so -o plain
    LD_LIBRARY_PATH=. run -2 ./plain
    echo 'extern "C" int right(); int main() { cudaFree(0); return right(); }' >mixed.cu
    "$SIMCC" mixed.cu -L. -l:one.so -o mixed
    LD_LIBRARY_PATH=. run -3 ./mixed
    assert_contains 'build the library with -lib'
}
