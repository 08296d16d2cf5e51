#include "simcc/driver/narrow_pointers.h"

#include "simcc/base/system.h"
#include "simcc/driver/command.h"

bool refuse_narrow_pointers(const struct options *options, const char *path, char **messages)
{
    struct list command = compiler_command(options, LANGUAGE_CUDA);
    add_split(&command,
              "--target=wasm64 -fsyntax-only -ferror-limit=0 -fno-caret-diagnostics "
              "-fno-color-diagnostics -Wno-everything -Werror=int-to-pointer-cast",
              " ");
    add_pair(&command, "-c", path);
    char *said;
    run(&command, options->verbose, &said);
    // The C library's headers are for 32 bits, and cause errors of their own.
    bool found = false;
    EACH_ITEM (line, split(said, "\n")) {
        const char *error = strstr(line, ": error: cast ");
        if (!error || !strstr(error, " smaller "))
            continue;
        ww_append(messages,
                  "%.*s: error: a pointer fits in 32 bits only in a browser, and has 64 on a GPU: "
                  "keep it in a pointer or a uintptr_t\n",
                  (int)(error - line), line);
        found = true;
    }
    return found;
}
