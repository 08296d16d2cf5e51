#include "tools/compiler/accesses.h"
#include "report/names.h"

/** About as many values as a thread has registers for. */
enum { REMEMBERED = 128, WIDEST = 16, WORD = 4 };

static struct access {
    struct sim_value address;
    const struct sim_event *event;
    size_t offset;
    sim_node_id node, waiter; /**< The second has the data of a store. */
    sim_node_id leader;       /**< The node of the instruction that makes it. */
    bool is_restricted;
    bool is_stale; /**< The memory may have changed since. */
    bool is_seen;  /**< It is a store that something may have read. */
    struct sim_value stored[WIDEST / WORD];
} accesses[REMEMBERED];
static size_t count;
static sim_node_id last_local_store;

/** The one with @p age others after it, or null. */
static struct access *earlier_by(size_t age)
{
    return age < count && age < REMEMBERED ? &accesses[(count - 1 - age) % REMEMBERED] : NULL;
}

void sim_begin_accesses(void)
{
    count = last_local_store = 0;
}

void sim_forget_registers(void)
{
    for (size_t age = 0; earlier_by(age); age++) {
        struct access *earlier = earlier_by(age);
        // What a restricted pointer only reads cannot change.
        earlier->is_stale |= !earlier->is_restricted || sim_writes(earlier->event->kind);
        earlier->is_seen = true;
    }
}

/* ---- What the compiler can tell of two addresses ---- */

static bool has_same_base(struct sim_value a, struct sim_value b)
{
    return a.node == b.node && a.scale == b.scale;
}

static bool is_same(const struct access *a, const struct access *b)
{
    return has_same_base(a->address, b->address) && a->address.constant == b->address.constant &&
           a->event->bytes == b->event->bytes && a->event->region == b->event->region;
}

static bool may_overlap(const struct access *a, const struct access *b)
{
    const struct sim_region *x = a->event->region, *y = b->event->region;
    if (x != y) // Only two plain pointers may point to the same array.
        return !x->variable && !y->variable && !a->is_restricted && !b->is_restricted;
    const int64_t distance = b->address.constant - a->address.constant;
    return !has_same_base(a->address, b->address) ||
           (distance < (int64_t)a->event->bytes && -distance < (int64_t)b->event->bytes);
}

/** The widest access that is known to be aligned at this address, less its constant. */
static size_t alignment_of(const struct access *access, const struct simcc_parameter *array)
{
    const struct sim_value base = {access->address.node, access->address.scale, 0};
    const size_t known = access->event->region->space == SIMCC_SHARED ? 1U << sim_zeros_of(base)
                         : array                                      ? array->alignment
                                                                      : 1;
    return known < WIDEST ? known : WIDEST;
}

static bool is_neighbour(const struct access *a, const struct access *b, size_t alignment)
{
    return a->event->kind == b->event->kind && a->event->region == b->event->region &&
           has_same_base(a->address, b->address) && a->offset / alignment == b->offset / alignment;
}

/* ---- Hooks ---- */

static void drop(sim_node_id id)
{
    sim_node_of(id)->marks |= SIM_IS_DROPPED;
}

static void meet(struct access *access, struct access *earlier, size_t alignment)
{
    const bool writes = sim_writes(access->event->kind), wrote = sim_writes(earlier->event->kind);
    const bool is_plain = sim_is_plain(access->event->kind) && sim_is_plain(earlier->event->kind);
    struct sim_node *node = sim_node_of(access->node);
    const bool is_alone = access->leader == access->node;
    if (is_plain && !earlier->is_stale && is_same(access, earlier)) {
        if (!writes && is_alone) {
            access->leader = wrote ? 0 : earlier->leader;
            memcpy(access->stored, earlier->stored, sizeof access->stored);
            access->node = earlier->node;
            node->marks |= SIM_IS_DROPPED;
        } else if (writes && wrote && !earlier->is_seen) {
            drop(earlier->node);
        }
    } else if (is_plain && is_alone && earlier->leader && access->event->bytes < alignment &&
               !(writes ? earlier->is_seen : earlier->is_stale) &&
               is_neighbour(access, earlier, alignment)) {
        access->leader = node->operands[0] = earlier->leader;
        sim_node_of(access->leader)->wide_bytes += access->event->bytes;
        node->marks |= SIM_IS_DROPPED;
    }
    if (!may_overlap(access, earlier) || node != sim_node_of(access->node))
        return;
    earlier->is_stale |= writes;
    earlier->is_seen |= !writes || !sim_is_plain(access->event->kind);
    if (wrote && !node->after)
        node->after = earlier->waiter ? earlier->waiter : earlier->node;
}

