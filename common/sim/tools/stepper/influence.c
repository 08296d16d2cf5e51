#include "tools/stepper/influence.h"
#include "core/events.h"
#include "core/memory/shared.h"
#include "platform/mappings.h"
#include "platform/processes.h"

enum { KEPT_BYTES = 64, NONE = SIM_TRACED_EVENTS };

/* The copies' work is counted and not timed, so that a slow or busy computer makes the same page.
 * Each charge is roughly the nanoseconds that the thing takes. */
enum { STEP_WORK = 25, EVENT_WORK = 300, COPY_WORK = 1000000, COPIED_PAGE_WORK = 40 };
static const uint64_t MOST_WORK = 6000000000;

/* The most telling come first, in case the work is cut short. */
enum change {
    MAKE_LARGE,
    /* A zero hides whatever it multiplies. So fill in the zeros, and compare with a run in which
     * only that is done. It counts only where the thread takes the same branches as it really did.
     */
    MAKE_LARGE_WITHOUT_ZEROS,
    FLIP_LOWEST_BIT,
    MAKE_NEGATIVE,
    MAKE_ZERO,
    /* None of those moves `a != b`. So make every other read 1, and compare with a run in which all
     * are. That is far from the real run, so it counts only where nothing else was found. */
    MAKE_ODD_ONE_OUT,
    CHANGES
};

typedef uint64_t turn_set[SIM_TRACED_EVENTS / 64];

/** One event of a thread, as the script has it, and what experiments have shown of it. */
struct cue {
    const void *pc, *address;
    enum sim_event_kind kind;
    unsigned turn;
    uint64_t branches;                    /**< A hash of the thread's way to it. */
    uint64_t written, written_in_control; /**< Hashes. The second is 0 if unknown. */
    unsigned char read[KEPT_BYTES];
    turn_set tested, depends, compares;
};

struct script {
    unsigned length;
    bool reads_zero;
};

/** What is known of one recorded block. All copies share it. */
struct study {
    size_t bytes;
    uint64_t work; /**< Of all its copies so far. */
    struct script scripts[SIM_MAX_THREADS];
    struct cue cues[]; /**< By turn, then by thread: nearly the order in which they are used. */
};

static struct study *studies[SIM_RECORDED_BLOCKS];
static struct study *study; /* That of the block that is being measured. */

/* The rest is each copy's own. */
static struct {
    const struct sim_block *block; /**< Null in the original, once its copies have ended. */
    unsigned turns, unfinished_threads;
    uint64_t most_work;             /**< The copy ends when `work` passes this. */
    bool writes_script, is_control; /**< A control changes no read. */
    enum change change;
    struct actor {
        unsigned turn, changed_turn;
        uint64_t branches;
        bool has_strayed; /**< It came to its latest event by another way than the script's. */
    } actors[SIM_MAX_THREADS];
    /** The last write, which is announced before it happens. */
    struct due_write {
        struct cue *cue;
        unsigned thread;
        const char *address;
        size_t bytes;
    } due;
} run;

static struct cue *cue_at(struct study *in, unsigned thread, unsigned turn)
{
    return &in->cues[turn * sim_grid.threads + thread];
}

static bool is_read(enum sim_event_kind kind)
{
    return kind == SIM_LOADED || kind == SIM_UPDATED || kind == SIM_RECEIVED || kind == SIM_VOTED;
}

static bool is_write(enum sim_event_kind kind)
{
    return kind == SIM_STORED || kind == SIM_UPDATED || kind == SIM_PASSED;
}

static bool has_turn(const turn_set set, unsigned turn)
{
    return set[turn / 64] >> turn % 64 & 1;
}

static void add_turn(turn_set set, unsigned turn)
{
    set[turn / 64] |= 1ULL << turn % 64;
}

/** Whether the change is compared with a control, and not with the script. */
static bool needs_control(enum change change)
{
    return change == MAKE_LARGE_WITHOUT_ZEROS || change == MAKE_ODD_ONE_OUT;
}

/* ---- In a copy ---- */

static void spend(unsigned units)
{
    study->work += units;
    if (study->work > run.most_work)
        sim_end_copy();
}

static void conclude(unsigned thread, struct cue *cue, bool depends)
{
    const unsigned changed = run.actors[thread].changed_turn;
    if (changed == NONE || needs_control(run.change))
        return;
    add_turn(cue->tested, changed);
    if (depends)
        add_turn(cue->depends, changed);
}

