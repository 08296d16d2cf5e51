#include "checks/race/epoch_tree.h"
#include "core/grid.h"

enum { BRANCH_BITS = 3, BRANCHES = 1 << BRANCH_BITS, NODES_PER_BATCH = 256 };

/** A leaf is one row; a node's height says which it is. Nodes with several users never change. */
struct sim_epoch_tree {
    size_t users;
    union {
        struct sim_epoch_tree *branches[BRANCHES];
        uint32_t epochs[SIM_WARP_SIZE];
    };
};

static int root_height;
static struct sim_epoch_tree *spare_nodes;

void sim_tree_set_rows(uint64_t rows)
{
    for (root_height = 0; (rows - 1) >> (BRANCH_BITS * root_height);)
        root_height++;
}

static struct sim_epoch_tree *hold(struct sim_epoch_tree *node)
{
    if (node)
        node->users++;
    return node;
}

static void make_spare(struct sim_epoch_tree *node)
{
    node->branches[0] = spare_nodes;
    spare_nodes = node;
}

static void let_go(struct sim_epoch_tree *node, int height)
{
    if (!node || --node->users)
        return;
    for (int i = 0; height && i < BRANCHES; i++)
        let_go(node->branches[i], height - 1);
    make_spare(node);
}

/** A node with the contents of @p model and no users yet. */
static struct sim_epoch_tree *copy_of(const struct sim_epoch_tree *model, int height)
{
    if (!spare_nodes) {
        struct sim_epoch_tree *batch = ww_new(NODES_PER_BATCH, sizeof *batch);
        for (int i = 0; i < NODES_PER_BATCH; i++)
            make_spare(&batch[i]);
    }
    struct sim_epoch_tree *node = spare_nodes;
    spare_nodes = node->branches[0];
    *node = *model;
    node->users = 0;
    for (int i = 0; height && i < BRANCHES; i++)
        hold(node->branches[i]);
    return node;
}

static unsigned branch_of(uint64_t row, int height)
{
    return (row >> (BRANCH_BITS * (height - 1))) % BRANCHES;
}

uint32_t sim_tree_get(const struct sim_epoch_tree *tree, uint64_t row, unsigned lane)
{
    for (int height = root_height; tree && height; height--)
        tree = tree->branches[branch_of(row, height)];
    return tree ? tree->epochs[lane] : 0;
}

void sim_tree_raise(struct sim_epoch_tree **tree, uint64_t row, unsigned lanes, uint32_t epoch)
{
    static const struct sim_epoch_tree empty;
    for (int height = root_height;; height--) {
        struct sim_epoch_tree *node = *tree;
        if (!node || node->users > 1) {
            struct sim_epoch_tree *own = copy_of(node ? node : &empty, height);
            own->users = 1;
            let_go(node, height);
            node = *tree = own;
        }
        if (!height) {
            SIM_EACH_LANE (lane, lanes)
                node->epochs[lane] = node->epochs[lane] > epoch ? node->epochs[lane] : epoch;
            return;
        }
        tree = &node->branches[branch_of(row, height)];
    }
}

/** Returns @p a or @p b itself wherever that one knows it all, so that sharing lasts. */
static struct sim_epoch_tree *joined(struct sim_epoch_tree *a, struct sim_epoch_tree *b, int height,
                                     int64_t *effort)
{
    if (!a || !b || a == b || --*effort < 0)
        return a ? a : b;
    struct sim_epoch_tree both = *a;
    bool is_a = true, is_b = true;
    for (int i = 0; height && i < BRANCHES; i++) {
        if (b->branches[i])
            both.branches[i] = joined(a->branches[i], b->branches[i], height - 1, effort);
        is_a &= both.branches[i] == a->branches[i];
        is_b &= both.branches[i] == b->branches[i];
    }
    for (int i = 0; !height && i < SIM_WARP_SIZE; i++) {
        both.epochs[i] = a->epochs[i] > b->epochs[i] ? a->epochs[i] : b->epochs[i];
        is_a &= both.epochs[i] == a->epochs[i];
        is_b &= both.epochs[i] == b->epochs[i];
    }
    return is_b ? b : is_a ? a : copy_of(&both, height);
}

void sim_tree_assign(struct sim_epoch_tree **tree, struct sim_epoch_tree *other)
{
    hold(other);
    let_go(*tree, root_height);
    *tree = other;
}

bool sim_tree_join(struct sim_epoch_tree **tree, struct sim_epoch_tree *other, int64_t effort)
{
    struct sim_epoch_tree *both = hold(joined(*tree, other, root_height, &effort));
    let_go(effort < 0 ? both : *tree, root_height);
    if (effort >= 0)
        *tree = both;
    return effort >= 0;
}
