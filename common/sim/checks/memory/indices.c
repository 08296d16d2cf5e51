#include "checks/memory/indices.h"
#include "checks/sanitizer.h"
#include "core/lookup.h"
#include "core/stopping.h"
#include "report/findings.h"
#include "simcc/locals.h"

/* ---- What the compiler and simcc know of one subscript in the source ---- */

enum { MOST_DIMENSIONS = 4 };

/** The compiler's own record of a check. */
struct bounds_check {
    struct sim_location location;
    const struct sim_type *array_type, *index_type;
};

struct subscript {
    bool is_users;
    char kind;             /**< As in simcc/rewrite/subscripts.h, or 0 for an unknown array. */
    int count;             /**< How many subscripts follow the name. */
    struct ww_phrase name; /**< As written, such as `tile` or `p[i].v`. */
    /** Of the array that is indexed: for `tile[y][x]`, all of `tile` at y, and one row at x. */
    int dimensions;
    size_t lengths[MOST_DIMENSIONS];
};

/** A compiler may drop the folders of a path, or add some. */
static bool names_file(const char *path, const char *end, const char *file)
{
    const char *name = basename(file);
    const size_t length = strlen(name);
    return (size_t)(end - path) >= length && memcmp(end - length, name, length) == 0;
}

static void find_name(struct subscript *subscript, const struct sim_location *location)
{
    long least = LONG_MAX;
    for (const char *at = sim_subscripts, *end; at < sim_subscripts_end; at = end + 1) {
        end = strchrnul(at, '\n');
        char *rest;
        if (strtoul(at, &rest, 10) != location->line || !names_file(rest, end, location->file))
            continue;
        const long distance = labs(strtol(rest, &rest, 10) - (long)location->column);
        if (distance >= least)
            continue;
        least = distance;
        subscript->kind = rest[1];
        subscript->count = (int)strtol(rest + 2, &rest, 10);
        subscript->name = ww_phrase("%.*s", (int)strcspn(rest + 1, " "), rest + 1);
    }
}

/** The type's name ends in its lengths, as in `'int [8][8]'` or `'row' (aka 'int[8]')`. */
static void read_lengths(struct subscript *subscript, const char *type)
{
    const char *last = strrchr(type, '[');
    const char *first = last;
    while (first && first > type && first[-1] == ']')
        first = memrchr(type, '[', (size_t)(first - type));
    for (; first && *first == '[' && subscript->dimensions < MOST_DIMENSIONS;
         first = strchr(first, ']') + 1)
        subscript->lengths[subscript->dimensions++] = strtoul(first + 1, NULL, 10);
}

/** The result lasts as long as the program. */
static const struct subscript *subscript_of(const struct bounds_check *check)
{
    static struct sim_lookup known;
    struct subscript *subscript = sim_lookup_get(&known, (uintptr_t)check);
    if (subscript)
        return subscript;
    subscript = sim_lookup_item(&known, (uintptr_t)check, sizeof *subscript);
    subscript->is_users = sim_is_users_file(check->location.file);
    if (subscript->is_users)
        find_name(subscript, &check->location);
    read_lengths(subscript, check->array_type->name);
    return subscript;
}

/* ---- From a bad index to its access ---- */

/** How many other accesses may come between an index and its own, as in `a[bad][column[i]]`. */
enum { PATIENCE = 4 };

/** A variable, wherever it lives. */
struct object {
    const struct simcc_variable *variable;
    const char *start;
    size_t bytes;
    bool is_local;
};

/** The bad indices of one subscripted name, whose access is about to come. */
static struct suspicion {
    const struct sim_thread *thread;
    const struct subscript *subscript;
    struct sim_call call;
    struct object object;
    int patience;
    unsigned bad; /**< A bit for each dimension whose index is known. */
    int64_t indices[MOST_DIMENSIONS];
    size_t lengths[MOST_DIMENSIONS]; /**< 0 where it is not known. */
} suspicion;

/** sim_current's innermost variable of this name, or null if it has announced none. */
static const struct simcc_local *local_named(const char *name, size_t length)
{
    const struct simcc_local *local = sim_current->locals;
    while (local &&
           (strncmp(local->variable->name, name, length) != 0 || local->variable->name[length]))
        local = local->outer;
    return local;
}

static bool is_named(const struct sim_region *region, const char *name)
{
    return region->variable && strcmp(region->variable->name, name) == 0;
}

