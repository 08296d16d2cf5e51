/** @file
 *  What each PTX instruction means, in C++ that calls simcc/ptx.h. */
#include "simcc/rewrite/ptx.h"

/** In a meaning, `$1` is operand 1 in the instruction's type, `#1` the same as an `unsigned`, `&1`
 * its bits and
 *  `@1` the address that it names. `$B` is the type's size in bits, `$K` its simcc_type, `$S` the
 *  scope and `$O` the order. `$P` is the predicate of a result written `d|p`. `$F` and `$G` say
 * whether the first type and the last are signed. */
struct rule {
    const char *name; /**< The opcode and its modifiers, which a program may give in any order. */
    int operands;
    enum {
        TYPED,    /**< Operand 0 gets the meaning, in the instruction's type. */
        WRAPPING, /**< The same, but signed integers are taken as unsigned, which may overflow. */
        BITS,     /**< Operand 0 gets the meaning as it is. */
        EFFECT    /**< There is no result. */
    } result;
    const char *meaning;
};

#define SHUFFLE(mode)                                                                              \
    "::simcc_ptx_shuffle(SIMCC_SHUFFLE" mode ", ::simcc_thread_rank() % 32, #1, #2, #3, #4, $P)"
#define ATOMIC(operation, address, value, compare)                                                 \
    "::simcc_ordered_atomic(SIMCC_ATOMIC_" operation ", " address ", " value ", " compare          \
    ", $K, $B / 8, $S, $O)"
#define UPDATE(name, operation)                                                                    \
    {"atom." name, 3, BITS, ATOMIC(operation, "@1", "&2", "0")},                                   \
    {                                                                                              \
        "red." name, 2, EFFECT, ATOMIC(operation, "@0", "&1", "0")                                 \
    }

#define VOTE(name, test, use)                                                                      \
    {name, 3, BITS, test "::simcc_named_barrier(#2, #1, 0, SIMCC_" use ")"},                       \
    {                                                                                              \
        name, 4, BITS, test "::simcc_named_barrier(#3, #1, #2, SIMCC_" use ")"                     \
    }
#define BARRIERS(name)                                                                             \
    {name ".sync", 1, EFFECT,                                                                      \
     "#0 ? (void)::simcc_named_barrier(0, #0, 0, SIMCC_WAITS) : ::__syncthreads()"},               \
        {name ".sync", 2, EFFECT, "::simcc_named_barrier(0, #0, #1, SIMCC_WAITS)"},                \
        {name ".arrive", 2, EFFECT, "::simcc_named_barrier(0, #0, #1, SIMCC_ARRIVES)"},            \
        VOTE(name ".red.popc", "", "WAITS"), VOTE(name ".red.or", "!!", "WAITS"),                  \
        VOTE(name ".red.and", "", "WAITS_FOR_ALL")

