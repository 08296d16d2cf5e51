#!/bin/bash
# Finishes the students' handout or the Gradescope autograder. The grader has put the exercises in
# BUILD/KIND, and source.tar, which lies beside this script, holds the rest of Warpwise.
#
# Usage: package.sh handout|gradescope BUILD
set -euo pipefail
kind=$1
build=$2
tree=$build/$kind
source=$(dirname "$0")/source.tar

# leave_out PAGE TITLE: the page names every planted bug. Others link to it, so one has to remain.
leave_out() {
    cat >"$tree/docs/pages/$1.md" <<PAGE
# $2 {#$1}

The instructor's guide and the solutions are in the full copy of Warpwise, and not in this handout.
PAGE
    sed -Ei "s/($1\.md)#\w+\)/\1)/g" "$tree"/docs/pages/*.md
}

handout() {
    tar -x --no-same-owner -C "$tree" <"$source"
    leave_out instructors 'For instructors'
    leave_out plans 'Teaching plans'
    tar -cz -C "$build" --transform "s/^$kind/warpwise/" "$kind" >"$tree.tar.gz"
    echo "Wrote the students' copy to $tree, and packed it as $tree.tar.gz."
}

gradescope() {
    if ! command -v zip >/dev/null; then
        echo "The autograder needs the program zip, which \`make setup\` installs." >&2
        exit 3
    fi
    tar -x --no-same-owner -C "$tree" Makefile common <"$source"
    install -m 755 "$tree"/common/grader/gradescope/{setup.sh,run_autograder} "$tree"
    rm -f "$tree.zip"
    (cd "$tree" && zip -qr "../$kind.zip" .)
    rm -rf "$tree"
    echo "Wrote $tree.zip. Upload it to Gradescope as the autograder."
}

if [ "$kind" = handout ]; then handout; else gradescope; fi