/** For a member, such as `s.v`, only a local `s` is found. The other checks watch the rest. */
static struct object find_object(const struct subscript *subscript)
{
    const char *name = subscript->name.text;
    const size_t root = strcspn(name, ".[-");
    const struct simcc_local *local = local_named(name, root);
    if (subscript->kind == 'p' ? !name[root] || strstr(name, "->") : subscript->kind == 'c')
        return (struct object){0};
    if (local && subscript->kind != 'v' && (local->variable->dimensions || name[root] == '.'))
        return (struct object){local->variable, (char *)local->start, local->variable->bytes, true};
    if (subscript->kind == 'p' || subscript->kind == 'l')
        return (struct object){0};
    const struct sim_region *region = sim_current->block->shared;
    while (region && !is_named(region, name))
        region = region->next;
    if (!region)
        for (region = sim_region_after(NULL); region && (region->owner || !is_named(region, name));)
            region = sim_region_after(region->start);
    return region ? (struct object){region->variable, region->start, region->bytes, false}
                  : (struct object){0};
}

static void advise(struct sim_finding *finding, int64_t index, bool is_inside)
{
    const struct object *object = &suspicion.object;
    const bool is_own = object->is_local || suspicion.subscript->kind == 'l';
    const bool is_one_past =
        (size_t)index == suspicion.subscript->lengths[0] && (size_t)index != threadIdx.x;
    if (index < 0 || index > INT32_MAX)
        sim_advise(finding,
                   "the index is below zero: the first threads have no neighbour on that side");
    else if (is_inside)
        sim_advise(finding, "this reaches the next row or member, and a GPU does not notice: test "
                            "each index against its own length");
    else if (is_own && sim_grid.threads > 1 && !is_one_past)
        sim_advise(finding,
                   "this is the thread's own array, which is not indexed like the block's: count "
                   "its items from 0, with no threadIdx or block size in the index. Only a "
                   "__shared__ array is one for the whole block");
    else
        sim_advise(finding, "an index runs from 0 to the length less 1: check the loop's bound, "
                            "and that the array is as long as the data");
}

/** A write outside a local would wreck the thread's other variables, so that stops the grid. */
static void report(enum sim_severity severity, const char *verb, struct ww_phrase what,
                   int64_t index, bool stops)
{
    struct sim_finding *finding = sim_open_finding(SIM_OUT_OF_BOUNDS, severity, suspicion.call);
    if (finding) {
        sim_accuse(finding, "%s %s", verb, what.text);
        advise(finding, index, severity == SIM_WARNING);
        finding->cause = suspicion.object.variable;
    }
    if (stops)
        sim_stop_grid(cudaErrorIllegalAddress);
}

/** For when only the bad index itself is known. */
static struct ww_phrase describe_index(const struct subscript *subscript, int64_t index)
{
    const char *name = subscript->kind ? subscript->name.text : "an array";
    if (subscript->count == 1)
        return ww_phrase("%s[%" PRId64 "], but %s has %zu elements", name, index, name,
                         subscript->lengths[0]);
    return ww_phrase("index %" PRId64 " of %s, in a dimension that has %zu elements", index, name,
                     subscript->lengths[0]);
}

static void learn_lengths(const struct object *object)
{
    const struct simcc_variable *variable = object->variable;
    const int last = variable->dimensions - 1;
    size_t inner = variable->element_bytes;
    if (last > 0)
        suspicion.lengths[last] = variable->row_length;
    if (last > 1)
        suspicion.lengths[last - 1] = variable->plane_rows;
    for (int dimension = 1; dimension <= last; dimension++)
        inner *= suspicion.lengths[dimension];
    suspicion.lengths[0] = inner ? object->bytes / inner : 0;
}

void simcc_index_failed(const struct bounds_check *check, uintptr_t bits)
{
    if (!sim_current || sim_is_unchecked() || sim_is_rehearsing())
        return;
    const struct subscript *subscript = subscript_of(check);
    const int64_t index = sim_integer_value(check->index_type, bits);
    // A last member of length 1 stands for an array of any length.
    if (!subscript->is_users || !subscript->lengths[0] ||
        (subscript->lengths[0] == 1 && (subscript->kind == 'p' || !subscript->kind)))
        return;
    const struct object object = find_object(subscript);
    const bool continues = (sim_grid.detours & SIM_BAD_INDEX) && suspicion.thread == sim_current &&
                           suspicion.object.start == object.start &&
                           suspicion.call.pc != SIM_CALLER().pc;
    if (!continues)
        suspicion = (struct suspicion){.thread = sim_current, .object = object};
    suspicion.subscript = subscript;
    suspicion.call = SIM_CALLER();
    suspicion.patience = PATIENCE;
    const int dimension = object.variable && subscript->kind != 'p'
                              ? object.variable->dimensions - subscript->dimensions
                              : 0;
    if (object.variable && subscript->kind != 'p' && object.variable->dimensions <= 3)
        learn_lengths(&object);
    // Another function's array may have the same name.
    if (!object.variable || dimension < 0 ||
        (subscript->kind != 'p' && (dimension > 2 || !suspicion.lengths[0] ||
                                    suspicion.lengths[dimension] != subscript->lengths[0]))) {
        const bool is_outside =
            subscript->kind && subscript->kind != 'p' && subscript->count <= subscript->dimensions;
        sim_grid.detours &= ~SIM_BAD_INDEX;
        if (subscript->kind != 'a')
            report(is_outside ? SIM_ERROR : SIM_WARNING, "uses", describe_index(subscript, index),
                   index, is_outside);
        return;
    }
    suspicion.bad |= 1U << dimension;
    suspicion.indices[dimension] = index;
    sim_grid.detours |= SIM_BAD_INDEX;
}

