#include "platform/linux/module.h"
#include "base/fatal.h"
#include "platform/program.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>

/** simcc defines this in each library that it links. */
extern const char simcc_is_library[] __attribute__((weak, visibility("default")));

static struct sim_module module;

static int find_own_code(struct dl_phdr_info *object, size_t size, void *address)
{
    (void)size;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (uintptr_t)address - start < segment->p_memsz) {
            module = (struct sim_module){*object->dlpi_name ? object->dlpi_name : NULL, -1,
                                         object->dlpi_addr, start, start + segment->p_memsz};
            return 1;
        }
    }
    return 0;
}

/* A library's path may be relative, so it is opened while it is being loaded. */
__attribute__((constructor(101))) static void find_module(void)
{
    if (module.code_end)
        return;
    dl_iterate_phdr(find_own_code, (void *)find_own_code);
    if (module.library)
        module.file = open(module.library, O_RDONLY | O_CLOEXEC);
    else if (simcc_is_library)
        ww_fatal_now("simcc", WW_CANNOT_RUN,
                     "this program and a library that it links would each have a GPU of their own: "
                     "build the library with -lib, or leave all CUDA calls to it");
}

const struct sim_module *sim_module(void)
{
    find_module();
    return &module;
}

const char *sim_library_name(void)
{
    return sim_module()->library ? basename(module.library) : NULL;
}