static void skip_to(unsigned thread, unsigned turn)
{
    for (struct actor *actor = &run.actors[thread]; actor->turn < turn; actor->turn++) {
        struct cue *cue = cue_at(study, thread, actor->turn);
        conclude(thread, cue, is_write(cue->kind));
    }
}

/** The turn at which the script has this event, or NONE. The changed read may have led the thread
 *  past part of it, but hardly past the next lap of the loop that the read is in. */
static unsigned find_turn(unsigned thread, const void *pc, enum sim_event_kind kind)
{
    const struct actor *actor = &run.actors[thread];
    for (unsigned turn = actor->turn; turn < study->scripts[thread].length; turn++) {
        const struct cue *cue = cue_at(study, thread, turn);
        if (cue->pc == pc && cue->kind == kind)
            return turn;
        if (turn <= actor->changed_turn ||
            cue->pc == cue_at(study, thread, actor->changed_turn)->pc)
            break;
    }
    return NONE;
}

/** Moves @p thread on by one event. Returns null if the script does not have it. */
static struct cue *take_cue(const struct sim_thread *thread, const void *pc,
                            enum sim_event_kind kind, const void *address)
{
    struct script *script = &study->scripts[thread->rank];
    struct actor *actor = &run.actors[thread->rank];
    spend(EVENT_WORK);
    if (run.writes_script && script->length < run.turns) {
        *cue_at(study, thread->rank, script->length) = (struct cue){.pc = pc,
                                                                    .address = address,
                                                                    .kind = kind,
                                                                    .turn = script->length,
                                                                    .branches = actor->branches};
        script->length++;
    }
    const unsigned turn = find_turn(thread->rank, pc, kind);
    if (turn == NONE)
        return NULL;
    skip_to(thread->rank, turn);
    struct cue *cue = cue_at(study, thread->rank, actor->turn++);
    run.unfinished_threads -= actor->turn == run.turns;
    actor->has_strayed = actor->branches != cue->branches;
    if (!is_write(kind) || address != cue->address)
        conclude(thread->rank, cue, address != cue->address);
    return cue;
}

static void see_write(unsigned thread, struct cue *cue, const void *value, size_t bytes)
{
    if (!cue)
        return;
    uint64_t hash = 1;
    for (size_t i = 0; i < bytes; i++)
        hash = sim_mix(hash, ((const unsigned char *)value)[i]);
    if (run.writes_script)
        cue->written = hash;
    conclude(thread, cue, hash != cue->written);

    const unsigned changed = run.actors[thread].changed_turn;
    const bool without_zeros = run.change == MAKE_LARGE_WITHOUT_ZEROS;
    if (!needs_control(run.change) || (without_zeros && run.actors[thread].has_strayed))
        return;
    if (run.is_control)
        cue->written_in_control = hash;
    else if (changed != NONE && cue->written_in_control && hash != cue->written_in_control)
        add_turn(without_zeros ? cue->depends : cue->compares, changed);
}

static bool is_zero(const unsigned char *value, size_t bytes, bool is_integer)
{
    for (size_t i = 0; i + 1 < bytes; i++)
        if (value[i])
            return false;
    return bytes && (value[bytes - 1] & (is_integer ? 0xff : 0x7f)) == 0; // A float may be -0.
}

/** Puts what the thread is to read at @p value. */
static void give_read(unsigned thread, struct cue *cue, void *value, size_t bytes,
                      enum simcc_type type)
{
    // These bytes make an integer or a float of any size large, or negative.
    static const int fillers[] = {[MAKE_LARGE] = 0x7b,
                                  [MAKE_LARGE_WITHOUT_ZEROS] = 0x7b,
                                  [MAKE_NEGATIVE] = 0xfb,
                                  [MAKE_ZERO] = 0};
    enum { NEAR_ONE = 0x3f }; // As every byte of a float.
    if (!cue)
        return;
    const size_t kept = bytes < KEPT_BYTES ? bytes : KEPT_BYTES;
    if (run.writes_script)
        memcpy(cue->read, value, kept);
    else if (memcmp(value, cue->read, kept) != 0) // It may be in read-only memory.
        memcpy(value, cue->read, kept);
    const bool is_integer = type == SIMCC_SIGNED || type == SIMCC_UNSIGNED;
    const bool was_zero = is_zero(cue->read, kept, is_integer);
    study->scripts[thread].reads_zero |= was_zero;