/** Works out the good indices from the address. Returns false if it is some other access. */
static bool solve(const void *address)
{
    const struct simcc_variable *variable = suspicion.object.variable;
    size_t strides[MOST_DIMENSIONS], stride = variable->element_bytes;
    size_t rest = (uintptr_t)address - (uintptr_t)suspicion.object.start;
    for (int dimension = variable->dimensions; dimension-- > 0;) {
        strides[dimension] = stride;
        stride *= suspicion.lengths[dimension];
        if (suspicion.bad >> dimension & 1)
            rest -= (size_t)suspicion.indices[dimension] * strides[dimension];
    }
    for (int dimension = 0; dimension < variable->dimensions; dimension++) {
        const size_t index = rest / strides[dimension];
        rest %= strides[dimension];
        if (suspicion.bad >> dimension & 1 ? index != 0 : index >= suspicion.lengths[dimension])
            return false;
        if (!(suspicion.bad >> dimension & 1))
            suspicion.indices[dimension] = (int64_t)index;
    }
    return true;
}

static struct ww_phrase describe_element(void)
{
    const struct simcc_variable *variable = suspicion.object.variable;
    struct ww_phrase element = ww_phrase("%s", variable->name), shape = ww_phrase("%s", "");
    for (int dimension = 0; dimension < variable->dimensions; dimension++) {
        element = ww_phrase("%s[%" PRId64 "]", element.text, suspicion.indices[dimension]);
        shape =
            ww_phrase("%s%s%zu", shape.text, dimension ? " x " : "", suspicion.lengths[dimension]);
    }
    return ww_phrase("%s, but %s has %s elements", element.text, variable->name, shape.text);
}

/** A member's place in its struct is not known, but an element is no larger than the whole. */
static bool may_be_member(const void *address)
{
    const uint64_t index = (uint64_t)suspicion.indices[0];
    const uint64_t steps = (suspicion.indices[0] < 0 ? -index : index) + 1;
    const uint64_t reach = steps * (suspicion.object.bytes / suspicion.subscript->lengths[0]);
    return (uintptr_t)address - (uintptr_t)suspicion.object.start + reach <
           suspicion.object.bytes + 2 * reach;
}

bool sim_explain_index(const void *address, enum sim_access_kind kind)
{
    if (!(sim_grid.detours & SIM_BAD_INDEX))
        return false;
    const struct object *object = &suspicion.object;
    const bool is_member = suspicion.subscript->kind == 'p';
    const bool is_mine = suspicion.thread == sim_current;
    const bool is_it = is_mine && (is_member ? may_be_member(address) : solve(address));
    if (is_it || !is_mine || --suspicion.patience == 0)
        sim_grid.detours &= ~SIM_BAD_INDEX;
    const size_t offset = (uintptr_t)address - (uintptr_t)object->start;
    const bool is_inside = offset < object->bytes;
    // With only the first index bad, the check of stray accesses has the same words and more
    // advice.
    if (!is_it || (!object->is_local && suspicion.bad == 1 && !sim_region_at(address)))
        return false;
    const int64_t index = suspicion.indices[__builtin_ctz(suspicion.bad)];
    const size_t guard = object->is_local ? 0 : sim_guard_bytes(sim_region_at(object->start));
    const bool is_guarded = offset + guard / 2 < object->bytes + guard;
    report(is_inside ? SIM_WARNING : SIM_ERROR, sim_verb(kind, false),
           is_member ? describe_index(suspicion.subscript, index) : describe_element(), index,
           !is_inside && !is_guarded);
    return true;
}

static void check_access(const struct sim_access *access)
{
    sim_explain_index(sim_address_of(access), access->kind);
}

const struct sim_listener sim_index_listener = {.access = check_access, .has_shortcut = true};
