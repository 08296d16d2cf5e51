#!/usr/bin/env bats
# A fault of the machine stops the marking, and is never a student's zero.
# shellcheck disable=SC2016 # Inner shells expand these.

load helpers
load exercises/helpers

setup_file() {
    cp -Rp "$BUILD/bin" "$BUILD/lib" "$BATS_FILE_TMPDIR"
    wrap_simcc "$BATS_FILE_TMPDIR"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    GRADER=$BATS_FILE_TMPDIR/bin/grader
    mkdir -p disk class/{ada,bo}
    : >"$FAULT"
    course_of course 6
    cp "$(solution_of 06)" class/ada
    { cat "$(solution_of 06)" && echo '// By Bo'; } >class/bo/06_warp_sum.cu
    export TMPDIR=$PWD/disk
}

# shellcheck disable=SC2120 # Some tests give it options, through `run`.
mark() {
    "$GRADER" gradebook --course course --csv marks.csv --submissions class --jobs 1 "$@"
}

# on_small_disk FOLDER SIZE COMMAND: a shell runs COMMAND, and then marks, with a disk at FOLDER.
on_small_disk() {
    unshare -rm sh -c 'mount -t tmpfs -o "size=$2" disk "$1" && eval "$3" &&
        "$0" gradebook --course course --csv marks.csv --submissions class --jobs 1' "$GRADER" "$@"
}

# when_bo_is_at PATTERN COMMAND: simcc runs COMMAND first, at that step of building Bo's answer.
when_bo_is_at() {
    echo "case \"\$*\" in $1) if grep -qs 'By Bo' ./*.cu; then $2; fi ;; esac" >"$FAULT"
}

FILL='yes >filler 2>/dev/null'

# meanwhile COMMAND: runs COMMAND, with the file's name as $1, once simcc has made a file `waiting`.
meanwhile() {
    timeout 60 sh -c 'until [ -s "$1" ]; do sleep 0.05; set -- disk/*/waiting; done; eval "$0"' "$1" 3>&- &
}

assert_stopped() {
    assert_refused 3 "$@"
    [ ! -e marks.csv ]
}

assert_both_pass() {
    assert_status 0
    assert_equal '1,1, 1,1,' "$(row_of ada) $(row_of bo)"
    rm marks.csv
}

@test "a disk that fills at any step stops the run, which then resumes" {
    require_namespaces
    for step in '*\ -E\ *' '*\ -c\ *' '*on_simulator.o*'; do
        when_bo_is_at "$step" "$FILL"
        run on_small_disk disk 32m :
        assert_stopped 'No space left' "bo's 06_warp_sum" 'the same command resumes'
    done
    when_bo_is_at '*on_simulator.o*' "real \"\$@\"; $FILL; exit 0"
    run on_small_disk disk 32m :
    assert_stopped 'No space left'
    # The program meets a full disk, which has room again when it has ended.
    when_bo_is_at '*on_simulator.o*' 'printf "%s\n" "#!/bin/sh" \
        "echo cannot write the log: No space left on device >&2; exit 1" >program
        exec chmod +x program'
    run on_small_disk disk 32m :
    assert_stopped 'No space left'
    : >"$FAULT"
    run mark
    assert_contains 'Resuming: 1 mark'
    assert_both_pass
}

@test "no size of disk gives a wrong mark, or spoils the cache" {
    require_namespaces
    rm -r class/bo
    local cache=$BATS_FILE_TMPDIR/lib/warpwise/grader/cache size
    rm -rf "$cache"
    mkdir "$cache" marks-unfinished
    for size in 4k 64k 256k 1m; do
        run on_small_disk disk $size :
        assert_stopped 'No space left'
    done
    run on_small_disk "$cache" 4k :
    assert_stopped 'No space left'
    run on_small_disk marks-unfinished 4k 'echo >"$1/.filler"'
    assert_stopped 'No space left'
    mark
    assert_equal '1,1,' "$(row_of ada)"
    for emptied in names judge; do
        truncate -s 0 "$cache"/*."$emptied"
        run "$GRADER" grade --course course --answers class/ada
        assert_passed
    done
}

@test "a killed compiler, program or worker stops the run, and so does too little memory" {
    when_bo_is_at '*\ -c\ *' 'kill -KILL $$'
    run mark
    assert_stopped 'the compiler was stopped from outside' Killed
    # The system kills it when its second is up.
    printf '#!/bin/sh\nulimit -t 1\nwhile :; do :; done\n' >"$FAULT.doomed"
    chmod +x "$FAULT.doomed"
    when_bo_is_at '*\ -c\ *' "export SIMCC_CXX=$FAULT.doomed"
    run mark
    assert_stopped 'the compiler could not work' Killed
    when_bo_is_at '*on_simulator.o*' "exec cp $FAULT.doomed program"
    run mark
    assert_stopped "an answer's program was stopped from outside"
    when_bo_is_at '*\ -c\ *' 'echo $PPID >waiting; sleep 20'
    meanwhile 'kill -KILL $(cat "$1")'
    run mark
    assert_stopped "bo's 06_warp_sum" Killed
    when_bo_is_at '*\ -c\ *' 'echo "cc1plus: out of memory allocating 65536 bytes" >&2; exit 1'
    run bash -c 'ulimit -v 500000 && exec "$0" gradebook --course course --csv marks.csv --submissions class' "$GRADER"
    assert_stopped 'too little memory'
}

@test "a fault that passes costs no mark, and an answer cannot feign one" {
    when_bo_is_at '*\ -c\ *' 'echo now >waiting; while [ -e waiting ]; do sleep 0.05; done
        echo "main.cu:1:1: fatal error: error writing to x.s: No space left on device" >&2; exit 1'
    meanwhile ': >"$FAULT"; touch once; rm "$1"'
    run mark
    assert_both_pass
    [ -e once ]
    : >"$FAULT"
    printf '%s\n' 'static_assert(false, "\ng++: fatal error: Killed signal terminated program");' \
        '#pragma message "No space left on device, and out of memory"' >>class/bo/06_warp_sum.cu
    echo 'int Killed(); int value = Killed();' >>class/ada/06_warp_sum.cu
    mark
    assert_equal 'compile-error compile-error' "$(reason_of ada) $(reason_of bo)"
}

@test "time spent waiting for the machine is not counted, but a program that only sleeps is stopped" {
    when_bo_is_at '*\ -c\ *' 'sleep 4'
    run mark --time-limit 3
    assert_both_pass
    when_bo_is_at '*on_simulator.o*' 'printf "#!/bin/sh\nexec sleep 100\n" >program; exec chmod +x program'
    run "$GRADER" grade --course course --answers class/bo --time-limit 3
    assert_failed
    assert_contains 'still waiting for something after 3 s'
}

@test "a data file that cannot be read stops the marking of a class" {
    "$GRADER" new own
    cp own/solutions/* class/ada
    printf '1,2\n#REF!,4\n' >own/data/01_scale_rows/small.csv
    run mark --course own
    assert_refused 2 'small.csv:2: "#REF!" is not a number'
    [ ! -e marks.csv ]
}
