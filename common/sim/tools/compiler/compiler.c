/** @file
 *  Goes through the machine code from each event of a path to the next. */
#include "tools/compiler/compiler.h"
#include "tools/compiler/accesses.h"
#include "tools/compiler/code.h"
#include "tools/compiler/matrices.h"
#include "tools/compiler/schedule.h"
#include "tools/compiler/unrolling.h"

#include "simcc/arithmetic.h"

enum { WORD = 4, WORDS = 4, DEEPEST_CALL = 256, FRAME_BYTES = 1 << 20, MOST_COMPILATIONS = 6 };
enum { LONGEST_BLOCK = 1 << 16, LONGEST_COPY = 1024 };

/** A register may hold several values side by side. One of 8 bytes leaves its second word empty. */
struct contents {
    struct sim_value words[WORDS];
};

static struct {
    struct contents registers[SIM_REGISTER_COUNT];
    const struct sim_path_entry *next, *end;
    struct call {
        struct sim_code *code;
        struct sim_value stack, frame;
    } calls[DEEPEST_CALL];
    unsigned depth;
    uint64_t unknowns;
    sim_node_id latest_copy, copy_before_wait;
} thread;

/* ---- Registers and memory ---- */

static struct sim_value unknown(void)
{
    return sim_input(++thread.unknowns, 0);
}

static struct sim_value value_in(unsigned number)
{
    struct sim_value *value = &thread.registers[number].words[0];
    if (!value->scale)
        *value = unknown();
    return *value;
}

static struct sim_value argument(int position)
{
    return value_in(sim_convention.arguments[position]);
}

static void set(unsigned number, struct sim_value value)
{
    thread.registers[number] = (struct contents){{value}};
}

static struct sim_value at(struct sim_value address, int64_t distance)
{
    address.constant += distance;
    return address;
}

static struct contents load(struct sim_value address, unsigned bytes)
{
    struct contents contents = {0};
    for (unsigned i = 0; i * WORD < bytes; i++)
        contents.words[i] = address.node == SIM_STACK_NODE
                                ? sim_read_stack(address.constant + i * WORD)
                                : sim_load_word(at(address, i * WORD), bytes - i * WORD);
    if (!contents.words[0].scale)
        contents.words[0] = sim_input(sim_key_of(address), 0);
    return contents;
}

static void store(struct sim_value address, unsigned bytes, const struct contents *contents)
{
    for (unsigned i = 0; i * WORD < bytes; i++) {
        if (address.node == SIM_STACK_NODE)
            sim_write_stack(address.constant + i * WORD, contents->words[i]);
        else if (contents->words[i].scale)
            sim_store_word(at(address, i * WORD), contents->words[i]);
    }
}

static void perform(const struct sim_primitive *primitive)
{
    struct contents *registers = thread.registers;
    set(SIM_LITERAL, sim_constant(primitive->constant));
    const struct sim_value a = value_in(primitive->a);
    if (primitive->code == SIM_DO_MOVE) {
        registers[primitive->to] = registers[primitive->a];
    } else if (primitive->code == SIM_DO_LOAD) {
        registers[primitive->to] = load(at(a, primitive->constant), primitive->bytes);
    } else if (primitive->code == SIM_DO_STORE) {
        value_in(primitive->b);
        store(at(a, primitive->constant), primitive->bytes, &registers[primitive->b]);
    } else {
        set(primitive->to, sim_compute(primitive, a, value_in(primitive->b), value_in(SIM_FLAGS)));
    }
}

/* ---- Calls of the simulator and of the C library ---- */

static bool is_next_access(const struct sim_code *call)
{
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each entry has an event.
    return thread.next < thread.end && thread.next->event->tally &&
           thread.next->event->pc == call->is.next;
}