sim_node_id sim_announce_access(const struct sim_path_entry *entry, struct sim_value address)
{
    const struct sim_event *event = entry->event;
    const struct sim_region *region = event->region;
    const struct simcc_parameter *array =
        region->variable ? NULL : sim_parameter_for(region, region->start + entry->offset);
    const sim_node_id base = sim_in_register((struct sim_value){address.node, address.scale, 0});
    const sim_node_id id =
        sim_new_node(&sim_recipes.nothing, base, 0,
                     SIM_HAS_EFFECT | (sim_writes(event->kind) ? SIM_IS_STORE : 0));
    sim_node_of(id)->tally = event->tally;
    sim_node_of(id)->wide_bytes = (unsigned char)(event->bytes < WIDEST ? event->bytes : WIDEST);
    if (region->space == SIMCC_CONSTANT && !base) // An instruction can name it as an operand.
        drop(id);
    struct access access = {
        address,
        event,
        entry->offset,
        id,
        .leader = id,
        .is_restricted = region->space == SIMCC_CONSTANT || (array && array->is_restricted)};
    const size_t alignment = alignment_of(&access, array);
    for (size_t age = 0; access.node == id && earlier_by(age); age++)
        meet(&access, earlier_by(age), alignment);
    accesses[count++ % REMEMBERED] = access;
    return id;
}

/* ---- Loads and stores ---- */

/** The announced access that holds @p address, or null. */
static struct access *access_at(struct sim_value address, bool writes, size_t *offset)
{
    for (size_t age = 0; earlier_by(age); age++) {
        struct access *earlier = earlier_by(age);
        *offset = (size_t)(address.constant - earlier->address.constant);
        if (has_same_base(address, earlier->address) && *offset < earlier->event->bytes &&
            sim_writes(earlier->event->kind) == writes)
            return earlier;
    }
    return NULL;
}

/** An array whose index is no constant cannot be in registers. */
static sim_node_id use_local_memory(struct sim_value address, sim_node_id value, unsigned marks)
{
    const sim_node_id id = sim_new_node(&sim_recipes.local, address.node, value, marks);
    sim_node_of(id)->after = last_local_store;
    sim_node_of(id)->wide_bytes = sim_node_of(address.node)->marks & SIM_VARIES ? 0 : WORD;
    return id;
}

static struct sim_value unannounced(struct sim_value address, unsigned bytes)
{
    const void *pointer = (const void *)address.constant; // NOLINT(performance-no-int-to-ptr)
    if (address.node)
        return sim_apply(&sim_recipes.nothing, SIM_DO_LOAD, 1, &address);
    if (!sim_is_constant(pointer))
        return sim_input(sim_key_of(address),
                         (uintptr_t)pointer - (uintptr_t)&threadIdx < sizeof threadIdx ? SIM_VARIES
                                                                                       : 0);
    int64_t bits = 0;
    memcpy(&bits, pointer, bytes < sizeof bits ? bytes : sizeof bits);
    return sim_constant(bits);
}

struct sim_value sim_load_word(struct sim_value address, unsigned bytes)
{
    if (sim_node_of(address.node)->marks & SIM_IS_LOCAL)
        return sim_value_of(use_local_memory(address, 0, SIM_VARIES));
    size_t offset;
    const struct access *access = access_at(address, false, &offset);
    if (!access)
        return unannounced(address, bytes);
    if (offset < WIDEST && access->stored[offset / WORD].scale)
        return access->stored[offset / WORD];
    const struct sim_value whole = sim_value_of(access->node);
    return offset ? sim_apply(&sim_recipes.nothing, offset, 1, &whole) : whole;
}

void sim_store_word(struct sim_value address, struct sim_value value)
{
    const sim_node_id data = sim_in_register(value);
    if (sim_node_of(address.node)->marks & SIM_IS_LOCAL) {
        last_local_store = use_local_memory(address, data, SIM_HAS_EFFECT | SIM_IS_STORE);
        return;
    }
    size_t offset;
    struct access *access = access_at(address, true, &offset);
    // The value may be computed after the hook, so a later node has to wait for it.
    const sim_node_id id = sim_new_node(&sim_recipes.nothing, data, 0, SIM_HAS_EFFECT);
    if (!access)
        return;
    sim_node_of(id)->after = access->node;
    access->waiter = id;
    if (offset < WIDEST)
        access->stored[offset / WORD] = value;
}
