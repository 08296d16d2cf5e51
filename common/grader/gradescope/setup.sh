#!/bin/sh
# Gradescope runs this once, as root, while it builds the autograder's image.
set -eu
root=${AUTOGRADER:-/autograder}

if ! command -v g++ >/dev/null || ! command -v make >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y g++ make
fi

# Answers are compiled by a user who may not read the source folder, so the tools move out of it.
make -C "$root/source" NVCC= grader
mkdir -p "$root/tools"
cp -R "$root/source/build/bin" "$root/source/build/lib" "$root/tools"
chmod -R a+rX,go-w "$root/tools"
chmod a+x "$root"
chmod go-rwx "$root/source"
