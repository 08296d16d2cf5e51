#include "tools/compiler/graph.h"
#include "simcc/arithmetic.h"

enum { MOST_ZEROS = 8, INHERITED = SIM_VARIES | SIM_IS_LOCAL };

struct sim_graph sim_graph;
/** From what a node computes to its position. */
static struct sim_lookup known;

/* ---- Nodes ---- */

static sim_node_id add_node(const struct sim_recipe *recipe, const sim_node_id operands[3])
{
    struct sim_node node = {recipe,
                            {operands[0], operands[1], operands[2]},
                            .block = sim_graph.block,
                            .loop = sim_graph.loop,
                            .pc = sim_graph.pc};
    for (int i = 0; i < 3 && sim_graph.count; i++) {
        const struct sim_node *operand = sim_node_of(operands[i]);
        node.marks |= operand->marks & SIM_VARIES;
        node.birth = operand->birth > node.birth ? operand->birth : node.birth;
    }
    WW_PUSH(sim_graph.nodes, sim_graph.count, sim_graph.capacity, node);
    return (sim_node_id)sim_graph.count - 1;
}

sim_node_id sim_new_node(const struct sim_recipe *recipe, sim_node_id a, sim_node_id b,
                         unsigned marks)
{
    const sim_node_id id = add_node(recipe, (sim_node_id[]){a, b, 0});
    sim_node_of(id)->birth = id;
    sim_node_of(id)->marks |= marks;
    return id;
}

void sim_clear_graph(void)
{
    sim_lookup_clear(&known, NULL);
    sim_graph.count = 0;
    for (int id = 0; id <= SIM_STACK_NODE; id++)
        add_node(&sim_recipes.nothing, (sim_node_id[3]){0});
    sim_node_of(0)->zeros = MOST_ZEROS;
    sim_node_of(SIM_STACK_NODE)->marks = SIM_IS_LOCAL;
}

static sim_node_id find_or_add(const struct sim_recipe *recipe, uint64_t key,
                               const sim_node_id operands[3])
{
    key = sim_mix(key, (uintptr_t)recipe);
    uintptr_t id = (uintptr_t)sim_lookup_get(&known, key);
    if (!id) {
        id = add_node(recipe, operands);
        sim_lookup_put(&known, key, (void *)id); // NOLINT(performance-no-int-to-ptr)
    }
    return (sim_node_id)id;
}

struct sim_value sim_input(uint64_t key, unsigned marks)
{
    const sim_node_id id = find_or_add(&sim_recipes.input, key, (sim_node_id[3]){0});
    sim_node_of(id)->marks |= marks;
    return sim_value_of(id);
}

/* ---- Sums and products of integers ---- */

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static unsigned zeros_in(int64_t number)
{
    return (unsigned)__builtin_ctzll((uint64_t)number | 1 << MOST_ZEROS);
}

unsigned sim_zeros_of(struct sim_value value)
{
    return least(sim_node_of(value.node)->zeros + zeros_in(value.scale), zeros_in(value.constant));
}

/** A sum or a product is an induction if one operand is, and the other does not change. */
static struct sim_value linear_node(const struct sim_recipe *recipe, uint64_t key, sim_node_id a,
                                    sim_node_id b, bool is_sum, unsigned zeros)
{
    const sim_node_id id = find_or_add(recipe, key, (sim_node_id[]){a, b, 0});
    const bool is_first = sim_node_of(a)->induction >= sim_node_of(b)->induction;
    const struct sim_node *moving = sim_node_of(is_first ? a : b);
    const struct sim_node *other = sim_node_of(is_first ? b : a);
    struct sim_node *node = sim_node_of(id);
    node->zeros = (unsigned char)least(zeros, MOST_ZEROS);
    node->marks |= is_sum ? (moving->marks | other->marks) & INHERITED : 0;
    if (other->birth < moving->induction || (is_sum && other->induction == moving->induction)) {
        node->induction = moving->induction;
        node->marks |= moving->marks & SIM_IS_UNEVEN;
    }
    return sim_value_of(id);
}

