#include "checks/race/view.h"
#include "checks/race/epoch_tree.h"
#include "core/fatal.h"

enum {
    QUICK_JOIN = 32,    /* The nodes that a join may compare before it is put off. */
    NEAR_PARTS = 8,     /* How far back to look whether one view has come from another. */
    SEARCH_CREDIT = 64, /* The parts that searches may visit, for each join that is put off. */
    VIEWS_PER_BATCH = 256
};

/** It is either a tree, or one or two parts and perhaps one raised row. What a view with several
 *  users knows never changes. */
struct sim_view {
    size_t users;
    struct sim_epoch_tree *tree;
    struct sim_view *parts[2];
    uint64_t row;
    uint32_t lanes, epoch;
    uint64_t search; /**< The last one that came to it. */
};

static struct sim_view *spare_views;
static uint64_t searches;
static int64_t credit;
/** Parts can be nested millions deep, so those still to visit are kept here and not on a stack. */
static struct list {
    struct sim_view **views;
    size_t count, capacity;
} to_visit, to_free;

static void push(struct list *list, struct sim_view *view)
{
    WW_PUSH(list->views, list->count, list->capacity, view);
}

void sim_view_set_rows(uint64_t rows)
{
    sim_tree_set_rows(rows);
    credit = 0;
}

/* ---- Keeping them ---- */

static struct sim_view *hold(struct sim_view *view)
{
    if (view)
        view->users++;
    return view;
}

static void make_spare(struct sim_view *view)
{
    view->parts[0] = spare_views;
    spare_views = view;
}

static void free_view(struct sim_view *view)
{
    for (;; view = to_free.views[--to_free.count]) {
        for (int i = 0; i < 2; i++)
            if (view->parts[i] && !--view->parts[i]->users)
                push(&to_free, view->parts[i]);
        sim_tree_assign(&view->tree, NULL);
        make_spare(view);
        if (!to_free.count)
            return;
    }
}

void sim_view_assign(struct sim_view **view, struct sim_view *other)
{
    struct sim_view *old = *view;
    *view = hold(other);
    if (old && !--old->users)
        free_view(old);
}

void sim_view_drop(void *view)
{
    sim_view_assign(&(struct sim_view *){view}, NULL);
}

/** Replaces @p view with a new one, made of these. */
static struct sim_view *renew(struct sim_view **view, struct sim_epoch_tree *tree,
                              struct sim_view *first, struct sim_view *second)
{
    if (!spare_views) {
        struct sim_view *batch = ww_new(VIEWS_PER_BATCH, sizeof *batch);
        for (int i = 0; i < VIEWS_PER_BATCH; i++)
            make_spare(&batch[i]);
    }
    struct sim_view *new = spare_views;
    spare_views = new->parts[0];
    *new = (struct sim_view){.parts = {hold(first), hold(second)}};
    sim_tree_assign(&new->tree, tree);
    sim_view_assign(view, new);
    return new;
}

/* ---- Adding to them ---- */

static bool is_put_off(const struct sim_view *view)
{
    return view && view->parts[0];
}

void sim_view_raise(struct sim_view **view, uint64_t row, unsigned lanes, uint32_t epoch)
{
    struct sim_view *own = *view;
    if (is_put_off(own)) {
        if (own->users > 1 || own->lanes)
            own = renew(view, NULL, own, NULL);
        own->row = row;
        own->lanes = lanes;
        own->epoch = epoch;
        return;
    }
    if (!own || own->users > 1)
        own = renew(view, own ? own->tree : NULL, NULL, NULL);
    sim_tree_raise(&own->tree, row, lanes, epoch);
}

static bool has_come_from(const struct sim_view *view, const struct sim_view *source)
{
    for (int step = 0; source && view && step < NEAR_PARTS; step++, view = view->parts[0])
        if (view == source || view->parts[1] == source)
            return true;
    return false;
}

static bool join_trees(struct sim_view **view, struct sim_view *other)
{
    struct sim_epoch_tree *both = NULL;
    sim_tree_assign(&both, (*view)->tree);
    const bool joined = sim_tree_join(&both, other->tree, QUICK_JOIN);
    if (both == other->tree)
        sim_view_assign(view, other);
    else if (both != (*view)->tree)
        renew(view, both, NULL, NULL);
    sim_tree_assign(&both, NULL);
    return joined;
}

void sim_view_join(struct sim_view **view, struct sim_view *other)
{
    struct sim_view *own = *view;
    if (!other || has_come_from(own, other))
        return;
    if (!own || has_come_from(other, own)) {
        sim_view_assign(view, other);
    } else if (own->users == 1 && has_come_from(other, own->parts[1])) {
        sim_view_assign(&own->parts[1], other); // As when a waiting thread reads its flag again.
    } else if (is_put_off(own) || is_put_off(other) || !join_trees(view, other)) {
        renew(view, NULL, own, other);
        credit += SEARCH_CREDIT;
    }
}

/* ---- Asking them ---- */

/** Does all the joins that it has put off. */
static void settle(struct sim_view *whole)
{
    to_visit.count = 0;
    if (whole)
        push(&to_visit, whole);
    while (to_visit.count) {
        struct sim_view *view = to_visit.views[to_visit.count - 1];
        if (is_put_off(view->parts[0]) || is_put_off(view->parts[1])) {
            push(&to_visit, view->parts[!is_put_off(view->parts[0])]);
            continue;
        }
        for (int i = 0; i < 2; i++) {
            if (view->parts[i])
                sim_tree_join(&view->tree, view->parts[i]->tree, INT64_MAX);
            sim_view_assign(&view->parts[i], NULL);
        }
        if (view->lanes)
            sim_tree_raise(&view->tree, view->row, view->lanes, view->epoch);
        view->lanes = 0;
        to_visit.count--;
    }
}

/** It leaves the parts out. */
static bool knows_itself(const struct sim_view *view, const struct sim_view_question *question)
{
    for (int i = 0; i < 2; i++) {
        const uint64_t row = question->rows[i];
        const unsigned lane = question->lanes[i];
        const bool is_raised = view->row == row && view->lanes >> lane & 1;
        if (question->epoch < (is_raised ? view->epoch : sim_tree_get(view->tree, row, lane)))
            return true;
    }
    return false;
}

static void visit(struct sim_view *view)
{
    if (view && view->search != searches) {
        view->search = searches;
        push(&to_visit, view);
    }
}

bool sim_view_knows(struct sim_view *view, struct sim_view *other,
                    const struct sim_view_question *question)
{
    if (is_put_off(view) || is_put_off(other)) {
        searches++;
        to_visit.count = 0;
        visit(view);
        visit(other);
        // The nearest parts come first. It ends once putting off has stopped paying.
        for (size_t next = 0; next < SEARCH_CREDIT || --credit >= 0; next++) {
            if (next == to_visit.count)
                return false;
            const struct sim_view *part = to_visit.views[next];
            if (knows_itself(part, question))
                return true;
            visit(part->parts[0]);
            visit(part->parts[1]);
        }
        credit = 0;
        settle(view);
        settle(other);
    }
    return (view && knows_itself(view, question)) || (other && knows_itself(other, question));
}