static void copy_or_fill(const struct sim_code *call)
{
    const struct sim_value to = argument(0), from = argument(1), bytes = argument(2);
    for (; is_next_access(call); thread.next++)
        sim_announce_access(thread.next, sim_writes(thread.next->event->kind) ? to : from);
    for (int64_t done = 0; !bytes.node && done < bytes.constant && done < LONGEST_COPY;
         done += WORD) {
        struct contents word = {{from}};
        if (call->callee->role == SIM_COPIES_BYTES)
            word.words[0] = from.node == SIM_STACK_NODE ? sim_read_stack(from.constant + done)
                                                        : sim_load_word(at(from, done), WORD);
        store(at(to, done), WORD, &word);
    }
}

/** Whether nvcc can combine a warp's operands. Those of 64 bits it can only count. */
static bool can_combine(int64_t operation, enum sim_atomic_class kind, size_t bytes)
{
    const bool has_order = operation == SIMCC_ATOMIC_EXCHANGE ||
                           operation == SIMCC_ATOMIC_INCREMENT ||
                           operation == SIMCC_ATOMIC_DECREMENT;
    return !has_order && (bytes <= WORD || kind == SIM_ATOMIC_COUNT);
}

/** nvcc has one lane add for the whole warp, if it can tell that all have one address. */
static struct sim_value update_atomically(void)
{
    const struct sim_value address = argument(1), operand = argument(2), type = argument(4);
    struct sim_fate *fate = &thread.next->event->tally->fate;
    const bool adds = argument(0).constant == SIMCC_ATOMIC_ADD;
    if (adds && type.constant == SIMCC_FLOAT)
        fate->atomic_class =
            thread.next->event->bytes == sizeof(double) ? SIM_ATOMIC_DOUBLE : SIM_ATOMIC_FLOAT;
    else if (adds)
        fate->atomic_class =
            !operand.node && operand.constant == 1 ? SIM_ATOMIC_COUNT : SIM_ATOMIC_INTEGER;
    fate->is_one_lanes =
        fate->atomic_class <= SIM_ATOMIC_COUNT &&
        !(sim_node_of(address.node)->marks & SIM_VARIES) &&
        can_combine(argument(0).constant, fate->atomic_class, thread.next->event->bytes);
    fate->is_in_loop |= sim_graph.loop != NULL;
    const sim_node_id data = sim_in_register(operand), expected = sim_in_register(argument(3));
    const sim_node_id id = sim_announce_access(thread.next++, address);
    sim_node_of(id)->operands[1] = data;
    sim_node_of(id)->operands[2] = expected;
    sim_node_of(id)->marks |= SIM_VARIES;
    return sim_value_of(id);
}

static struct sim_value meet(enum sim_wait_kind wait, struct sim_value a, struct sim_value b)
{
    const sim_node_id first = sim_in_register(a), second = sim_in_register(b);
    const sim_node_id id = sim_new_node(&sim_recipes.nothing, first, second, SIM_HAS_EFFECT);
    sim_node_of(id)->wait = wait;
    if (wait == SIM_SHUFFLE_WAIT)
        return sim_value_of(id);
    sim_node_of(id)->marks |= SIM_ENDS_WINDOW;
    sim_forget_registers();
    sim_note_barrier();
    return sim_value_of(id);
}

static struct sim_value apply_to_reals(const struct sim_callee *callee)
{
    if (callee->fast && (sim_grid.launch->arithmetic & SIMCC_FAST_MATH))
        callee = callee->fast;
    struct sim_value operands[3];
    for (unsigned i = 0; i < callee->operands; i++)
        operands[i] = value_in(SIM_FIRST_REAL + i);
    return sim_apply(&callee->recipe, 0, callee->operands, operands);
}

/** The simulator works out a 16-bit result as a double, where a GPU has one instruction. */
static struct sim_value narrow(const struct sim_callee *callee)
{
    static const struct sim_recipe half = {{[SIM_PIPE_HALF] = 1}, 1, .flops = 1};
    if (callee->operands > 1)
        return apply_to_reals(callee);
    sim_node_id id = value_in(SIM_FIRST_REAL).node;
    if (sim_node_of(id)->recipe == &sim_recipes.special)
        id = sim_node_of(id)->operands[0];
    return sim_apply(&half, 0, 1, &(struct sim_value){id, 1, 0});
}

