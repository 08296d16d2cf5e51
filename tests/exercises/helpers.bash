# shellcheck shell=bash
# What the exercises' test files share.
# shellcheck disable=SC2034,SC2154 # The test files read these variables; helpers.bash sets some.

SOLUTIONS=$ROOT/samples/exercises/solutions
GRADER_HOME=$BUILD/lib/warpwise/grader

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