sim_node_id sim_in_register(struct sim_value value)
{
    if (!value.node || (value.scale == 1 && !value.constant))
        return value.node;
    return linear_node(value.scale == 1 ? &sim_recipes.integer : &sim_recipes.multiply,
                       sim_key_of(value), value.node, 0, true, sim_zeros_of(value))
        .node;
}

static struct sim_value scaled(struct sim_value value, int64_t factor)
{
    const uint64_t scale = (uint64_t)value.scale * (uint64_t)factor;
    const int64_t constant = (int64_t)((uint64_t)value.constant * (uint64_t)factor);
    return value.node && scale ? (struct sim_value){value.node, (int64_t)scale, constant}
                               : sim_constant(constant);
}

static bool is_product(struct sim_value value)
{
    const struct sim_node *node = sim_node_of(value.node);
    return node->recipe == &sim_recipes.multiply && node->operands[1] && !node->induction;
}

/** One instruction adds a multiple of one value, or a product of two, to another. */
static struct sim_value add_nodes(struct sim_value a, struct sim_value b)
{
    if (llabs(a.scale) > llabs(b.scale) || (llabs(a.scale) == llabs(b.scale) && a.node > b.node))
        return add_nodes(b, a);
    const int64_t common = b.scale % a.scale ? 1 : a.scale;
    a = sim_value_of(sim_in_register((struct sim_value){a.node, a.scale / common, 0}));
    b = (struct sim_value){b.node, b.scale / common, 0};
    const struct sim_value product = is_product(b) ? b : a, addend = is_product(b) ? a : b;
    const bool fuses = b.scale == 1 && is_product(product);
    const struct sim_value sum =
        linear_node(fuses || llabs(b.scale) != 1 ? &sim_recipes.multiply : &sim_recipes.integer,
                    sim_mix(sim_key_of(a), sim_key_of(b)), a.node, b.node, true,
                    least(sim_zeros_of(a), sim_zeros_of(b)));
    struct sim_node *node = sim_node_of(sum.node);
    if (fuses && !node->induction && !sim_node_of(product.node)->operands[2]) {
        memcpy(node->operands, sim_node_of(product.node)->operands, sizeof node->operands);
        node->operands[2] = addend.node;
    }
    return scaled(sum, common);
}

static struct sim_value add_integers(struct sim_value a, struct sim_value b)
{
    struct sim_value sum = !a.node            ? b
                           : !b.node          ? a
                           : a.node == b.node ? scaled(sim_value_of(a.node), a.scale + b.scale)
                                              : add_nodes(a, b);
    sum.constant = (int64_t)((uint64_t)a.constant + (uint64_t)b.constant);
    return sum;
}

static struct sim_value multiply_integers(struct sim_value a, struct sim_value b, unsigned bytes)
{
    if (!a.node || !b.node)
        return a.node ? scaled(a, b.constant) : scaled(b, a.constant);
    const sim_node_id x = sim_in_register(a), y = sim_in_register(b);
    const bool is_long = bytes > sizeof(int) && (sim_node_of(x)->birth || sim_node_of(y)->birth);
    return linear_node(is_long ? &sim_recipes.long_multiply : &sim_recipes.multiply,
                       (uint64_t)(x < y ? x : y) << 32 | (x < y ? y : x), x, y, false,
                       sim_node_of(x)->zeros + sim_node_of(y)->zeros);
}

/* ---- Other operations ---- */

struct sim_value sim_apply(const struct sim_recipe *recipe, uint64_t detail, unsigned count,
                           const struct sim_value *operands)
{
    sim_node_id nodes[3] = {0};
    for (unsigned i = 0; i < count; i++) {
        detail = sim_mix(detail, sim_key_of(operands[i]));
        nodes[i] = sim_in_register(operands[i]);
    }
    return nodes[0] || nodes[1] || nodes[2] ? sim_value_of(find_or_add(recipe, detail, nodes))
                                            : sim_constant((int32_t)detail);
}

static struct sim_value apply(const struct sim_recipe *recipe, int code, struct sim_value a,
                              struct sim_value b)
{
    return sim_apply(recipe, (uint64_t)code, 2, (struct sim_value[]){a, b});
}

