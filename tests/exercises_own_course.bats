#!/usr/bin/env bats
# An instructor's own course, in a folder of its own.
# shellcheck disable=SC2016 # The backticks are Markdown's.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    "$GRADER" new . >/dev/null
    SOLUTION=solutions/01_scale_rows.cu
}

# variant STUDENT SCRIPT: the skeleton's solution, changed by sed -E.
variant() {
    mkdir -p "class/$1"
    sed -E "$2" "$SOLUTION" >"class/$1/01_scale_rows.cu"
    ! cmp -s "$SOLUTION" "class/$1/01_scale_rows.cu" || fail "'$2' changes nothing"
}

@test "the guide prints the skeleton, and a second new overwrites nothing" {
    sed -n '/^```cpp/,/^```$/{/^```/!p}' "$ROOT/docs/pages/own_course.md" |
        diff - <(cat "$SOLUTION" {drivers,private}/01_scale_rows.cuh)
    echo mine >course.txt
    run "$GRADER" new .
    assert_refused 2 'is there already'
    assert_equal mine "$(cat course.txt)"
}

@test "tolerances, budgets and private cases give full, partial or no marks" {
    variant close 's/= factors\[row\]/= 1.000002f * factors[row]/'
    variant far 's/= factors\[row\]/= 1.0001f * factors[row]/'
    variant adder 's/\] = factors/] += factors/'
    variant strided 's/block\(32, 8\)/block(1, 32)/; s/grid\(.*\);/grid(columns, (rows + 31) \/ 32);/'
    variant short 's/\(rows \+ 7\) \/ 8/8/; s/const dim3 block/printf("rows %d\\n", rows); &/'
    "$GRADER" gradebook --submissions class --csv marks.csv
    assert_equal '10,10,' "$(row_of close)"
    assert_equal '0,0,01_scale_rows wrong-value' "$(row_of far)"
    assert_equal '5,5,01_scale_rows over-budget' "$(row_of strided)"
    assert_equal '3,3,01_scale_rows wrong-value' "$(row_of short)"
    grep -Eq 'out\[0\]\[0\] is .*, but should be .*, to within' marks-feedback/far.txt
    grep -q 'was only added to' marks-feedback/adder.txt
    grep -q 'private cases' marks-feedback/short.txt
    refute_found -E '300|out\[' marks-feedback/short.txt
}

@test "verify names a solution that fails, a starter that passes, and a broken data file or driver" {
    rm -r private
    # As a spreadsheet saves it.
    printf '\xef\xbb\xbfa;b\r\n1,5;2\r\n\r\n3;4e1\r\n' >data/01_scale_rows/small.csv
    sed -i '/\/\/ \(SOLUTION\|STARTER\|END\)/d' "$SOLUTION"
    run "$GRADER" verify
    assert_failed
    assert_contains 'solution passed; starter passed'
    run "$GRADER" handout
    assert_refused 2 'would give it away'
    printf '1 2\n3\n' >data/01_scale_rows/small.csv
    run "$GRADER" verify --jobs 1
    assert_failed
    assert_contains 'small.csv:2: this row has 1 numbers'
    echo oops >>drivers/01_scale_rows.cuh
    run "$GRADER" grade --answers solutions
    assert_refused 2 'drivers/01_scale_rows.cuh cannot be built' oops
}

@test "blank lines part the hints, however many there are and whatever spaces they hold" {
    printf '\r\none\r\n  more\r\n \t\r\n\r\n\r\ntwo\r\n\r\n\r\n' >hints/01_scale_rows.txt
    "$GRADER" hint --ex 1
    printf '%s\n' 'Hint 1 for 01_scale_rows:' one '  more' '' 'Hint 2 for 01_scale_rows:' two '' \
        'That is the last hint.' | diff - <("$GRADER" hint --ex 1)
}

@test "only the autograder gets the private cases, and a number that two exercises share needs a name" {
    echo '1 2' >course.txt
    echo '01_thread_place' >>course.txt
    "$GRADER" handout
    "$GRADER" gradescope
    run tar -tzf build/handout.tar.gz
    assert_contains exercises/data/01_scale_rows/small.csv
    assert_contains exercises/drivers/01_thread_place.cuh
    refute_contains private/
    refute_contains 02_group_sum
    run unzip -l build/gradescope.zip
    assert_contains exercises/private/01_scale_rows/extremes.csv
    refute_contains solutions/
    run "$GRADER" hint --ex 1
    assert_refused 2 'two exercises have that number'
    run "$GRADER" hint --ex 01_thread_place
    assert_contains 'For another: grader hint --ex=01_thread_place'
}

@test "verify --mutants lists the changes that pass, until a case fails them or they are known to be harmless" {
    echo 02_add >course.txt
    cat >solutions/02_add.cu <<'END'
// Exercise 2 (Fill): One more
__global__ void add(int *values, int count)
{
    // SOLUTION
    __syncthreads();
    if (threadIdx.x < count)
        values[threadIdx.x] += 1;
    // END
}
END
    cat >drivers/02_add.cuh <<'END'
#include "exercise.cuh"
static __global__ void add(int *values, int count);
void check_exercise(void)
{
    const int before[] = {0, 0}, after[] = {check_is_judge(), check_is_judge()}, count = 2;
    int *values = driver::upload(before, count);
    add<<<1, 2>>>(values, count);
    driver::compare("values", driver::download(values, count), after, count);
}
END
    run "$GRADER" verify --mutants
    assert_failed
    assert_equal '5: __syncwarp();|5: /* dropped */;|6: if (true)|6: if (threadIdx.y < count)|6: if (threadIdx.x <= count)|7: values[threadIdx.x] = 1;' \
        "$(sed -n 's/^.*02_add.cu://p' <<<"$output" | paste -sd '|')"
    sed -i 's/{0, 0}/{5, 7}/; s/{check_is_judge(), check_is_judge()}/{6, 8}/; s/<<<1, 2/<<<1, 3/' drivers/02_add.cuh
    mkdir harmless
    printf '%s\r\n' 'The threads share nothing.' '    __syncwarp();' '    /* dropped */; ' >harmless/02_add.txt
    run "$GRADER" verify --mutants
    assert_passed
    assert_contains '2 are listed as harmless, 0 others pass'
    assert_contains "The answer's process holds the expected values"
}