static void use_matrices(const struct sim_code *call)
{
    const struct sim_value arguments[] = {argument(0), argument(1), argument(2), argument(3),
                                          argument(4)};
    const struct sim_path_entry *accesses = thread.next;
    while (is_next_access(call))
        thread.next++;
    sim_follow_matrix_call(call->callee, arguments, accesses, (size_t)(thread.next - accesses));
}

/** Nothing waits for the data of an asynchronous copy but its own kind of wait. */
static void copy_later(const struct sim_code *call)
{
    for (; is_next_access(call); thread.next++) {
        const bool writes = sim_writes(thread.next->event->kind);
        const sim_node_id id = sim_announce_access(thread.next, argument(!writes));
        if (!writes)
            thread.latest_copy = id;
    }
}

static struct sim_value await_copies(int64_t pending)
{
    const sim_node_id awaited = pending ? thread.copy_before_wait : thread.latest_copy;
    thread.copy_before_wait = thread.latest_copy;
    return meet(SIM_NO_WAIT, sim_value_of(awaited), sim_constant(0));
}

static struct sim_value result_of(const struct sim_code *call)
{
    const struct sim_callee *callee = call->callee;
    const struct sim_value none = sim_constant(0);
    switch (callee->role) {
    case SIM_OPERATOR:
        return sim_compute(&(struct sim_primitive){callee->code, .type = callee->type},
                           value_in(SIM_FIRST_REAL), value_in(SIM_FIRST_REAL + 1), none);
    case SIM_OF_REALS:
        return apply_to_reals(callee);
    case SIM_OF_INTEGER:
        return sim_apply(&callee->recipe, 0, callee->operands,
                         (struct sim_value[]){argument(0), argument(1), argument(2)});
    case SIM_KEEPS_ADDRESS:
        return argument(0);
    case SIM_MULTIPLIES_MATRICES:
    case SIM_MOVES_FRAGMENT:
    case SIM_MOVES_ROWS:
        use_matrices(call);
        return none;
    case SIM_COPIES_LATER:
        copy_later(call);
        return none;
    case SIM_AWAITS_COPIES:
        return await_copies(argument(0).constant);
    case SIM_WIDENS:
        return argument(1);
    case SIM_NARROWS:
        return narrow(callee);
    case SIM_BARRIER:
        return meet(SIM_BARRIER_WAIT, argument(0), none);
    case SIM_WARP_OPERATION:
        return argument(0).constant == SIMCC_SYNCWARP
                   ? meet(SIM_NO_WAIT, none, none)
                   : meet(SIM_SHUFFLE_WAIT, argument(2), argument(5));
    case SIM_ATOMIC:
        return is_next_access(call) ? update_atomically() : unknown();
    case SIM_COPIES_BYTES:
    case SIM_FILLS_BYTES:
        copy_or_fill(call);
        return argument(0);
    default:
        while (is_next_access(call))
            sim_announce_access(thread.next++, argument(0));
        return (struct sim_value){0};
    }
}

/* ---- Finding the way ---- */

static struct sim_code *take_step(void)
{
    const struct sim_event *step = thread.next++->event;
    sim_enter_block(step->entered);
    return sim_code_at(step->pc);
}

/** For when the code does not tell how the thread came to its next event. */
static struct sim_code *skip_to_next_event(void)
{
    if (thread.next == thread.end)
        return NULL;
    if (thread.next->event->entered)
        return take_step();
    sim_announce_access(thread.next, unknown());
    return sim_code_at(thread.next++->event->pc);
}

/** The next event is the first step of a function. Its entry is null if it is not known. */
static struct sim_code *enter(struct sim_code *call, const unsigned char *entry)
{
    const struct sim_value stack = value_in(sim_convention.stack);
    if (thread.depth < DEEPEST_CALL)
        thread.calls[thread.depth++] = (struct call){call, stack, value_in(sim_convention.frame)};
    set(sim_convention.stack, at(stack, entry ? -sim_convention.pushed_bytes : -2 * FRAME_BYTES));
    if (entry)
        return sim_code_at(entry);
    set(sim_convention.frame, at(stack, -FRAME_BYTES));
    return take_step();
}

