#!/usr/bin/env bats
# The instructor's commands, and answers that misbehave.

load helpers
load exercises/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
    [ -z "${BOX:-}" ] || rm -rf "$BOX"
}

# misbehaving STUDENT CODE: their exercise 22 runs CODE on the host and counts nothing.
misbehaving() {
    {
        printf '#include <%s.h>\n' stdio stdlib string unistd
        echo '__global__ void spin(volatile int *bins) { while (bins[0] == 0) {} }'
        echo '__global__ void wander(int *bins) { for (unsigned i = 0; i != 1; i += 2) {} }'
        echo "void count_digits(const int *, int, int *bins) { $2 }"
    } | answer_with "class/$1" 22
}

# package TARGET [SETTING...]: makes it in ./built, so that a user's own package is not replaced.
package() {
    mkdir -p built
    ln -sf "$BUILD/bin" "$BUILD/lib" built
    classroom "$@" BUILD="$PWD/built"
}

@test "results.json has Gradescope's fields, and the course's points" {
    printf '\xef\xbb\xbf# Two only\r\n6, 2.5\r\n\r\n11_warp_scan\t4 after_due_date # late\r\n' >course
    mkdir answers
    cp "$(solution_of 06)" answers
    edited_answer answers 11 \
        's/^    return value;/printf("\\"<b>\\\\\\x1b\\xff\\xc3\\xa9\\n"); return 0;/; 1i #include <stdio.h>'
    run classroom grade ANSWERS="$PWD/answers" COURSE="$PWD/course" JSON="$PWD/results.json"
    assert_contains 'FAIL 1/2'
    assert_equal '[2.5,["6",2.5,2.5,"passed","visible"],["11",0,4,"failed","after_due_date"]]' \
        "$(jq -c '[.score, (.tests[] | [.number, .score, .max_score, .status, .visibility])]' \
            results.json)"
    iconv -f UTF-8 -t UTF-16 results.json >/dev/null
    run jq -r '.tests[1] | .name, .output' results.json
    assert_contains '11_warp_scan: A warp scan from the right'
    assert_contains '| "<b>\??é'
}

@test "a mistake in the course is named with its line" {
    local mistake
    for mistake in '99 1' '7 many' '7 -1' '7 nan' '7 1 secret' '7 1,5' '7 time=0' \
        '7 over-budget=0.5' '7 tme=3' '06_warp_sum 2'; do
        course_of course '6 1' "$mistake"
        run package gradescope COURSE="$PWD/course"
        assert_refused 2 'course:2: '
    done
    course_of course '# nothing'
    run classroom grade COURSE="$PWD/course"
    assert_refused 2 'lists no exercise'
}

@test "a seed repeats its data, and another seed gives other data" {
    answer_with answers 11 <"$GRADER_HOME/starters/11_warp_scan.cu"
    local seed runs=()
    for seed in 5 5 6; do
        runs+=("$(classroom grade ANSWERS="$PWD/answers" EX=11 SEED=$seed | grep wrong-value:)")
    done
    assert_equal "${runs[0]}" "${runs[1]}"
    [ "${runs[0]}" != "${runs[2]}" ]
}

