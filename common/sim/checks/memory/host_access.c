#include "checks/memory/host_access.h"
#include "checks/memory/history.h"
#include "report/findings.h"

/** Prints a finding about the calling line, with a note on where @p region came from. */
static void report(enum sim_finding_kind kind, const struct sim_region *region,
                   struct ww_phrase problem, const char *advice)
{
    struct sim_finding *finding = sim_open_host_finding(kind, SIM_ERROR);
    sim_say(finding, "%s", problem.text);
    if (region && region->freed)
        sim_note(finding, region->freed_at, "it was freed here");
    else if (region && region->guarded)
        sim_note(finding, sim_allocated_at(region), "its %zu bytes were allocated here",
                 region->bytes);
    sim_advise(finding, "%s", advice);
    sim_print_findings();
}

/** The guarded region that holds @p address or whose guard does. */
static struct sim_region *region_around(const void *address)
{
    size_t distance;
    struct sim_region *region = sim_region_near(address, &distance);
    return region && region->guarded && distance < SIM_GUARD_BYTES ? region : NULL;
}

/** nvcc gives the host a variable of its own under the same name, which no kernel sees. */
static void check_variable(const void *address, enum sim_access_kind kind)
{
    const struct sim_region *region = sim_region_at(address);
    if (!region || !region->variable || region->space == SIMCC_MANAGED ||
        sim_history_of(region)->host_was_told)
        return;
    sim_history_of(region)->host_was_told = true;
    report(SIM_HOST_POINTER, NULL,
           ww_phrase("host code %s %s, which is a %s variable", sim_verb(kind, false),
                     sim_element_name(region, address).text,
                     region->space == SIMCC_CONSTANT ? "__constant__" : "__device__"),
           sim_writes(kind) ? "on a GPU no kernel would see this: set it with cudaMemcpyToSymbol"
                            : "on a GPU the host has a copy that no kernel changes: fetch the "
                              "value with cudaMemcpyFromSymbol");
}

void sim_check_host_access(const void *address, size_t bytes, enum sim_access_kind kind)
{
    struct sim_region *region = region_around(address);
    if (!region)
        check_variable(address, kind);
    if (!region || (!region->freed && sim_history_of(region)->host_was_told))
        return;
    const char *verb = sim_verb(kind, false);
    if (region->freed) {
        if (!sim_is_mapped(address)) {
            report(SIM_OUT_OF_BOUNDS, region, ww_phrase("host code %s memory that was freed", verb),
                   "free memory only after its last use");
            // The access itself would crash, and take a library's caller with it.
            if (!sim_library_name() || !sim_map_again(region->start, region->bytes))
                exit(1);
        }
        return;
    }
    if (region->space == SIMCC_GLOBAL)
        report(SIM_HOST_POINTER, region, ww_phrase("host code %s device memory", verb),
               "only kernels can use a pointer from cudaMalloc: move the data with cudaMemcpy");
    else if (!sim_region_holds(region, address, bytes))
        report(SIM_OUT_OF_BOUNDS, region,
               ww_phrase("host code %s %s", verb, sim_element_name(region, address).text),
               "check the index, and that the size was given in bytes: n * sizeof(element)");
    else
        return;
    // Once is enough, and a loop would pay for a report each time.
    sim_history_of(region)->host_was_told = true;
}

bool sim_check_host_range(const char *what, const void *start, size_t bytes, bool must_be_device)
{
    const struct sim_region *region = sim_region_at(start);
    if (!region)
        region = region_around(start);
    if (!start)
        report(SIM_OUT_OF_BOUNDS, NULL, ww_phrase("%s is a null pointer", what),
               "check that it was allocated, and that the allocation succeeded");
    else if (region && region->freed && (must_be_device || !sim_is_mapped(start)))
        report(SIM_OUT_OF_BOUNDS, region, ww_phrase("%s has been freed", what),
               "free memory only after its last use");
    else if (region && !region->freed && region->origin == SIM_FROM_HEAP)
        report(SIM_BAD_CALL, region, ww_phrase("%s came from malloc or new in a kernel", what),
               "only kernels can use the device's heap: allocate it with cudaMalloc, or let a "
               "kernel copy it to such memory");
    else if (region && !region->freed && !sim_region_holds(region, start, bytes))
        report(
            SIM_OUT_OF_BOUNDS, region,
            ww_phrase("%s, %zu bytes from byte %td on, does not fit in its %zu bytes", what, bytes,
                      (const char *)start - region->start, region->bytes),
            "sizes are in bytes, as in n * sizeof(element), in the allocation too; and adding to a "
            "typed pointer moves it by whole elements");
    else if (!region && must_be_device)
        report(SIM_HOST_POINTER, NULL, ww_phrase("%s should be device memory, but is not", what),
               "pass a pointer from cudaMalloc; a copy takes the destination first, and its "
               "direction must match");
    else
        return true;
    return false;
}

