#include "report/source.h"
#include "core/grid.h"
#include "platform/processes.h"

bool sim_is_users_file(const char *file)
{
    static const char *const libraries[] = {"/sim/include/", "common/sim/", "/include/c++/",
                                            "/cccl/",        "/cub/",       "/thrust/",
                                            "/cuda/std/",    "/cuda/__"};
    if (!file || ww_starts_with(file, "/usr/include/") || ww_starts_with(file, "/usr/lib/"))
        return false;
    // A student may well keep the program itself in a folder named after the library.
    const char *suffix = strrchr(file, '.');
    if (suffix && strcasecmp(suffix, ".cu") == 0)
        return true;
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        if (strstr(file, libraries[i]))
            return false;
    return true;
}

/** As a compiler would print it: relative, if it is under the current folder. */
static struct sim_line shortened(struct sim_line line)
{
    char *folder = sim_current_folder();
    if (folder && ww_starts_with(line.file, folder) && line.file[strlen(folder)] == '/')
        line.file += strlen(folder) + 1;
    free(folder);
    while (ww_starts_with(line.file, "./"))
        line.file += 2;
    return line;
}

struct sim_line sim_own_line(uintptr_t pc)
{
    const struct sim_line line = *sim_source_lines(pc);
    return sim_is_users_file(line.file) && line.number ? shortened(line) : (struct sim_line){0};
}

static struct sim_line search(const struct sim_place *place, int outward, bool *passed_cub)
{
    for (int depth = 0; depth < SIM_PLACE_DEPTH && place->pcs[depth]; depth++) {
        for (const struct sim_line *line = sim_source_lines(place->pcs[depth]); line->file;
             line++) {
            if (!sim_is_users_file(line->file))
                *passed_cub |= strstr(line->file, "/cub/") != NULL;
            else if (line->number && outward-- == 0)
                return shortened(*line);
        }
    }
    return (struct sim_line){0};
}

struct sim_line sim_line_at(const struct sim_place *place, int outward)
{
    return search(place, outward, &(bool){false});
}

bool sim_is_inside_cub(const struct sim_place *place)
{
    bool passed_cub = false;
    search(place, 0, &passed_cub);
    return passed_cub;
}

struct sim_line sim_blamed_line(const struct sim_place *place)
{
    const struct sim_line line = sim_line_at(place, 0);
    return line.file || !sim_grid.launch ? line : sim_line_at(&sim_grid.place, 0);
}

bool sim_is_library_code(const void *pc)
{
    return !sim_line_at(&(struct sim_place){{(uintptr_t)pc}}, 0).file;
}

int sim_compare_lines(struct sim_line a, struct sim_line b)
{
    const int files = strcmp(a.file ? a.file : "", b.file ? b.file : "");
    return files ? files : a.number - b.number;
}

bool sim_same_line(struct sim_line a, struct sim_line b)
{
    return a.number == b.number &&
           (a.file == b.file || (a.file && b.file && strcmp(a.file, b.file) == 0));
}
