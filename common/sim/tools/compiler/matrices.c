#include "tools/compiler/matrices.h"
#include "core/tensor/layouts.h"
#include "tools/compiler/unrolling.h"

enum { WORD = 4, RESULTS_OF_INSTRUCTION = 16 * 8 };

static unsigned words_in(const struct sim_product *product, enum simcc_operand operand,
                         enum simcc_element element)
{
    const struct sim_layout layout = sim_layout_of(product, operand, element);
    return layout.runs * layout.run * layout.bits / 32;
}

/** A node that is ready when @p count of an array's words are, from the @p first on. */
static sim_node_id gather(struct sim_value array, unsigned first, unsigned count)
{
    sim_node_id all = 0;
    for (unsigned i = first; i < first + count && array.node == SIM_STACK_NODE; i++) {
        const sim_node_id word = sim_in_register(sim_read_stack(array.constant + i * WORD));
        all = all && word && all != word ? sim_new_node(&sim_recipes.nothing, all, word, 0)
              : word                     ? word
                                         : all;
    }
    return all;
}

static void spread(struct sim_value array, unsigned first, unsigned count, sim_node_id node)
{
    sim_node_of(node)->marks |= SIM_VARIES;
    for (unsigned i = first; i < first + count && array.node == SIM_STACK_NODE; i++)
        sim_write_stack(array.constant + i * WORD, sim_value_of(node));
}

static void multiply(const struct sim_value *arguments)
{
    const struct sim_product product = sim_product_of((uint64_t)arguments[4].constant);
    const sim_node_id a = gather(arguments[1], 0, words_in(&product, SIMCC_A, product.a));
    const sim_node_id b = gather(arguments[2], 0, words_in(&product, SIMCC_B, product.b));
    const unsigned parts = (product.m * product.n - 1) / RESULTS_OF_INSTRUCTION + 1;
    const unsigned old = words_in(&product, SIMCC_C, product.c) / parts;
    const unsigned new = words_in(&product, SIMCC_C, product.d) / parts;
    for (unsigned part = 0; part < parts; part++) {
        const sim_node_id sums = gather(arguments[3], part * old, old);
        const sim_node_id id = sim_new_node(&sim_recipes.tensor, a, b, SIM_HAS_EFFECT);
        sim_node_of(id)->operands[2] = sums;
        spread(arguments[0], part * new, new, id);
    }
}

static void move(const struct sim_value *arguments, unsigned words, bool stores,
                 const struct sim_path_entry *accesses, size_t count)
{
    const sim_node_id data = stores ? gather(arguments[0], 0, words) : 0;
    sim_node_id loaded = 0;
    for (size_t i = 0; i < count; i++) {
        struct sim_value address = arguments[1];
        address.constant += (int64_t)(accesses[i].offset - accesses->offset);
        const sim_node_id id = sim_announce_access(&accesses[i], address);
        sim_node_of(id)->operands[1] = data;
        loaded = loaded ? sim_new_node(&sim_recipes.nothing, loaded, id, 0) : id;
    }
    if (!stores)
        spread(arguments[0], 0, words,
               loaded ? loaded : sim_new_node(&sim_recipes.nothing, 0, 0, 0));
}

/** An estimate can be wrong, but it must not fail on a shape that it could not follow. */
static bool is_product(struct sim_value packed)
{
    const struct sim_product product = sim_product_of((uint64_t)packed.constant);
    return !packed.node && product.m && product.n && product.a <= SIMCC_B1 &&
           product.b <= SIMCC_B1 && product.c <= SIMCC_B1 && product.d <= SIMCC_B1;
}

void sim_follow_matrix_call(const struct sim_callee *callee, const struct sim_value *arguments,
                            const struct sim_path_entry *accesses, size_t count)
{
    if (callee->role == SIM_MOVES_ROWS) {
        move(arguments, arguments[2].constant & 7, callee->stores, accesses, count);
    } else if (callee->role == SIM_MULTIPLIES_MATRICES && is_product(arguments[4])) {
        multiply(arguments);
    } else if (callee->role == SIM_MOVES_FRAGMENT && is_product(arguments[2])) {
        const struct sim_product product = sim_product_of((uint64_t)arguments[2].constant);
        move(arguments, words_in(&product, arguments[3].constant & 3, product.a), callee->stores,
             accesses, count);
    }
}
