# shellcheck shell=bash
# What the exercises' test files share.
# shellcheck disable=SC2034,SC2154 # The test files read these variables; helpers.bash sets some.

SOLUTIONS=$ROOT/samples/exercises/solutions
FULL_COURSE=$ROOT/samples/exercises/full_course.txt
GRADER_HOME=$BUILD/lib/warpwise/grader
GRADER=$BUILD/bin/grader

# make_in FOLDER ARGUMENT...: runs make there as a user would, and not as a part of `make test`.
make_in() {
    env -u MAKEFLAGS -u MAKELEVEL make --no-print-directory -C "$@"
}

# classroom TARGET [SETTING...]: one of the classroom's targets, with the tools as they were built.
classroom() {
    make_in "$ROOT" --assume-old=grader BUILD="${WARPWISE_BUILD:-build}" GPU=0 "$@"
}

# solution_of NUMBER: the path of a solution, from its two digits.
solution_of() {
    echo "$SOLUTIONS/$1"_*.cu
}

# answer_with FOLDER NUMBER: writes standard input as that exercise's answer.
answer_with() {
    mkdir -p "$1"
    cat >"$1/$(basename "$(solution_of "$2")")"
}

# edited_answer FOLDER NUMBER SCRIPT: the solution, changed by sed -E. It must change.
edited_answer() {
    sed -E "$3" "$(solution_of "$2")" | answer_with "$1" "$2"
    ! cmp -s "$(solution_of "$2")" "$1/$2"_*.cu || fail "'$3' changes nothing in exercise $2"
}

# course_of FILE LINE...: writes a course.
course_of() {
    printf '%s\n' "${@:2}" >"$1"
}

# course_names: all the exercises.
course_names() {
    grep -o '^[0-9][0-9a-z_]*' "$FULL_COURSE"
}

# mark_class [SETTING...]: marks ./class into marks.csv.
mark_class() {
    classroom gradebook SUBMISSIONS="$PWD/class" CSV="$PWD/marks.csv" "$@"
}

# row_of STUDENT: the rest of their row in marks.csv.
row_of() {
    grep -F "\"$1\"," marks.csv | sed -E 's/^"[^"]*",//; s/\r$//'
}

# reason_of STUDENT: why the one answer that they handed in failed, or `passed`.
reason_of() {
    sed -En '/, failed: missing$/d; s/^[0-9.]+ of [0-9.]+, (failed: )?([a-z-]+).*/\2/p' \
        "marks-feedback/$1.txt"
}

# refute_found ARGUMENT...: grep reads its files, and finds nothing.
refute_found() {
    run grep "$@"
    assert_status 1
}

# wrap_simcc TOOLS: puts a script in place of simcc in that copy of bin/ and lib/. It first reads the
# file that FAULT names, which may call `real`. A confined compiler can reach all of that.
wrap_simcc() {
    local sim
    sim=$(realpath "$1/lib/warpwise/sim")
    mkdir -p "$sim"/own/{bin,lib/warpwise}
    ln -s ../../.. "$sim/own/lib/warpwise/sim"
    mv "$1/bin/simcc" "$sim/own/bin"
    export FAULT=$sim/fault
    : >"$FAULT"
    cat >"$1/bin/simcc" <<END
#!/bin/sh
real() { '$sim/own/bin/simcc' "\$@"; }
. '$FAULT'
real "\$@"
END
    chmod 755 "$1/bin/simcc"
}

# forge_passes: that script then makes runners that only claim to have passed. The rules refuse any
# answer that could do so.
forge_passes() {
    cat >"$FAULT" <<'END'
case "$*" in *on_simulator.o*)
    printf '#!/bin/sh\necho case 0 0 one warp >>log; echo done >>log\n' >program
    exec chmod +x program
esac
END
}
