#include "checks/race/advice.h"
#include "report/listing.h"
#include "report/message.h"

/* ---- What the code was trying to do ---- */

static bool either_is(const struct sim_race_facts *facts, enum sim_access_kind kind)
{
    return facts->kinds[0] == kind || facts->kinds[1] == kind;
}

/** Whether @p one is in the same file as @p other, and not below it. */
static bool comes_first(struct sim_line one, struct sim_line other)
{
    return one.number <= other.number &&
           sim_same_line(other, (struct sim_line){one.file, other.number});
}

/** Whether the source reads write, barrier, read. The write that races is then a later one. */
static bool is_reuse(const struct sim_finding *finding, const struct sim_line lines[2])
{
    const struct sim_race_facts *facts = finding->facts;
    const bool first_writes = sim_writes(facts->kinds[0]);
    if (!finding->round || first_writes == sim_writes(facts->kinds[1]))
        return false;
    const struct sim_line write = lines[!first_writes], read = lines[first_writes];
    const struct sim_line wait =
        sim_line_at(&(struct sim_place){{(uintptr_t)finding->round - 1}}, 0);
    return write.number != wait.number && wait.number != read.number && comes_first(write, wait) &&
           comes_first(wait, read);
}

/** Whether threads also write one element of this variable, on one of the same lines. */
static bool writes_collide(const struct sim_finding *finding)
{
    size_t count;
    struct sim_finding *const *findings = sim_findings(&count);
    for (size_t i = 0; i < count; i++) {
        const struct sim_race_facts *other = findings[i]->facts;
        if (findings[i]->advisor == finding->advisor && findings[i]->cause == finding->cause &&
            other->verdict != SIM_READER_LACKS_FENCE && sim_writes(other->kinds[0]) &&
            sim_writes(other->kinds[1]) && sim_share_a_line(finding, findings[i]))
            return true;
    }
    return false;
}

/** Whether threads of different warps race on one of its lines, be they its own threads or not. */
static bool spans_warps(const struct sim_finding *finding)
{
    size_t count;
    struct sim_finding *const *findings = sim_findings(&count);
    for (size_t i = 0; i < count; i++)
        if (findings[i]->advisor == finding->advisor && findings[i]->reach == SIM_IN_BLOCK &&
            findings[i]->severity >= finding->severity && !findings[i]->dropped &&
            sim_share_a_line(finding, findings[i]))
            return true;
    return false;
}

/* ---- The cures ---- */

static const char *barrier_for(const struct sim_finding *finding)
{
    const struct sim_race_facts *facts = finding->facts;
    if (spans_warps(finding))
        return "__syncthreads()";
    // Unless the code already works by warps, it may be only this block size that keeps them apart.
    return facts->after_warp_barrier ? "__syncwarp()"
                                     : "__syncthreads() (__syncwarp() if one warp works alone)";
}

static const char *fence_prefix(const struct sim_finding *finding)
{
    const struct sim_race_facts *facts = finding->facts;
    return !facts->launch_has_releases || facts->after_wait ? ""
           : finding->reach == SIM_IN_GRID                  ? "a fence waits for no other block: "
                                                            : "a fence waits for no other thread: ";
}

static char *read_beside_an_atomic(const struct sim_finding *finding,
                                   const struct sim_line lines[2], const char *barrier)
{
    const struct sim_race_facts *facts = finding->facts;
    const bool first_writes = sim_writes(facts->kinds[0]);
    const struct sim_line update = lines[!first_writes], read = lines[first_writes];
    if (*facts->trusted)
        return ww_format(
            "atomicCAS does nothing if another thread has changed the word since this "
            "read: use atomicAdd or atomicMax if one fits, or else work out the new "
            "value again from what atomicCAS returns, and repeat it until it succeeds");
    const struct ww_phrase wait =
        finding->reach == SIM_IN_GRID
            ? ww_phrase("end the kernel after the atomics, and read it in a second kernel")
            : ww_phrase("put %s between the atomics and the read", barrier);
    if (comes_first(read, update))
        return ww_format("the word can change between a read and an atomic: drop the read, and use "
                         "the value that the atomic returns; if the read needs the total, %s",
                         wait.text);
    return ww_format("%sfor the total, %s; for a thread's own place in the count, use the value "
                     "that the atomic returns",
                     fence_prefix(finding), wait.text);
}

static char *beside_an_atomic(const struct sim_finding *finding, const struct sim_line lines[2],
                              const char *barrier)
{
    const struct sim_race_facts *facts = finding->facts;
    if (sim_is_atomic(facts->kinds[0]) && sim_is_atomic(facts->kinds[1]))
        return ww_format("an atomic is atomic only for the threads in its scope: drop the _block, "
                         "or use cuda::thread_scope_device");
    if (either_is(facts, SIM_READ) || either_is(facts, SIM_VOLATILE_READ))
        return read_beside_an_atomic(finding, lines, barrier);
    const bool is_flag = facts->after_wait || either_is(facts, SIM_ATOMIC_READ);
    const bool first_is_atomic = sim_is_atomic(facts->kinds[0]);
    const char *or_flag =
        "; to free a lock or set a flag, call __threadfence() and then atomicExch";
    if (is_flag && comes_first(lines[!first_is_atomic], lines[first_is_atomic]))
        return ww_format("the other threads' atomics need not see this write%s", or_flag);
    or_flag = is_flag ? or_flag : "";
    if (finding->reach == SIM_IN_GRID)
        return ww_format("%sblocks run in any order, so set the first value before the kernel, for "
                         "instance with cudaMemset%s",
                         fence_prefix(finding), or_flag);
    return ww_format("%sthe write that is not atomic needs %s between it and the atomics%s",
                     fence_prefix(finding), barrier, or_flag);
}