static struct sim_code *leave(void)
{
    if (!thread.depth)
        return skip_to_next_event();
    const struct call *call = &thread.calls[--thread.depth];
    set(sim_convention.stack, call->stack);
    set(sim_convention.frame, call->frame);
    return sim_code_after(call->code);
}

static struct sim_code *make_call(struct sim_code *call)
{
    const struct sim_event *next = thread.next < thread.end ? thread.next->event : NULL;
    if (call->callee->role == SIM_STEP_HOOK)
        return skip_to_next_event();
    if (next && next->entered && !call->callee->role &&
        next->entered->instruction->place.pcs[1] == (uintptr_t)call->is.next - 1)
        return enter(call, sim_starts_with(call->is.target, next->pc) ? call->is.target : NULL);
    if (call->callee->role == SIM_CAREFUL_DIVISION) {
        const uint8_t x = sim_convention.careful;
        perform(&(struct sim_primitive){SIM_DO_DIVIDE, SIM_FLOAT_NUMBER, WORD, x, x, x + 1, 0});
        return sim_code_after(call);
    }
    const struct sim_value result = result_of(call);
    set(sim_convention.result, result);
    set(SIM_FIRST_REAL, result);
    return sim_code_after(call);
}

static struct sim_code *take_branch(struct sim_code *branch)
{
    if (sim_is_check(branch))
        return sim_code_at(branch->way_past_check);
    if (thread.next == thread.end) {
        sim_branch_on(value_in(SIM_FLAGS));
        return NULL;
    }
    const bool jumps = sim_leads_to(branch->is.target, thread.next->event->pc);
    const bool stays = sim_leads_to(branch->is.next, thread.next->event->pc);
    // Where both ways lead there, the branch is no part of the source.
    if (jumps != stays)
        sim_branch_on(value_in(SIM_FLAGS));
    return stays ? sim_code_after(branch) : sim_code_at(branch->is.target);
}

static struct sim_code *follow(struct sim_code *code)
{
    sim_graph.pc = code->is.next - 1;
    for (unsigned i = 0; i < code->is.count; i++)
        perform(&code->is.primitives[i]);
    switch (code->is.way) {
    case SIM_GOES_ON:
        return sim_code_after(code);
    case SIM_JUMPS:
        return sim_code_at(code->is.target);
    case SIM_BRANCHES:
        return take_branch(code);
    case SIM_CALLS:
        return make_call(code);
    case SIM_RETURNS:
        return leave();
    default:
        return skip_to_next_event();
    }
}

static void follow_path(const struct sim_path_entry *entries, size_t count)
{
    sim_clear_graph();
    sim_begin_loops();
    sim_begin_accesses();
    memset(&thread, 0, sizeof thread);
    thread.next = entries;
    thread.end = entries + count;
    set(sim_convention.frame, sim_value_of(SIM_STACK_NODE));
    set(sim_convention.stack, at(sim_value_of(SIM_STACK_NODE), -FRAME_BYTES));
    for (struct sim_code *code = skip_to_next_event(); code;) {
        const struct sim_path_entry *before = thread.next;
        for (int left = LONGEST_BLOCK; code && thread.next == before; left--)
            code = left ? follow(code) : skip_to_next_event();
    }
}

unsigned sim_compile_path(const struct sim_path_entry *entries, size_t count)
{
    while (count && !entries->event->entered) {
        entries++;
        count--;
    }
    int compilations = 0;
    do {
        follow_path(entries, count);
        sim_find_live_nodes();
    } while (sim_decide_on_loops() && ++compilations < MOST_COMPILATIONS);
    for (size_t i = 0; i < count; i++)
        if (entries[i].event->entered)
            entries[i].event->entered->followed++;
    return sim_schedule_nodes();
}

void sim_compile_block(struct sim_block_tally *block)
{
    const struct sim_event step = {.entered = block, .pc = block->start};
    follow_path(&(struct sim_path_entry){.event = &step}, 1);
    sim_keep_stack();
    sim_find_live_nodes();
    block->followed++;
    sim_schedule_nodes();
}

void sim_end_compiling(void)
{
    sim_forget_unrolling();
}