static const struct rule rules[] = {
    // Moves and arithmetic
    {"mov", 2, TYPED, "$1"},
    {"cvta", 2, TYPED, "$1"},
    {"cvta.to", 2, TYPED, "$1"},
    {"add", 3, WRAPPING, "$1 + $2"},
    {"sub", 3, WRAPPING, "$1 - $2"},
    {"mul", 3, WRAPPING, "$1 * $2"},
    {"mul.lo", 3, WRAPPING, "1UL * $1 * $2"},
    {"mad.lo", 4, WRAPPING, "1UL * $1 * $2 + $3"},
    {"mul.wide", 3, BITS, "1UL * $1 * $2"},
    {"mad.wide", 4, BITS, "1UL * $1 * $2 + &3"},
    {"mul.hi", 3, TYPED, "(unsigned __int128)$1 * (unsigned __int128)$2 >> $B"},
    {"div", 3, TYPED, "$1 / $2"},
    {"rem", 3, TYPED, "$1 % $2"},
    {"abs", 2, TYPED, "$1 < 0 ? $1 * (decltype(1UL * $1))-1 : $1 + 0"},
    {"fma", 4, TYPED, "::fma($1, $2, $3)"},
    {"neg", 2, WRAPPING, "-$1"},
    {"min", 3, TYPED, "::min($1, $2)"},
    {"max", 3, TYPED, "::max($1, $2)"},
    {"min.NaN", 3, TYPED, "__builtin_isunordered($1, $2) ? $1 + $2 : ::min($1, $2)"},
    {"max.NaN", 3, TYPED, "__builtin_isunordered($1, $2) ? $1 + $2 : ::max($1, $2)"},
    {"sqrt", 2, TYPED, "::sqrt($1)"},
    {"rcp", 2, TYPED, "1 / $1"},
    {"dp4a", 4, WRAPPING, "::simcc_ptx_dot(#1, #2, $F, $G) + #3"},
    {"selp", 4, TYPED, "#3 ? $1 : $2"},
    {"setp.eq", 3, BITS, "$1 == $2"},
    {"setp.ne", 3, BITS, "$1 < $2 || $1 > $2"},
    {"setp.lt", 3, BITS, "$1 < $2"},
    {"setp.le", 3, BITS, "$1 <= $2"},
    {"setp.gt", 3, BITS, "$1 > $2"},
    {"setp.ge", 3, BITS, "$1 >= $2"},
    {"vadd.add", 4, WRAPPING, "$1 + $2 + $3"},
    // What a GPU only approximates, so that the last bits may differ
    {"ex2.approx", 2, TYPED, "::exp2f($1)"},
    {"lg2.approx", 2, TYPED, "::simcc_fast_log2f($1)"},
    {"sin.approx", 2, TYPED, "::simcc_fast_sinf($1)"},
    {"cos.approx", 2, TYPED, "::simcc_fast_cosf($1)"},
    {"tanh.approx", 2, TYPED, "::tanhf($1)"},
    {"sqrt.approx", 2, TYPED, "::sqrt($1)"},
    {"rsqrt.approx", 2, TYPED, "$B == 32 ? ::simcc_inverse_rootf($1) : ::simcc_inverse_root($1)"},
    {"rcp.approx", 2, TYPED, "$B == 32 ? ::simcc_fast_divide(1, $1) : 1 / $1"},
    {"div.approx", 3, TYPED, "::simcc_fast_divide($1, $2)"},
    {"div.full", 3, TYPED, "$1 / $2"},
    // Bits
    {"and", 3, TYPED, "$1 & $2"},
    {"or", 3, TYPED, "$1 | $2"},
    {"xor", 3, TYPED, "$1 ^ $2"},
    {"not", 2, TYPED, "$B == 1 ? !&1 : ~&1"},
    {"shl", 3, WRAPPING, "#2 < $B ? &1 << #2 : 0"},
    {"shr", 3, TYPED, "#2 < $B ? $1 >> #2 : $1 >> ($B - 1) >> 1"},
    {"vshl.clamp.add", 4, WRAPPING, "(#2 < 32 ? $1 << #2 : 0) + $3"},
    {"vshr.clamp.add", 4, TYPED, "(#2 < 32 ? $1 >> #2 : $1 >> 31 >> 1) + #3"},
    {"shf.l.wrap", 4, TYPED, "::__funnelshift_l($1, $2, #3)"},
    {"shf.r.wrap", 4, TYPED, "::__funnelshift_r($1, $2, #3)"},
    {"shf.l.clamp", 4, TYPED, "::__funnelshift_lc($1, $2, #3)"},
    {"shf.r.clamp", 4, TYPED, "::__funnelshift_rc($1, $2, #3)"},
    {"bfe", 4, TYPED, "::simcc_ptx_extract($1, #2, #3, $B, $K == SIMCC_SIGNED)"},
    {"bfi", 5, TYPED, "::simcc_ptx_insert($1, $2, #3, #4, $B)"},
    {"bmsk.clamp", 3, TYPED, "::simcc_ptx_insert(~0u, 0, ::min(#1, 32u), ::min(#2, 32u), 32)"},
    {"bfind", 2, BITS, "63 - ::__clzll($1 < 0 ? ~$1 : $1)"},
    {"brev", 2, TYPED, "::__brevll($1) >> (64 - $B)"},
    {"clz", 2, BITS, "::__clzll($1) - (64 - $B)"},
    {"popc", 2, BITS, "::__popcll($1)"},
    {"prmt", 4, TYPED, "::simcc_ptx_permute($1, $2, $3)"},
    {"lop3", 5, TYPED, "::simcc_ptx_logic($1, $2, $3, #4)"},
    // Warps and blocks
    {"shfl.sync.idx", 5, BITS, SHUFFLE("")},
    {"shfl.sync.up", 5, BITS, SHUFFLE("_UP")},
    {"shfl.sync.down", 5, BITS, SHUFFLE("_DOWN")},
    {"shfl.sync.bfly", 5, BITS, SHUFFLE("_XOR")},
    {"vote.sync.ballot", 3, BITS, "::__ballot_sync(#2, #1)"},
    {"vote.sync.all", 3, BITS, "::__all_sync(#2, #1)"},
    {"vote.sync.any", 3, BITS, "::__any_sync(#2, #1)"},
    {"vote.sync.uni", 3, BITS, "::__uni_sync(#2, #1)"},
    {"match.sync.any", 3, BITS, "::__match_any_sync(#2, $1)"},
    {"redux.sync.add", 3, TYPED, "::__reduce_add_sync(#2, $1)"},
    {"redux.sync.min", 3, TYPED, "::__reduce_min_sync(#2, $1)"},
    {"redux.sync.max", 3, TYPED, "::__reduce_max_sync(#2, $1)"},
    {"redux.sync.and", 3, TYPED, "::__reduce_and_sync(#2, $1)"},
    {"redux.sync.or", 3, TYPED, "::__reduce_or_sync(#2, $1)"},
    {"redux.sync.xor", 3, TYPED, "::__reduce_xor_sync(#2, $1)"},
    {"activemask", 1, BITS, "::__activemask()"},
    {"bar.warp.sync", 1, EFFECT, "::__syncwarp(#0)"},
    BARRIERS("bar"),
    BARRIERS("barrier"),
    {"movmatrix.sync.m8n8.trans", 2, BITS, "::simcc_transpose(#1)"},
    {"nanosleep", 1, EFFECT, "::__nanosleep(#0)"},
    {"trap", 0, EFFECT, "::__trap()"},
    {"exit", 0, EFFECT, "::simcc_exit_thread()"},
    // Memory
    UPDATE("add", "ADD"),
    UPDATE("min", "MIN"),
    UPDATE("max", "MAX"),
    UPDATE("inc", "INCREMENT"),
    UPDATE("dec", "DECREMENT"),
    UPDATE("and", "AND"),
    UPDATE("or", "OR"),
    UPDATE("xor", "XOR"),
    {"atom.exch", 3, BITS, ATOMIC("EXCHANGE", "@1", "&2", "0")},
    {"atom.cas", 4, BITS, ATOMIC("COMPARE_SWAP", "@1", "$3", "$2")},
    {"membar", 0, EFFECT, "::simcc_ordered_fence($S, SIMCC_ACQUIRE_RELEASE)"},
    {"fence", 0, EFFECT, "::simcc_ordered_fence($S, $O ? $O : SIMCC_ACQUIRE_RELEASE)"},
    {"prefetch", 1, EFFECT, "(void)0"},
    {"cp.async", 3, EFFECT, "::simcc_ptx_copy(@0, (char *)&1, #2, #2)"},
    {"cp.async", 4, EFFECT, "::simcc_ptx_copy(@0, (char *)&1, #2, #3)"},
    {"cp.async.commit_group", 0, EFFECT, "::simcc_async_commit()"},
    {"cp.async.wait_group", 1, EFFECT, "::simcc_async_wait(#0)"},
    {"cp.async.wait_all", 0, EFFECT, "::simcc_async_commit(), ::simcc_async_wait(0)"},
};

