# Fails on an #include that points the wrong way, and on Linux or a processor named outside the
# simulator's platform. Give it source files, named from the top of the tree.
# docs/pages/architecture.md says why the layers are in this order.
BEGIN {
    # A layer may include only itself and those in a later place of its list.
    list("hooks.c cuda checks tools report core platform", "runtime")
    list("simcc/driver simcc/nvcc_rules simcc/rewrite simcc/object simcc/tokens simcc/base", "simcc")
    # What stands outside a list may include only these of its layers.
    allowed["include", "cuda"] = allowed["simcc/driver", "platform"] = 1
    allowed["simcc/base", "platform"] = allowed["simcc/object", "platform"] = 1

    system_header = "^#[ \t]*include[ \t]*<(unistd|fcntl|signal|spawn|sched|ucontext|ftw|dirent|" \
        "dlfcn|elf|link|unwind|[a-z0-9]*intrin|arm_[a-z]*|(sys|linux|asm)/[a-z_]*)\\.h>"
    system_name = "__(x86_64|i386|aarch64|arm|linux)__|\"/proc/"
}

function list(layers, name, count, parts, i) {
    count = split(layers, parts)
    for (i = 1; i <= count; i++) {
        depth[parts[i]] = i
        stack[parts[i]] = name
    }
}

function refuse(reason) {
    printf "%s:%d: error: %s\n", FILENAME, FNR, reason
    failed = 1
}

# The first part of a path, or for a file of common/sim the first after that. simcc's have two.
function layer_of(path, parts) {
    sub(/^(\.\.?\/)*(common\/)?(sim\/)?/, "", path)
    return split(path, parts, "/") > 2 && parts[1] == "simcc" ? "simcc/" parts[2] : parts[1]
}

FNR == 1 {
    from = layer_of(FILENAME)
    is_portable = FILENAME ~ /^(\.\/)?common\/sim\// && from != "platform" && from != "simcc/object"
}

FILENAME ~ /^(\.\/)?common\// && match($0, /^#[ \t]*include[ \t]*"[^"]+"/) {
    included = substr($0, RSTART, RLENGTH - 1)
    sub(/^[^"]*"/, "", included)
    to = layer_of(included)
    if (to == "samples" || included ~ /(^|\/)[0-9][0-9]?_[a-z_]*\.cuh?$/)
        refuse("common/ must not include samples/")
    else if (from == "base" && to != "base")
        refuse("common/base must include nothing else of ours")
    else if (match(included, /cuda\/libraries\/[a-z]+\//) && !index(FILENAME, substr(included, RSTART, RLENGTH)))
        refuse("only a library's own files may include its headers")
    else if (is_portable && included ~ /platform\/.*\//)
        refuse(from " must include only the headers at the top of platform")
    else if (FILENAME ~ /grader\/web\// && included == "platform/web/host.h")
        next # It runs its jobs through the same browser.
    else if (!(to in depth) || (from, to) in allowed)
        next
    else if (!(from in depth) || stack[from] != stack[to])
        refuse(from " must not include the simulator's " to)
    else if (depth[to] < depth[from])
        refuse(from " must not include " to ", which is above it")
}

# Every platform has stat, as it has fopen.
is_portable && ($0 ~ system_name || ($0 ~ system_header && $0 !~ /<sys\/stat\.h>/)) {
    refuse("only platform and simcc/object may name the system or a processor")
}

END {
    exit failed
}