/** For data that a flag or a lock may have been meant to guard, or null. */
static const char *with_flags(const struct sim_finding *finding, bool collide)
{
    const struct sim_race_facts *facts = finding->facts;
    // Any atomic may have drawn the last block's ticket, or may have nothing to do with it.
    const bool may_be_last = finding->reach == SIM_IN_GRID && facts->after_flag && !collide;
    if (facts->after_wait && facts->launch_has_releases)
        return "no fence covers this: a writer needs __threadfence(), not its _block form, after "
               "its write, and __syncthreads() before another thread sets the flag";
    if (facts->after_wait)
        return "an atomic alone orders nothing else, nor does volatile: call __threadfence() "
               "before setting a flag or releasing a lock, and after reading or taking it";
    if (may_be_last)
        return "neither an atomic nor a fence waits for other blocks: split the kernel in two. Or "
               "let only the last block read: each calls __threadfence(), not its _block form, and "
               "__syncthreads() after its writes, and then counts itself with an atomic";
    if (finding->reach == SIM_IN_GRID && facts->launch_has_releases && !collide)
        return "a fence waits for no other block: split the kernel in two, or call the grid's "
               "sync() in a cooperative launch. A fence works only with a flag that is atomic, or "
               "volatile and waited for";
    return NULL;
}

static char *in_block(const struct sim_finding *finding, const struct sim_line lines[2],
                      const char *barrier, bool of_group)
{
    const struct sim_race_facts *facts = finding->facts;
    const bool in_warp = !spans_warps(finding);
    if (in_warp && (either_is(facts, SIM_VOLATILE_READ) || either_is(facts, SIM_VOLATILE_WRITE)))
        return ww_format("volatile does not keep a warp's lanes in step: they need %s between each "
                         "read and write",
                         of_group ? barrier : "__syncwarp()");
    if (is_reuse(finding, lines))
        return ww_format("the write belongs to the next round or call: call %s after the read too, "
                         "before the memory is used again",
                         barrier);
    if (sim_same_line(lines[0], lines[1]))
        return ww_format(
            "threads use each other's elements: end each round with %s, and if a round "
            "writes what it also reads, read into a local and wait before the write",
            barrier);
    if (of_group)
        return ww_format("the group's threads need %s between these two lines", barrier);
    if (in_warp)
        return ww_format("a warp's lanes do not run in step, and a shuffle orders no memory: put "
                         "%s between these two lines",
                         barrier);
    return ww_format("%sthreads in different warps %sneed __syncthreads() between these two lines",
                     fence_prefix(finding),
                     finding->reach == SIM_IN_WARP ? "race here too, so all " : "");
}

/** Advice that needs no barrier's name, or null. */
static const char *general_advice(const struct sim_finding *finding)
{
    const struct sim_race_facts *facts = finding->facts;
    const bool collide = writes_collide(finding);
    if (facts->in_flight)
        return "a barrier does not wait for an asynchronous copy: first call cg::wait(group), or "
               "the wait of the pipeline or barrier that the copy was given";
    if (facts->verdict == SIM_SAME_VALUE)
        return "if each thread should have an element of its own, check the index; if they share "
               "it on purpose, let one thread write it, or write it with atomicExch";
    if (facts->verdict == SIM_SAME_RESULT)
        return "with other data the order may matter: read from one array and write to another, "
               "or test and write in one atomic, such as atomicCAS or atomicMin";
    if (facts->verdict == SIM_READER_LACKS_FENCE)
        return "call __threadfence() after reading the flag and before this line";
    if (facts->aliased && collide)
        return "all extern __shared__ arrays start at the same address: declare one, and split it "
               "with pointers";
    if (sim_is_atomic(facts->kinds[0]) || sim_is_atomic(facts->kinds[1]))
        return NULL;
    if (with_flags(finding, collide))
        return with_flags(finding, collide);
    if (collide)
        return "several threads write one element: give each its own, update it with an atomic "
               "such as atomicAdd or atomicMax, or let them take turns with a barrier between";
    return finding->reach == SIM_IN_GRID
               ? "__syncthreads() does not reach other blocks: write to a second array, or split "
                 "the kernel in two"
               : NULL;
}

char *sim_advise_on_race(const struct sim_finding *finding)
{
    const struct sim_race_facts *facts = finding->facts;
    const char *general = general_advice(finding);
    if (general)
        return ww_format("%s", general);
    const struct sim_line lines[2] = {sim_blamed_line(&finding->place),
                                      sim_blamed_line(&finding->notes[0].place)};
    // A function that takes a group may be given any part of the block, so no other barrier fits.
    const struct ww_phrase group_sync = sim_group_barrier(lines[0]);
    const bool of_group = *group_sync.text && *sim_group_barrier(lines[1]).text;
    const char *barrier = of_group ? group_sync.text : barrier_for(finding);
    if (sim_is_atomic(facts->kinds[0]) || sim_is_atomic(facts->kinds[1]))
        return beside_an_atomic(finding, lines, barrier);
    return in_block(finding, lines, barrier, of_group);
}