static int bits_of(const struct ptx_type *type)
{
    return type->name[0] == 'p' ? 1 : (int)strtol(type->name + 1, NULL, 10);
}

static const struct ptx_type *unsigned_type(int bits)
{
    return find_ptx_type(ww_phrase("u%d", bits).text);
}

static void append_property(struct ptx *ptx, const struct instruction *instruction, char letter)
{
    const char kind = instruction->type->name[0];
    if (letter == 'B')
        ww_append(&ptx->code, "%d", bits_of(instruction->type));
    else if (letter == 'K')
        ww_append(&ptx->code, "SIMCC_%s",
                  kind == 'f'   ? "FLOAT"
                  : kind == 's' ? "SIGNED"
                                : "UNSIGNED");
    else if (letter == 'F' || letter == 'G')
        ww_append(
            &ptx->code, "%d",
            instruction->types.count &&
                instruction->types.items[letter == 'F' ? 0 : instruction->types.count - 1][0] ==
                    's');
    else if (letter == 'S')
        ww_append(&ptx->code, "%s", scope_of(instruction));
    else if (letter == 'O')
        ww_append(&ptx->code, "%s", order_of(instruction));
    else
        ww_append(&ptx->code, "simcc_unused");
}

static bool has_limits(const struct instruction *instruction)
{
    return strcmp(instruction->limits, "0") != 0;
}