    const bool is_changed = cue->turn == run.actors[thread].changed_turn;
    if (run.change == MAKE_ODD_ONE_OUT)
        *(unsigned char *)memset(value, 0, bytes) = !is_changed;
    else if (is_changed && run.change == FLIP_LOWEST_BIT)
        *(unsigned char *)value ^= 1;
    else if (is_changed)
        memset(value, fillers[run.change], bytes);
    else if (was_zero && run.change == MAKE_LARGE_WITHOUT_ZEROS && is_integer)
        *(unsigned char *)value = 1;
    else if (was_zero && run.change == MAKE_LARGE_WITHOUT_ZEROS)
        memset(value, NEAR_ONE, bytes);
}

static void see_due_write(void)
{
    see_write(run.due.thread, run.due.cue,
              run.due.cue ? sim_bytes_in(run.block, run.due.address) : NULL, run.due.bytes);
    run.due = (struct due_write){0};
}

static void hear_step(struct sim_call call)
{
    if (!run.block)
        return;
    spend(STEP_WORK);
    struct actor *actor = &run.actors[sim_current->rank];
    if (sim_current->block == run.block)
        actor->branches = sim_mix(actor->branches, (uintptr_t)call.pc);
}

static void hear_access(const struct sim_access *access)
{
    // What a program gives to cudaHostRegister may be a mapped file, which a copy would change.
    if (sim_is_copy && access->region->space == SIMCC_PINNED && !access->region->guarded)
        sim_end_copy();
    if (!run.block)
        return;
    char *address = sim_address_of(access);
    const enum sim_event_kind kind = sim_event_kind_of(access);
    // gcc announces the load of a struct's copy between its store and the copying.
    if (kind != SIM_LOADED || (uintptr_t)(address - run.due.address) < run.due.bytes ||
        (uintptr_t)(run.due.address - address) < access->bytes)
        see_due_write();
    if (!run.unfinished_threads && !run.due.cue)
        sim_end_copy();
    if (sim_current->block != run.block) {
        spend(EVENT_WORK);
        return;
    }
    struct cue *cue = take_cue(sim_current, access->call.pc, kind, address);
    if (is_read(kind))
        give_read(sim_current->rank, cue, address, access->bytes,
                  sim_element_at(access->region, access->offset).type);
    if (is_write(kind))
        run.due = (struct due_write){cue, sim_current->rank, address, access->bytes};
}

static void exchange(const struct sim_thread *thread, const void *passed, void *result,
                     size_t bytes, enum simcc_type type, enum sim_event_kind kind)
{
    see_write(thread->rank, take_cue(thread, thread->call.pc, SIM_PASSED, NULL), passed, bytes);
    give_read(thread->rank, take_cue(thread, thread->call.pc, kind, NULL), result,
              kind == SIM_VOTED ? sizeof(unsigned) : bytes,
              kind == SIM_VOTED ? SIMCC_UNSIGNED : type);
}

static void hear_warp_operation(const struct sim_thread *lanes, unsigned present)
{
    if (lanes->block != run.block)
        return;
    SIM_EACH_LANE (lane, present) {
        struct sim_warp_request *request = lanes[lane].request.warp;
        if (request->operation == SIMCC_SYNCWARP)
            take_cue(&lanes[lane], lanes[lane].call.pc, SIM_SYNCED_WARP, NULL);
        else
            exchange(&lanes[lane], &request->value, &request->result, request->bytes, request->type,
                     request->operation <= SIMCC_SHUFFLE_XOR ? SIM_RECEIVED : SIM_VOTED);
    }
}

static void hear_meeting(const struct sim_block *block, unsigned first, unsigned count,
                         bool shuffle)
{
    for (unsigned rank = first; block == run.block && rank < first + count; rank++) {
        const struct sim_thread *thread = &block->threads[rank];
        const struct sim_tile_request *request = thread->request.tile;
        if (thread->wait != SIM_EXITED && shuffle)
            exchange(thread, request->mine, request->result, request->bytes, SIMCC_BYTES,
                     SIM_RECEIVED);
        else if (thread->wait != SIM_EXITED)
            take_cue(thread, thread->call.pc, SIM_SYNCED_BLOCK, NULL);
    }
}

static void end_block(struct sim_block *block)
{
    see_due_write();
    if (block != run.block)
        return;
    for (unsigned rank = 0; rank < sim_grid.threads; rank++)
        if (block->threads[rank].wait == SIM_EXITED)
            skip_to(rank, study->scripts[rank].length);
    sim_end_copy();
}

/* ---- In the original ---- */

