#include "simcc/object/shared_sizes.h"

#include "simcc/kernel.h"
#include "simcc/object/marks.h"

/** What comes before dynamic shared memory is padded to this, in every kernel of its file. */
enum { DYNAMIC_ALIGNMENT = 16 };

struct section {
    size_t shared_bytes;
    bool is_declaration; /**< It names its variable whether or not anything uses that. */
    size_t last_kernel;  /**< The last whose walk has come here. */
};

struct walk {
    const struct object_file *file;
    struct section *sections;
    size_t *queue;
};

static struct simcc_static_shared walk_from(const struct walk *walk, size_t kernel)
{
    struct simcc_static_shared shared = {0};
    size_t queued = 0;
    walk->queue[queued++] = symbol_section(walk->file, kernel);
    walk->sections[walk->queue[0]].last_kernel = kernel;
    for (size_t next = 0; next < queued; next++) {
        EACH_REFERENCE (use, walk->file, walk->queue[next]) {
            const size_t symbol = ELF64_R_SYM(use->r_info);
            const size_t number = symbol_section(walk->file, symbol);
            struct section *section = &walk->sections[number];
            shared.is_partial |= !number && is_relocatable(walk->file, symbol);
            if (!number || section->is_declaration || section->last_kernel == kernel)
                continue;
            section->last_kernel = kernel;
            shared.bytes += section->shared_bytes;
            walk->queue[queued++] = number;
        }
    }
    return shared;
}

void measure_shared(struct object_file *checked, const struct object_file *file,
                    const size_t *twins)
{
    const struct walk walk = {file, new_kept(file->section_count, sizeof *walk.sections),
                              new_kept(file->section_count, sizeof *walk.queue)};
    size_t alignment = 1;
    for (size_t symbol = 1; symbol < file->symbol_count; symbol++) {
        struct section *section = &walk.sections[symbol_section(file, symbol)];
        if (is_dynamic_shared(file, symbol))
            alignment = DYNAMIC_ALIGNMENT;
        else if (space_of_symbol(file, symbol) == SIMCC_SHARED)
            section->shared_bytes = file->symbols[symbol].st_size;
        else
            section->is_declaration |= is_declaration(file, symbol);
    }
    for (size_t symbol = 1; symbol < file->symbol_count; symbol++) {
        const size_t code = twins ? twins[symbol] : symbol;
        if (!code || !is_kernel_code(file, symbol) || !symbol_section(file, symbol))
            continue;
        struct simcc_static_shared shared = walk_from(&walk, symbol);
        shared.bytes = (shared.bytes + alignment - 1) / alignment * alignment;
        char *bytes = section_bytes(checked, symbol_section(checked, code));
        memcpy(bytes + checked->symbols[code].st_value + offsetof(struct simcc_code, shared),
               &shared, sizeof shared);
    }
}
