#!/bin/bash
# Builds the students' handout or the Gradescope autograder. Neither holds a solution.
#
# Usage: package.sh handout|gradescope BUILD, from the top of the checkout, with COURSE and SEED in
# the environment as GRADER_COURSE and GRADER_SEED.
set -euo pipefail
kind=$1
build=$2
tree=$build/$kind

# Copies the given parts of the checkout, with starters in place of the solutions.
copy_without_solutions() {
    rm -rf "$tree"
    mkdir -p "$tree/samples/exercises/starters"
    tar -c --exclude=samples/exercises/solutions --exclude='tests/exercises*' "$@" |
        tar -x --no-same-owner -C "$tree"
    cp "$build"/lib/warpwise/grader/starters/*.cu "$tree/samples/exercises/starters"
    "$build/bin/grader" course --course "$GRADER_COURSE" >"$tree/samples/exercises/course.txt"
}

handout() {
    shopt -s nullglob
    copy_without_solutions Makefile README.m[d] .gitignore .clang-* common docs tests \
        samples/exercises samples/[0-9][0-9]_*.*
    # The guide names every planted bug. Other pages link to it, so a page has to remain.
    cat >"$tree/docs/pages/instructors.md" <<'PAGE'
# For instructors {#instructors}

The instructor's guide and the solutions are in the full copy of Warpwise, and not in this handout.
PAGE
    tar -czf "$tree.tar.gz" -C "$build" --transform "s/^$kind/warpwise/" "$kind"
    echo "Wrote the students' copy to $tree, and packed it as $tree.tar.gz."
}

gradescope() {
    if ! command -v zip >/dev/null; then
        echo "make gradescope needs the program zip, which \`make setup\` installs" >&2
        exit 3
    fi
    copy_without_solutions Makefile common samples/exercises
    install -m 755 common/grader/gradescope/{setup.sh,run_autograder} "$tree"
    echo "${GRADER_SEED:-1}" >"$tree/seed"
    rm -f "$tree.zip"
    (cd "$tree" && zip -qr "../$kind.zip" .)
    rm -rf "$tree"
    echo "Wrote $tree.zip. Upload it to Gradescope as the autograder."
}

# A mistake in the course or the seed should show now, and not on the night of the deadline.
"$build/bin/grader" course --course "$GRADER_COURSE" >/dev/null
if [ "$kind" = handout ]; then handout; else gradescope; fi