static void append_typed(struct ptx *ptx, const struct instruction *instruction,
                         const char *operand)
{
    const bool flushes = strstr(instruction->limits, "ftz") && bits_of(instruction->type) == 32;
    ww_append(&ptx->code, "%s(", flushes ? "::simcc_ptx_limit" : "");
    append_operand(ptx, operand, instruction->type);
    ww_append(&ptx->code, "%s)", flushes ? ", ::simcc_ptx_ftz" : "");
}

static void append_meaning(struct ptx *ptx, const struct instruction *instruction, const char *at)
{
    for (; *at; at++) {
        const bool numbered = strchr("$#@&", *at) && at[1] >= '0' && at[1] <= '9';
        const char *operand = numbered ? instruction->operands.items[at[1] - '0'] : NULL;
        if (!numbered && *at == '$')
            append_property(ptx, instruction, at[1]);
        else if (!numbered)
            ww_append(&ptx->code, "%c", *at);
        else if (operand[0] == '[')
            append_address(ptx, operand, *at == '@' && instruction->shared);
        else if (*at == '$')
            append_typed(ptx, instruction, operand);
        else
            append_operand(ptx, operand, *at == '#' ? unsigned_type(32) : NULL);
        at += numbered || *at == '$';
    }
}

static void apply(struct ptx *ptx, struct instruction instruction, const struct rule *rule)
{
    if (rule->result == EFFECT) {
        append_meaning(ptx, &instruction, rule->meaning);
        ww_append(&ptx->code, ";");
        return;
    }
    if (rule->result == WRAPPING && instruction.type->name[0] == 's')
        instruction.type = unsigned_type(bits_of(instruction.type));
    char *result = instruction.operands.items[0];
    char *predicate = strstr(rule->meaning, "$P") ? strchr(result, '|') : NULL;
    if (predicate)
        *predicate++ = '\0';
    append_assignment(ptx, result, rule->result == BITS ? NULL : instruction.type);
    const bool limits =
        has_limits(&instruction) && rule->result != BITS && bits_of(instruction.type) == 32;
    ww_append(&ptx->code, "%s", limits ? "::simcc_ptx_limit(" : "");
    append_meaning(ptx, &instruction, rule->meaning);
    ww_append(&ptx->code, "%s));", limits ? formatted(", %s)", instruction.limits) : "");
    if (predicate) {
        append_assignment(ptx, predicate, NULL);
        ww_append(&ptx->code, "simcc_unused));");
    }
}

/* ---- The instructions whose operand may be a list in braces ---- */

/** `mov.b64 {low, high}, x` and the reverse. */
static void append_split_or_join(struct ptx *ptx, const struct instruction *instruction)
{
    char *const *operands = instruction->operands.items;
    const bool splits = operands[0][0] == '{';
    struct list items = split(operands[splits ? 0 : 1], "{,}");
    const int bits = items.count ? bits_of(instruction->type) / items.count : 0;
    ww_append(&ptx->code, "simcc_unused = ");
    append_operand(ptx, splits ? operands[1] : "0", NULL);
    ww_append(&ptx->code, ";");
    for (int i = 0; i < items.count; i++) {
        if (splits) {
            append_assignment(ptx, items.items[i], unsigned_type(bits));
            ww_append(&ptx->code, "simcc_unused >> %d));", i * bits);
        } else {
            ww_append(&ptx->code, "simcc_unused |= 1UL * ");
            append_operand(ptx, items.items[i], unsigned_type(bits));
            ww_append(&ptx->code, " << %d;", i * bits);
        }
    }
    if (!splits) {
        append_assignment(ptx, operands[0], NULL);
        ww_append(&ptx->code, "simcc_unused));");
    }
}

