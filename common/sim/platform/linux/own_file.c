#include "platform/dwarf/own_file.h"

#include "platform/linux/module.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

const Elf64_Ehdr *sim_own_file(uintptr_t *load_address)
{
    *load_address = sim_module()->load_address;
    const int descriptor =
        sim_module()->library ? sim_module()->file : open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    const size_t length = (size_t)lseek(descriptor, 0, SEEK_END);
    const Elf64_Ehdr *file = mmap(NULL, length, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    // A program still runs if it has been cut off before its list of sections.
    return file == MAP_FAILED || file->e_shoff + file->e_shnum * sizeof(Elf64_Shdr) > length ? NULL
                                                                                             : file;
}