void sim_report_bad_free(const void *pointer, const struct sim_region *region,
                         enum simcc_space space)
{
    if (region && region->freed)
        report(SIM_OUT_OF_BOUNDS, region, ww_phrase("this memory has been freed already"),
               "free each allocation once: if a destructor frees it, look for a copy of that "
               "object, such as a kernel's argument");
    else if (region && region->guarded && pointer != region->start)
        report(SIM_OUT_OF_BOUNDS, region,
               ww_phrase("this frees a pointer %td bytes into an allocation",
                         (const char *)pointer - region->start),
               "free the very pointer that was allocated");
    else if (sim_current || (region && region->origin == SIM_FROM_HEAP))
        report(SIM_BAD_CALL, region,
               ww_phrase("this frees memory that %s from malloc or new in a kernel",
                         sim_current ? "did not come" : "came"),
               "a kernel frees what a kernel has allocated, and the host's cudaFree what came from "
               "cudaMalloc");
    else
        report(SIM_HOST_POINTER, region,
               ww_phrase("this frees memory that did not come from %s",
                         space == SIMCC_PINNED ? "cudaMallocHost" : "cudaMalloc"),
               "cudaFree goes with cudaMalloc, cudaFreeHost with cudaMallocHost, and free with "
               "malloc");
}

/** Whether a kernel may have told the host this variable's address, by way of device memory. */
static bool is_pointed_to(const struct sim_region *variable)
{
    for (const struct sim_region *region = sim_region_after(NULL); region;
         region = sim_region_after(region->start)) {
        for (size_t at = 0; !region->freed && at + sizeof(void *) <= region->bytes;
             at += sizeof(void *)) {
            const void *word;
            memcpy(&word, region->start + at, sizeof word);
            if (sim_region_holds(variable, word, 1))
                return true;
        }
    }
    return false;
}

bool sim_is_variables_name(const void *pointer)
{
    struct sim_region *region = sim_region_at(pointer);
    if (!region || !region->variable || region->owner || region->space == SIMCC_MANAGED)
        return false;
    region->addressed = region->addressed || is_pointed_to(region);
    return !region->addressed;
}

static bool check_name(const void *pointer, const char *relation, const char *taker,
                       const char *advice)
{
    if (!sim_is_variables_name(pointer))
        return false;
    report(
        SIM_HOST_POINTER, NULL,
        ww_phrase("%s is passed %s %s, but in host code a device variable's name is a host address",
                  sim_region_at(pointer)->variable->name, relation, taker),
        advice);
    return true;
}

bool sim_check_variables_name(const char *call, const void *pointer, bool is_written)
{
    return check_name(
        pointer, "to", call,
        is_written ? "set it with cudaMemcpyToSymbol, or pass what cudaGetSymbolAddress gives"
                   : "fetch it with cudaMemcpyFromSymbol, or pass what cudaGetSymbolAddress gives");
}

void sim_check_parameters(const struct simcc_launch *launch)
{
    for (int i = 0; i < launch->parameter_count; i++)
        check_name((const void *)launch->parameters[i].pointer, "as", launch->parameters[i].name,
                   "name the variable inside the kernel, or pass what cudaGetSymbolAddress gives");
}

/* ---- Memory that the program never frees ---- */

struct leak {
    struct sim_line line;
    const struct sim_place *place;
    size_t count, bytes;
};

static void report_leak(const struct leak *leak)
{
    struct sim_finding *finding = sim_open_host_finding(SIM_LEAK, SIM_WARNING);
    finding->place = *leak->place;
    sim_say(finding, "%zu bytes in %zu allocation%s made here are never freed", leak->bytes,
            leak->count, leak->count == 1 ? "" : "s");
    sim_advise(finding, "free each allocation after its last use: cudaFree goes with cudaMalloc, "
                        "and cudaFreeHost with cudaMallocHost");
}

void sim_report_leaks(void)
{
    if (!sim_settings.lists_leaks)
        return;
    struct leak *leaks = NULL;
    size_t count = 0, capacity = 0;
    for (const struct sim_region *region = sim_region_after(NULL); region;
         region = sim_region_after(region->start)) {
        if (!sim_is_allocation(region))
            continue;
        const struct sim_line line = sim_line_at(sim_allocated_at(region), 0);
        size_t i = 0;
        while (i < count && !sim_same_line(leaks[i].line, line))
            i++;
        if (i == count)
            WW_PUSH(leaks, count, capacity, (struct leak){line, sim_allocated_at(region), 0, 0});
        leaks[i].count++;
        leaks[i].bytes += region->bytes;
    }
    for (size_t i = 0; i < count; i++)
        report_leak(&leaks[i]);
    free(leaks);
    sim_print_findings();
}
