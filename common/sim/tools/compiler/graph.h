/** @file
 *  What a thread computes, as a graph in which no node occurs twice. */
#pragma once
#include "core/lookup.h"
#include "platform/machine_code.h"
#include "tools/compiler/recipes.h"
#include "tools/cost/divergence.h"

/** A position among the nodes. They are in the order of the path, and 0 is none. */
typedef uint32_t sim_node_id;

/** `scale * node + constant`. A GPU mostly needs no instruction for either number. A constant has
 *  no node and a scale of 1, and a zeroed value is no value at all. */
struct sim_value {
    sim_node_id node;
    int64_t scale, constant;
};

enum sim_node_mark {
    SIM_VARIES = 1,      /**< Between the lanes of a warp. */
    SIM_IS_LOCAL = 2,    /**< It points into the thread's own stack. */
    SIM_IS_UNEVEN = 4,   /**< It is an induction, but not by constant steps. */
    SIM_HAS_EFFECT = 8,  /**< It stays, whether or not its value is used. */
    SIM_IS_DROPPED = 16, /**< It is an access that needs no instruction of its own. */
    SIM_IS_CONDITION = 32,
    SIM_ENDS_WINDOW = 64, /**< Nothing after it can start before it. */
    SIM_IS_STORE = 128
};

struct sim_node {
    const struct sim_recipe *recipe;
    sim_node_id operands[3];
    sim_node_id after; /**< It needs no value of this node, but cannot start before it. */
    /** The latest node that it depends on and that is no pure function of others. */
    sim_node_id birth;
    /** If it moves by steps as a loop goes round, that loop's first node. nvcc then keeps it in a
     *  register, and only adds the step. */
    sim_node_id induction;
    unsigned char marks; /**< A set of sim_node_mark. */
    unsigned char zeros; /**< How many of its lowest bits are known to be 0. */
    unsigned char wide_bytes;
    enum sim_wait_kind { SIM_NO_WAIT, SIM_SHUFFLE_WAIT, SIM_BARRIER_WAIT } wait;
    struct sim_tally *tally; /**< Of an access. */
    /* Where it was first computed: */
    struct sim_block_tally *block;
    struct sim_loop *loop;
    const void *pc;
};

extern struct sim_graph {
    struct sim_node *nodes;
    size_t count, capacity;
    /* For new nodes: */
    struct sim_block_tally *block;
    struct sim_loop *loop;
    const void *pc;
} sim_graph;

/** The node that stands for the address of the thread's stack. */
enum { SIM_STACK_NODE = 1 };

void sim_clear_graph(void);

static inline struct sim_node *sim_node_of(sim_node_id id)
{
    return &sim_graph.nodes[id];
}

static inline struct sim_value sim_constant(int64_t number)
{
    return (struct sim_value){0, 1, number};
}

static inline struct sim_value sim_value_of(sim_node_id node)
{
    return (struct sim_value){node, 1, 0};
}

static inline uint64_t sim_key_of(struct sim_value value)
{
    return sim_mix(sim_mix(value.node, (uint64_t)value.scale), (uint64_t)value.constant);
}

/** A node that is unlike any other, such as a load. */
sim_node_id sim_new_node(const struct sim_recipe *recipe, sim_node_id a, sim_node_id b,
                         unsigned marks);
/** The one node for this function of these operands. @p detail tells functions with one recipe
 *  apart. With constant operands, the result is some constant. */
struct sim_value sim_apply(const struct sim_recipe *recipe, uint64_t detail, unsigned count,
                           const struct sim_value *operands);
/** A value that was there before the thread started, such as an argument. */
struct sim_value sim_input(uint64_t key, unsigned marks);
/** The node that has the whole of @p value in a register, or 0 for a constant. */
sim_node_id sim_in_register(struct sim_value value);
/** How many of its lowest bits are known to be 0. */
unsigned sim_zeros_of(struct sim_value value);
/** Any primitive but a move, a load or a store. */
struct sim_value sim_compute(const struct sim_primitive *primitive, struct sim_value a,
                             struct sim_value b, struct sim_value flags);