static bool is_condition(struct sim_value value)
{
    return sim_node_of(value.node)->marks & SIM_IS_CONDITION;
}

static struct sim_value as_condition(struct sim_value value)
{
    sim_node_of(value.node)->marks |= value.node ? SIM_IS_CONDITION : 0;
    return value;
}

static int64_t fold(const struct sim_primitive *primitive, int64_t a, int64_t b)
{
    const bool is_signed = primitive->type == SIM_SIGNED_NUMBER;
    const uint64_t bits = primitive->bytes > sizeof(int) ? (uint64_t)a : (uint32_t)a;
    switch (primitive->code) {
    case SIM_DO_DIVIDE:
        return b > 0 ? a / b : 0;
    case SIM_DO_REMAINDER:
        return b > 0 ? a % b : 0;
    case SIM_DO_SHIFT_RIGHT:
        return is_signed ? a >> (b & 63) : (int64_t)(bits >> (b & 63));
    case SIM_DO_AND:
        return a & b;
    case SIM_DO_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

static struct sim_value divide_integers(const struct sim_primitive *primitive, struct sim_value a,
                                        struct sim_value b)
{
    if (b.node) { // The reciprocal serves for every division by one value.
        const struct sim_value reciprocal = sim_apply(&sim_recipes.reciprocal, 0, 1, &b);
        const struct sim_value quotient = apply(
            primitive->bytes > sizeof(int) ? &sim_recipes.long_quotient : &sim_recipes.quotient, 0,
            a, reciprocal);
        return primitive->code == SIM_DO_DIVIDE ? quotient
                                                : apply(&sim_recipes.multiply, 0, quotient, b);
    }
    return apply(b.constant & (b.constant - 1)          ? &sim_recipes.constant_quotient
                 : primitive->type == SIM_SIGNED_NUMBER ? &sim_recipes.small_quotient
                                                        : &sim_recipes.integer,
                 primitive->code, a, b);
}

static struct sim_value combine_bits(const struct sim_primitive *primitive, struct sim_value a,
                                     struct sim_value b)
{
    const int code = primitive->code;
    if (sim_key_of(a) == sim_key_of(b))
        return code == SIM_DO_XOR ? sim_constant(0) : a;
    if (!a.node)
        return combine_bits(primitive, b, a);
    // A stack that is aligned, and a condition that is turned round or cut to one bit.
    if (!b.node && a.node == SIM_STACK_NODE)
        return (struct sim_value){a.node, 1, a.constant & b.constant};
    if (!b.node && is_condition(a))
        return a;
    if (is_condition(a) && is_condition(b)) // A comparison can take in another.
        return as_condition(apply(&sim_recipes.nothing, code, a, b));
    const struct sim_value result = apply(&sim_recipes.integer, code, a, b);
    if (code == SIM_DO_AND)
        sim_node_of(result.node)->zeros =
            (unsigned char)(sim_zeros_of(a) > sim_zeros_of(b) ? sim_zeros_of(a) : sim_zeros_of(b));
    return result;
}

static struct sim_value compare_integers(struct sim_value a, struct sim_value b)
{
    if (a.node == b.node && a.scale == b.scale)
        return sim_constant(a.constant != b.constant);
    if (!b.node && is_condition(a))
        return a;
    if (!b.node && a.scale == 1) // The constants can be put on one side.
        return as_condition(apply(&sim_recipes.compare[0], 0, sim_value_of(a.node),
                                  sim_constant(b.constant - a.constant)));
    return as_condition(apply(&sim_recipes.compare[0], 0, a, b));
}

static struct sim_value compute_integer(const struct sim_primitive *primitive, struct sim_value a,
                                        struct sim_value b)
{
    switch (primitive->code) {
    case SIM_DO_ADD:
        return add_integers(a, b);
    case SIM_DO_SUBTRACT:
        return add_integers(a, scaled(b, -1));
    case SIM_DO_MULTIPLY:
        return multiply_integers(a, b, primitive->bytes);
    case SIM_DO_SHIFT_LEFT:
        return b.node ? apply(&sim_recipes.integer, primitive->code, a, b)
                      : scaled(a, (int64_t)(1ULL << (b.constant & 63)));
    case SIM_DO_MULTIPLY_HIGH:
        return apply(&sim_recipes.multiply, primitive->code, a, b);
    case SIM_DO_COMPARE:
        return compare_integers(a, b);
    default:
        break;
    }
    if (!a.node && !b.node)
        return sim_constant(fold(primitive, a.constant, b.constant));
    if (primitive->code == SIM_DO_SHIFT_RIGHT)
        return apply(&sim_recipes.integer, primitive->code, a, b);
    return primitive->code == SIM_DO_DIVIDE || primitive->code == SIM_DO_REMAINDER
               ? divide_integers(primitive, a, b)
               : combine_bits(primitive, a, b);
}

static struct sim_value add_reals(int code, bool is_double, struct sim_value a, struct sim_value b)
{
    const struct sim_recipe *multiply = &sim_recipes.multiply_reals[is_double];
    const bool fuses_first = sim_node_of(a.node)->recipe == multiply;
    if (!fuses_first && sim_node_of(b.node)->recipe != multiply)
        return apply(&sim_recipes.add[is_double], code, a, b);
    const struct sim_node *product = sim_node_of(fuses_first ? a.node : b.node);
    return sim_apply(&sim_recipes.multiply_add[is_double],
                     sim_mix((uint64_t)code, fuses_first ? a.node : b.node), 3,
                     (struct sim_value[]){sim_value_of(product->operands[0]),
                                          sim_value_of(product->operands[1]), fuses_first ? b : a});
}

static struct sim_value divide_reals(bool is_double, struct sim_value a, struct sim_value b)
{
    const uint64_t fraction = (uint64_t)b.constant << (is_double ? 12 : 41);
    const bool is_rough = !is_double && (sim_grid.launch->arithmetic & SIMCC_ROUGH_DIVISION);
    return apply(!b.node && (!fraction || is_rough) ? &sim_recipes.multiply_reals[is_double]
                 : is_rough                         ? &sim_recipes.fast_divide
                                                    : &sim_recipes.divide[is_double],
                 SIM_DO_DIVIDE, a, b);
}

static struct sim_value compute_real(const struct sim_primitive *primitive, struct sim_value a,
                                     struct sim_value b)
{
    const bool is_double = primitive->type == SIM_DOUBLE_NUMBER;
    switch (primitive->code) {
    case SIM_DO_MULTIPLY:
        return apply(&sim_recipes.multiply_reals[is_double], 0, a.node > b.node ? a : b,
                     a.node > b.node ? b : a);
    case SIM_DO_DIVIDE:
        return divide_reals(is_double, a, b);
    case SIM_DO_COMPARE:
        return as_condition(apply(&sim_recipes.compare[is_double], SIM_DO_COMPARE, a, b));
    case SIM_DO_ROOT:
        return sim_apply(&sim_recipes.root[is_double], 0, 1, &a);
    default:
        return add_reals(primitive->code, is_double, a, b);
    }
}

struct sim_value sim_compute(const struct sim_primitive *primitive, struct sim_value a,
                             struct sim_value b, struct sim_value flags)
{
    switch (primitive->code) {
    case SIM_DO_SELECT:
        return flags.node ? sim_apply(&sim_recipes.select, 0, 3, (struct sim_value[]){a, b, flags})
                          : a;
    case SIM_DO_COUNT_BITS:
    case SIM_DO_CONVERT:
    case SIM_DO_RESIZE:
        return sim_apply(&sim_recipes.special, primitive->code, 1, &a);
    case SIM_DO_JOIN:
        return apply(&sim_recipes.nothing, SIM_DO_JOIN, a, b);
    default:
        break;
    }
    if (primitive->type >= SIM_FLOAT_NUMBER)
        return compute_real(primitive, a, b);
    struct sim_value result = compute_integer(primitive, a, b);
    if (primitive->bytes <= sizeof(int))
        result.constant = (int32_t)result.constant;
    return result;
}