/** Moves `simcc_data` to or from `simcc_at`. */
static void append_access(struct ptx *ptx, const struct instruction *instruction, bool loads,
                          int count)
{
    // Before PTX had orders, CUB's look-back went past the cache to get relaxed accesses.
    if (instruction->order || (ptx->in_library && instruction->bypasses_cache)) {
        ww_append(&ptx->code, "simcc_data.ordered(SIMCC_ATOMIC_%s, ", loads ? "LOAD" : "STORE");
        append_meaning(ptx, instruction, "simcc_at, $S, $O);");
    } else if (instruction->is_volatile) {
        ww_append(&ptx->code, "volatile %s *simcc_items = (%s *)simcc_at;", instruction->type->cxx,
                  instruction->type->cxx);
        for (int i = 0; i < count; i++)
            ww_append(&ptx->code,
                      loads ? "simcc_data.items[%d] = simcc_items[%d];"
                            : "simcc_items[%d] = simcc_data.items[%d];",
                      i, i);
    } else {
        ww_append(&ptx->code, loads ? "simcc_data = *(decltype(simcc_data) *)simcc_at;"
                                    : "*(decltype(simcc_data) *)simcc_at = simcc_data;");
    }
}

static void append_load_or_store(struct ptx *ptx, const struct instruction *instruction, bool loads)
{
    struct list items = split(instruction->operands.items[loads ? 0 : 1], "{,}");
    ww_append(&ptx->code, "char *simcc_at = ");
    append_address(ptx, instruction->operands.items[loads ? 1 : 0], instruction->shared);
    ww_append(&ptx->code, "; ::simcc_ptx_data<%s, %d> simcc_data = {{", instruction->type->cxx,
              items.count);
    for (int i = 0; !loads && i < items.count; i++) {
        append_operand(ptx, items.items[i], instruction->type);
        ww_append(&ptx->code, ", ");
    }
    ww_append(&ptx->code, "}};");
    append_access(ptx, instruction, loads, items.count);
    for (int i = 0; loads && i < items.count; i++) {
        append_assignment(ptx, items.items[i], instruction->type);
        ww_append(&ptx->code, "simcc_data.items[%d]));", i);
    }
}

/** Those with two operands that no rule can express. */
static bool append_irregular(struct ptx *ptx, const struct instruction *given)
{
    char *const *operands = given->operands.items;
    if (is_named(given, "ld") || is_named(given, "ld.v2") || is_named(given, "ld.v4")) {
        append_load_or_store(ptx, given, true);
    } else if (is_named(given, "st") || is_named(given, "st.v2") || is_named(given, "st.v4")) {
        append_load_or_store(ptx, given, false);
    } else if (is_named(given, "mov") && (operands[0][0] == '{' || operands[1][0] == '{')) {
        append_split_or_join(ptx, given);
    } else if (is_named(given, "cvt") && given->first_type != given->type && !has_limits(given)) {
        append_assignment(ptx, operands[0], given->first_type);
        append_meaning(ptx, given, "$1));");
    } else if (is_named(given, "cvta") && given->shared) {
        append_assignment(ptx, operands[0], NULL);
        append_meaning(ptx, given, "::simcc_from_shared(&1)));");
    } else if (is_named(given, "cvta.to") && given->shared) {
        append_assignment(ptx, operands[0], NULL);
        append_meaning(ptx, given, "::simcc_to_shared((void *)&1)));");
    } else {
        return false;
    }
    return true;
}

bool append_instruction(struct ptx *ptx, const struct instruction *instruction)
{
    struct instruction typed = *instruction;
    if (!typed.type)
        typed.type = typed.first_type = unsigned_type(32);
    if (typed.has_small_type || (has_limits(&typed) && typed.type->name[0] != 'f'))
        return false;
    if (typed.operands.count == 2 && append_irregular(ptx, &typed))
        return true;
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (rules[i].operands == typed.operands.count && is_named(&typed, rules[i].name)) {
            apply(ptx, typed, &rules[i]);
            return true;
        }
    }
    return false;
}