/** Picks each thread's first read after the one last changed. Returns false if none has one. */
static bool choose_next_reads(bool first)
{
    bool any = false;
    for (unsigned rank = 0; rank < sim_grid.threads; rank++) {
        const struct script *script = &study->scripts[rank];
        unsigned turn = first ? 0 : run.actors[rank].changed_turn + 1;
        while (turn < script->length && !is_read(cue_at(study, rank, turn)->kind))
            turn++;
        run.actors[rank].changed_turn = turn < script->length ? turn : NONE;
        any |= turn < script->length;
    }
    return any;
}

/** Returns true in a copy, which may do as much work as @p patience. */
static bool fork_counted_copy(uint64_t patience)
{
    study->work += COPY_WORK + COPIED_PAGE_WORK * (uint64_t)(sim_allocations().bytes / 4096);
    run.most_work = study->work + patience;
    return sim_fork_copy();
}

/** The script supplies what other blocks wrote, so they can wait. */
static bool fork_experiment(uint64_t patience)
{
    if (!fork_counted_copy(patience))
        return false;
    for (struct sim_block *slot = sim_grid.slots; slot < sim_grid.slots + sim_grid.slot_count;
         slot++)
        slot->work += slot == run.block ? 0 : UINT32_MAX;
    return true;
}

/** Readies the control for the next change. Returns false if that change can show nothing. */
static bool prepare_control(void)
{
    bool reads_zero = false;
    for (unsigned rank = 0; rank < sim_grid.threads; rank++) {
        reads_zero |= study->scripts[rank].reads_zero;
        for (unsigned turn = 0; turn < study->scripts[rank].length; turn++)
            cue_at(study, rank, turn)->written_in_control = 0;
    }
    return reads_zero || run.change != MAKE_LARGE_WITHOUT_ZEROS;
}

void sim_measure_influence(const struct sim_block *block, unsigned which, unsigned turns)
{
    const size_t bytes = sizeof *study + sizeof *study->cues * turns * sim_grid.threads;
    study = studies[which] = sim_share_with_copies(bytes);
    study->bytes = bytes;
    run.block = block;
    run.turns = turns;
    run.change = 0;
    run.unfinished_threads = sim_grid.threads;
    for (unsigned rank = 0; rank < sim_grid.threads; rank++)
        run.actors[rank].changed_turn = NONE;
    run.writes_script = true;
    if (fork_counted_copy(MOST_WORK))
        return;
    run.writes_script = false;

    const uint64_t patience = 4 * study->work; // A changed read may be the bound of a loop.
    for (; run.change < CHANGES && study->work < MOST_WORK; run.change++) {
        if (needs_control(run.change) && !prepare_control())
            continue;
        run.is_control = needs_control(run.change);
        if (run.is_control && fork_experiment(patience))
            return;
        run.is_control = false;
        for (bool first = true; study->work < MOST_WORK && choose_next_reads(first); first = false)
            if (fork_experiment(patience))
                return;
    }
    run.block = NULL;
}

struct sim_influence sim_influence_on(const struct sim_event *event)
{
    static const turn_set none;
    struct study *its = studies[sim_block_of(event)];
    struct sim_influence influence = {.unsure = its->work >= MOST_WORK && is_write(event->kind)};
    const struct cue *cue = cue_at(its, event->thread % sim_grid.threads, event->turn);
    const bool found = memcmp(cue->depends, none, sizeof none) != 0;
    memcpy(influence.reads, found ? cue->depends : cue->compares, sizeof influence.reads);
    // An atomic also reads the value that it replaces.
    const struct sim_event *read = event->kind == SIM_UPDATED ? event : event->before;
    for (; read && is_write(event->kind); read = read->before) {
        if (is_read(read->kind) && !has_turn(cue->tested, read->turn)) {
            add_turn(influence.reads, read->turn);
            influence.unsure = true;
        }
    }
    return influence;
}

static bool may_have_copies(void)
{
    return sim_is_copy || sim_is_recording();
}

static void forget_studies(void)
{
    for (int block = 0; block < SIM_RECORDED_BLOCKS; block++) {
        if (studies[block])
            sim_unmap_pages(studies[block], studies[block]->bytes);
        studies[block] = NULL;
    }
}

const struct sim_listener sim_experiment_listener = {
    .begin_launch = may_have_copies,
    .end_launch = forget_studies,
    .end_block = end_block,
    .step = hear_step,
    .access = hear_access,
    .warp_operation = hear_warp_operation,
    .meeting = hear_meeting,
};
