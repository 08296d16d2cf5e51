/** @file
 *  What the core announces. Every check and tool is a listener, and the core knows none by name.
 *
 *  begin_launch, end_launch, begin_block, end_block and end_turn run on the host's stack. The rest
 *  may run on a GPU thread's small one, so they record what they need and look up no lines. */
#pragma once
#include "core/grid.h"

struct sim_access;
struct sim_finding;
struct sim_message;
struct sim_computation;
struct sim_region;
struct sim_multiplication;
struct sim_product;
struct sim_tile;

/** Something that a GPU would refuse, hang on or leave undefined. The core deals with it after it
 *  has been announced, so a listener only has to explain it. */
struct sim_fault {
    enum sim_fault_kind {
        SIM_CALLER_NOT_IN_MASK,
        SIM_BAD_WIDTH,      /**< Of a shuffle. It is `amount`. */
        SIM_ABSENT_SOURCE,  /**< sim_current's shuffle has read a lane that is not there. */
        SIM_MISSING_LANE,   /**< The thread's mask names `other`, which waits elsewhere. */
        SIM_PART_OF_WARP,   /**< Its collective lacks the lanes of `amount`, which are not live. */
        SIM_ROW_NOT_SHARED, /**< Of `ldmatrix` or `stmatrix`. */
        SIM_BAD_BARRIER, /**< `amount` has its name in the high half, and its threads in the low. */
        SIM_SHORT_OF_THREADS,    /**< The thread waits for ever at the named barrier `amount`. */
        SIM_DIFFERENT_BARRIERS,  /**< The thread and `other` wait at different barriers. */
        SIM_UNCOOPERATIVE_GRID,  /**< A grid barrier, in a launch that is not cooperative. */
        SIM_MISSED_GRID_BARRIER, /**< The thread waits there for blocks that have exited. */
        SIM_TOO_MUCH_SHARED,     /**< With `variable`, a block declares `amount` bytes. */
        SIM_MISALIGNED_ACCESS,   /**< `address` is no multiple of `amount`. */
        SIM_STACK_OVERFLOW,
        SIM_UNCHECKED_WAIT, /**< Unchecked threads all wait for each other, this one among them. */
        SIM_UNCHECKED_LOOP  /**< An unchecked thread computes to no effect. */
    } kind;
    const struct sim_thread *thread, *other;
    struct sim_call call; /**< Unless the thread waits there, and so has it itself. */
    const void *address;
    const struct simcc_variable *variable;
    long long amount;
};

/** Any member may be null. */
struct sim_listener {
    /** Returns whether to hear of this launch, which sim_grid describes. Null means yes. */
    bool (*begin_launch)(void);
    /** Also after a launch that a fault stopped. Its regions still exist. */
    void (*end_launch)(void);
    void (*begin_block)(struct sim_block *block);
    void (*end_block)(struct sim_block *block);
    /** A block's turn is over, and @p last ran last. A listener may stop the grid. */
    void (*end_turn)(const struct sim_thread *last);
    /** sim_current enters a basic block. Only while sim_grid.watches_steps is set, or the
     *  block has a follower. */
    void (*step)(struct sim_call call);

    /** sim_current is about to make this access: memory still holds the old value. */
    void (*access)(const struct sim_access *access);
    /** The same, but no region that it may use holds it. Stop the grid if it would crash. */
    void (*stray_access)(const void *address, const struct sim_access *access);
    /** It has read a flag, or made an atomic with this @p operand that changed nothing. */
    void (*poll)(const struct sim_access *access, uint64_t operand);
    void (*fence)(enum simcc_scope scope, enum simcc_order order);
    /** It would print this @p text, but is on trial. */
    void (*print)(const char *text, struct sim_call call);
    /** It has closed a batch of asynchronous copies. */
    void (*commit_copies)(void);
    /** It has waited for all of its batches but the latest @p pending. */
    void (*await_copies)(unsigned pending);

    /** It has computed an infinity or a NaN. A listener may put another NaN in its place. */
    void (*not_finite)(struct sim_computation *operation);