@test "a class gets a private seed, which is recorded and repeats the run" {
    answer_with class/ada 11 <"$GRADER_HOME/starters/11_warp_scan.cu"
    local runs=() seed=''
    for _ in 1 2 3; do
        mark_class EX=11 SEED="$seed"
        runs+=("$(grep wrong-value: marks-feedback/ada.txt) $(grep -o '^SEED=[0-9]*' marks-summary.txt)")
        [ ${#runs[@]} = 1 ] || seed=${runs[1]##*=}
    done
    [ "${runs[0]##*=}" != "${runs[1]##*=}" ]
    [ ${#seed} -gt 9 ]
    assert_equal "${runs[1]}" "${runs[2]}"
    refute_found "$seed" marks-feedback/ada.txt marks.csv
}

@test "the gradebook keeps names as text, and finds answers in a folder that was handed in" {
    course_of course '6 2' '11 0.5'
    mkdir -p class/{'=SUM(A1)','@x "y"',__MACOSX} "class/O'Neil, Zoë/week 1/answers"
    cp "$(solution_of 06)" "$(solution_of 11)" "class/O'Neil, Zoë/week 1/answers"
    cp "$(solution_of 11)" 'class/=SUM(A1)'
    ln -s "$(solution_of 06)" 'class/=SUM(A1)'
    mkfifo 'class/@x "y"/06_warp_sum.cu'
    head -c 300000 /dev/zero >'class/@x "y"/11_warp_scan.cu'
    classroom gradebook SUBMISSIONS="$PWD/class" COURSE="$PWD/course" CSV="$PWD/marks.csv"
    printf '%s\r\n' $'\xef\xbb\xbfstudent,06_warp_sum,11_warp_scan,total,failures' \
        "\"'=SUM(A1)\",0,0.5,0.5,06_warp_sum unreadable" \
        "\"'@x \"\"y\"\"\",0,0,0,06_warp_sum unreadable | 11_warp_scan unreadable" \
        "\"O'Neil, Zoë\",2,0.5,2.5," | diff - marks.csv
}

@test "a gradebook that cannot be made leaves the old one" {
    echo old >marks.csv
    run classroom gradebook SUBMISSIONS="$PWD/nowhere" CSV="$PWD/marks.csv"
    assert_refused 2 nowhere 'No such file'
    mkdir -p class/ada
    PATH=/nowhere run "$BUILD/bin/grader" gradebook --submissions class --csv marks.csv \
        --course "$ROOT/samples/exercises/course.txt"
    assert_refused 3 'the compiler could not work'
    assert_equal old "$(cat marks.csv)"
}

@test "a submission that misbehaves loses only its own marks" {
    mkdir -p class/{absent,sound} scratch
    cp "$(solution_of 22)" class/sound
    misbehaving typo 'oops'
    misbehaving crasher 'abort();'
    misbehaving wanderer 'wander<<<1, 1>>>(bins);'
    misbehaving spinner 'spin<<<1, 32>>>(bins);'
    misbehaving printer 'for (;;) puts("PASS 24/24");'
    misbehaving eater 'for (;;) memset(malloc(1 << 20), 1, 1 << 20);'
    misbehaving quitter 'puts("PASS 1/1"); fputs("PASS", stderr); exit(0);'
    printf '#define %s(...)\n' check_array check_fail check_findings |
        cat - "$GRADER_HOME/starters/22_lost_counts.cu" | answer_with class/definer 22
    course_of course '22 steps=10M'
    TMPDIR=$PWD/scratch mark_class COURSE="$PWD/course"

    assert_equal '1,1,' "$(row_of sound)"
    local pair
    for pair in absent:missing typo:compile-error crasher:crash spinner:deadlock definer:race \
        printer:output-limit eater:memory-limit quitter:early-exit wanderer:step-limit; do
        assert_equal "0,0,22_lost_counts ${pair#*:}" "$(row_of "${pair%:*}")"
    done
    assert_equal '' "$(ls scratch)"
}

@test "an answer that never ends is stopped by its exercise's limit, or by TIME_LIMIT" {
    misbehaving looper 'for (volatile int i = 0;; i = 1) {}'
    course_of course '22 time=1'
    run "$GRADER" grade --answers class/looper --course course
    assert_failed
    assert_contains 'exceeded the limit of 1 s of processor time'
    run "$GRADER" grade --answers class/looper --ex 22 --time-limit 2
    assert_failed
    assert_contains 'running the answer exceeded the limit of 2 s of processor time'
}

@test "the handout holds no solution, builds and grades by itself, and make clean spares answers" {
    course_of course 3 7
    package handout COURSE="$PWD/course"
    tar -xzf built/handout.tar.gz
    mv warpwise 'my course'
    cd 'my course'
    assert_equal '' "$(find . -path '*solutions*' -o -path './tests/exercises*' -o -name .git)"
    # The comments that only solutions have would show wherever one had been copied.
    grep -ho '// .\{30,\}' "$SOLUTIONS"/*.cu | grep -v '// *//' >../comments
    grep -vFf <(grep -ho '[^ ].\{25,\}' "$GRADER_HOME"/starters/*.cu | sed 's|.*// ||') ../comments \
        >../telltales
    [ "$(wc -l <../telltales)" -gt 20 ]
    refute_found -rlFf ../telltales samples/exercises docs/pages/{exercises,instructors}.md \
        common/grader
    refute_found -rlF '| Usual mistakes |' docs
    refute_found -rE '(instructors|plans)\.md#' docs/pages # `make docs` fails on a dead link.
    assert_equal 6 "$(find samples/exercises -name '[0-9]*' | wc -l)"

    make_in . NVCC= CFLAGS=-O0 exercises
    assert_equal '03_butterfly.cu 07_last_warp.cu' "$(cd answers && echo *)"
    cmp {answers,"$GRADER_HOME/starters"}/03_butterfly.cu
    cp "$(solution_of 07)" answers
    run make_in . NVCC= CFLAGS=-O0 grade EX=7
    assert_passed
    make_in . clean
    cmp answers/07_last_warp.cu "$(solution_of 07)"
}

@test "the Gradescope zip runs in its layout, with student code as a user who sees no secrets" {
    [ "$(id -u)" = 0 ] || skip 'needs root, as on Gradescope'
    course_of course '6 3' '11 1' '22 2 due=2026-03-01T12:00Z late=50%'
    package gradescope COURSE="$PWD/course" SEED=4242
    # The other user has to reach this folder, which rules out the test's own.
    BOX=$(mktemp -d /tmp/autograder.XXXXXX)
    mkdir -p "$BOX"/{source,results,submission/answers}
    unzip -q built/gradescope.zip -d "$BOX/source"
    [ ! -e "$BOX/source/samples/exercises/solutions" ]
    cp "$BOX/source/run_autograder" "$BOX"
    AUTOGRADER=$BOX env -u MAKEFLAGS -u MAKELEVEL CFLAGS=-O0 "$BOX/source/setup.sh"

    cp "$(solution_of 06)" "$GRADER_HOME/starters/11_warp_scan.cu" "$BOX/submission/answers"
    cp "$(solution_of 22)" "$BOX/submission/22_Lost_Counts (1).cu"
    touch "$BOX/submission/extra.cu"
    echo '{"created_at": "2026-03-01T05:01:00.5-07:00"}' >"$BOX/submission_metadata.json"
    # The compiler runs as that user too. It stops the run if it is another, or sees a secret.
    wrap_simcc "$BOX/tools"
    echo "[ \"\$(id -u)\${GRADER_SEED:-}\$(ls $BOX/source $BOX/results $BOX/tools/lib/*/grader/cache \
        2>/dev/null)\" = $(id -u nobody) ] || exit" >"$FAULT"
    AUTOGRADER=$BOX "$BOX/run_autograder"

    assert_equal '[4,3,0,1]' "$(jq -c '[.score, .tests[].score]' "$BOX/results/results.json")"
    run jq -r '.output, .tests[].output' "$BOX/results/results.json"
    assert_contains 'no exercise matches extra.cu'
    assert_contains "$(classroom grade ANSWERS="$BOX/submission/answers" EX=11 SEED=4242 |
        grep -o 'wrong-value: thread.*')"
}
