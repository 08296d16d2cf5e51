/** @file
 *  The parts of sandbox.h that are the same wherever jobs run. */
#include "grader/marking/sandbox.h"

#include <stdlib.h>

enum { HOST_BYTES_PER_DEVICE_BYTE = 16 }; // With what the checks remember of each word.

int megabytes_for(const struct terms *terms)
{
    const uint64_t more =
        terms->memory > usual_terms.memory ? terms->memory - usual_terms.memory : 0;
    return MEMORY_LIMIT_MB + (int)(more * HOST_BYTES_PER_DEVICE_BYTE >> 20);
}

struct path sandbox_path(const struct sandbox *sandbox, const char *name)
{
    return path_of("%s/%s", sandbox->folder.text, name);
}

bool succeeded(const struct outcome *outcome)
{
    return outcome->ending == EXITED && outcome->code == 0;
}

void free_outcome(struct outcome *outcome)
{
    free(outcome->printed);
    free(outcome->errors);
}