    /** The @p present lanes have met, and `lanes[i].request.warp` holds each one's result. */
    void (*warp_operation)(const struct sim_thread *lanes, unsigned present);
    /** The live threads among @p count from @p first have met: at a barrier, or with
     *  @p shuffle set at a wide tile's shuffle. Each one's `call` says where. */
    void (*meeting)(const struct sim_block *block, unsigned first, unsigned count, bool shuffle);
    /** The live ones of these @p lanes have come to a named barrier. */
    void (*named_arrival)(const struct sim_thread *lanes, unsigned name);
    /** The warps that wait at that barrier are about to go on. */
    void (*named_opening)(const struct sim_block *block, unsigned name);
    /** sim_current is about to load or store its part of this. */
    void (*tile)(const struct sim_tile *tile);
    /** It is about to give these registers to a matrix product. */
    void (*tensor_inputs)(const struct sim_multiplication *multiplication);
    /** The warp of these @p lanes has made one. */
    void (*tensor_product)(const struct sim_thread *lanes, const struct sim_product *product);
    /** All blocks have met. */
    void (*grid_meeting)(void);

    void (*fault)(const struct sim_fault *fault);
    /** A check has opened this finding, and is about to fill it in. It lasts until end_launch. */
    void (*finding)(const struct sim_finding *finding);
    /** A finding is about to be written out in these words. */
    void (*told)(const struct sim_message *message);

    /** Unchecked blocks are about to run. Until they end, only the faults that hold them up are
     *  announced. */
    void (*unchecked_blocks)(void);
    /** A few times a second meanwhile, on a thread of its own: how many blocks have finished. */
    void (*unchecked_progress)(uint64_t finished);

    /* Every listener hears these two, in a launch or not. */
    /** It holds only poison: it is new, or a shared variable that a new block takes over. */
    void (*fresh_region)(struct sim_region *region);
    /** Its memory is about to go. Let go of whatever is attached to it. */
    void (*lost_region)(struct sim_region *region);

    /** hooks.c hands most accesses straight to this listener, which then hears nothing of them.
     *  While one without this mark listens for accesses, every access is announced. */
    bool has_shortcut;
    /** It wants steps only now and then, and sets sim_grid.watches_steps itself. */
    bool samples_steps;
    /** It also hears of what threads/trial.h takes back. Each trial calls its begin_launch. */
    bool hears_trials;
};

/** All listeners, in the order in which they hear, ended by null. It must be set before there is
 *  a region or a launch. */
extern const struct sim_listener *const *sim_listeners;

void sim_announce_launch(void);
/** Lets a listener hear of the launch that is being announced, although it has declined. */
void sim_subscribe(const struct sim_listener *listener);
void sim_announce_end_of_launch(void);
/** Changes sim_listening and sim_grid, which the caller must put back. */
void sim_announce_trial(void);

#define SIM_TELL(listeners, member, arguments)                                                     \
    for (const struct sim_listener *const *listener = (listeners); *listener; listener++)          \
        if ((*listener)->member)                                                                   \
    (*listener)->member arguments

enum {
    SIM_MOST_LISTENERS = 31,
    SIM_EVENTS = offsetof(struct sim_listener, has_shortcut) / sizeof(void *)
};
/** For each member, likewise, the listeners that have it and that hear of the running launch. */
extern const struct sim_listener *sim_listening[SIM_EVENTS][SIM_MOST_LISTENERS + 1];

#define SIM_LISTENING(member) sim_listening[offsetof(struct sim_listener, member) / sizeof(void *)]

/** Calls one member of each listener of the running launch. */
#define SIM_ANNOUNCE(member, arguments)                                                            \
    do {                                                                                           \
        if (!sim_is_unchecked())                                                                   \
            SIM_TELL(SIM_LISTENING(member), member, arguments);                                    \
    } while (0)

/** A write is announced before it happens. This has @p callback called once it has: before the
 *  thread next writes or stops running. There can be one at a time. */
static inline void sim_call_after_write(void (*callback)(void))
{
    sim_grid.due_call = callback;
    sim_grid.detours |= SIM_CALL_IS_DUE;
}

static inline void sim_settle_write(void)
{
    if (sim_grid.detours & SIM_CALL_IS_DUE) {
        sim_grid.detours &= ~SIM_CALL_IS_DUE;
        sim_grid.due_call();
    }
}
