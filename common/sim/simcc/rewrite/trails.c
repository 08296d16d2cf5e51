/** @file
 *  Makes the code that may ask which lanes are together keep a trail of where it is:
 *
 *      for (...)          reach_statement(depth 0); for (...) { next_turn(depth 1);
 *          if (key == i)      reach_statement(depth 1); if (key == i)
 *              count(i);          { reach_statement(depth 1); count(i); } }
 *
 *  Compiled code cannot tell: an optimiser merges and copies calls, and unrolls loops.
 *  simcc/trail.h has the calls. */
#include "simcc/rewrite/askers.h"
#include "simcc/rewrite/rewrite.h"
#include "simcc/tokens/expressions.h"
#include "simcc/tokens/syntax.h"

/** The function that is being marked. */
struct marking {
    const struct askers *askers;
    struct source *source;
    int deepest;
};

/** It goes on the token before, so as not to come between a loop and its `#pragma`. */
static void put_before(struct source *source, int index, const char *text)
{
    ww_append(&token(source, index - 1)->after, "%s%s", marker_for(source, index), text);
}

static void put_after(struct source *source, int index, const char *text)
{
    ww_append(&token(source, index)->after, "%s", text);
}

static void reach(struct marking *marking, int start, int depth)
{
    marking->deepest = depth > marking->deepest ? depth : marking->deepest;
    put_before(marking->source, start,
               formatted("::simcc_reach_statement(&simcc_here, %d, %d);", depth, start));
}

static char *next_turn(struct marking *marking, int depth, const char *separator)
{
    marking->deepest = depth > marking->deepest ? depth : marking->deepest;
    return formatted("::simcc_next_turn(&simcc_here, %d)%s", depth, separator);
}

/** Tells apart the calls in `a ? f(x) : f(y)`, and those after `&&` and `||`. */
static void mark_operands(const struct marking *marking, int from, int to)
{
    struct source *source = marking->source;
    const struct askers *askers = marking->askers;
    bool is_conditional = false;
    for (int i = from; i < to; i = is(source, i, "{") ? skip(source, i) : i + 1) {
        is_conditional |= is(source, i, "? && || and or");
        const int open =
            is_conditional && is_word(source, i) ? call_arguments(source, i) : NO_TOKEN;
        if (open == NO_TOKEN || is_unevaluated(source, i) || is_being_declared(source, i) ||
            !(names_asker(askers, i) ||
              (askers->has_unnamed && local_declaration(&askers->outline, i) != NO_TOKEN)))
            continue;
        const int start = postfix_expression_start(source, i);
        if (start < from)
            continue;
        put_before(source, start, formatted("(::simcc_reach_operand(&simcc_here, %d), ", i));
        put_after(source, token(source, open)->partner, ")");
    }
}

/** A loop's condition or increment. Nothing can go in front of one that declares a variable. */
static void mark_clause(struct marking *marking, int from, int to, int depth)
{
    struct source *source = marking->source;
    const int name = declared_name(source, from, to, false);
    if (!may_ask(marking->askers, from, to))
        return;
    const bool declares = name != NO_TOKEN && is(source, name + 1, "=");
    const int start = declares ? name + 2 : from;
    put_before(source, start,
               formatted("%s%s", declares ? "(" : "", next_turn(marking, depth, ",")));
    mark_operands(marking, start, to);
    if (declares)
        put_after(source, to - 1, ")");
}

static int mark_statement(struct marking *marking, int start, int depth);

/** The statement that an `if`, a loop or a `switch` controls. It begins with @p first. */
static int mark_controlled(struct marking *marking, int start, int depth, const char *first)
{
    put_before(marking->source, start, formatted("{ %s", first));
    const int end = mark_statement(marking, start, depth);
    put_after(marking->source, end - 1, "}");
    return end;
}

static int mark_loop(struct marking *marking, int keyword, int depth)
{
    struct source *source = marking->source;
    const char *turn = next_turn(marking, depth, ";");
    const bool tests_last = is(source, keyword, "do");
    const int open =
        1 + (tests_last ? mark_controlled(marking, keyword + 1, depth, turn) : keyword);
    const int close = token(source, open)->partner;
    int from = open + 1;
    if (is(source, keyword, "for")) // Its first part, or its range, comes before the first turn.
        mark_operands(marking, open + 1, from = statement_end(source, from) + 1);
    for (int to; from < close; from = to + 1)
        mark_clause(marking, from, to = statement_end(source, from), depth);
    return tests_last ? close + 2 : mark_controlled(marking, close + 1, depth, turn);
}

/** The token after the label or attribute that starts here, or @p index itself if none does. */
static int skip_label(struct source *source, int index)
{
    if (!is(source, index, "case"))
        return is_word(source, index) && is(source, index + 1, ":") ? index + 2
                                                                    : skip_attribute(source, index);
    while (index < source->count && !is(source, index, ":"))
        index = skip(source, index);
    return index + 1;
}

static int skip_labels(struct source *source, int index)
{
    for (int next; (next = skip_label(source, index)) > index;)
        index = next;
    return index;
}

/** The last `goto` that leads back to a label here, or NO_TOKEN. */
static int last_jump_to(struct source *source, int label, int end)
{
    for (int i = end; is(source, label + 1, ":") && i > label; i--)
        if (is(source, i, "goto") && same_word(source, i + 1, label))
            return i;
    return NO_TOKEN;
}

/** Marks the statements from @p start on, up to the one that holds @p last. */
static int mark_sequence(struct marking *marking, int start, int last, int depth)
{
    struct source *source = marking->source;
    while (start <= last) {
        const int jump = last_jump_to(source, start, last);
        if (jump == NO_TOKEN) {
            start = mark_statement(marking, start, depth);
            continue;
        }
        reach(marking, start, depth);
        put_before(source, start + 2, next_turn(marking, depth + 1, ";"));
        start = mark_sequence(marking, start + 2, jump, depth + 1);
    }
    return start;
}

/** Returns the token after the statement. */
static int mark_statement(struct marking *marking, int start, int depth)
{
    struct source *source = marking->source;
    const int keyword = skip_labels(source, start);
    const int end = skip_statement(source, keyword);
    if (!may_ask(marking->askers, keyword, end) || is(source, keyword, "; }"))
        return end;
    if (is(source, keyword, "{")) {
        mark_sequence(marking, keyword + 1, end - 2, depth);
        return end;
    }
    // An attribute stays with its statement.
    while (start < keyword && skip_attribute(source, start) == start)
        start = skip_label(source, start);
    reach(marking, start, depth);
    if (is(source, keyword, "for while do"))
        return mark_loop(marking, keyword, depth + 1);
    if (!is(source, keyword, "if switch")) {
        mark_operands(marking, keyword, end);
        return end;
    }
    const int open = keyword + 1 + is(source, keyword + 1, "constexpr");
    mark_operands(marking, open, skip(source, open));
    const int after = mark_controlled(marking, skip(source, open), depth, "");
    return is(source, keyword, "if") && is(source, after, "else")
               ? mark_controlled(marking, after + 1, depth, "")
               : after;
}

/** Returns whether there was anything to mark. */
static bool mark_function(const struct askers *askers, int body)
{
    struct source *source = askers->outline.source;
    const int end = token(source, body)->partner;
    if (!may_ask(askers, body + 1, end))
        return false;
    // The marks need the trail, whose size is known only after them.
    char *earlier = token(source, body)->after;
    token(source, body)->after = NULL;
    struct marking marking = {askers, source, 0};
    mark_sequence(&marking, body + 1, end - 1, 0);
    char **marks = &token(source, body)->after;
    ww_append(&earlier,
              " ::simcc_level simcc_levels[%d];"
              " ::simcc_trail simcc_here __attribute__((cleanup(simcc_leave_trail)));"
              " ::simcc_enter_trail(&simcc_here, simcc_levels); %s",
              marking.deepest + 2, *marks ? *marks : "");
    free(*marks);
    *marks = earlier;
    return true;
}

bool rewrite_trails(struct source *source, bool relocatable)
{
    if (!source->balanced)
        return false;
    const struct askers askers = find_askers(source, relocatable);
    bool marked = false;
    for (size_t i = 0; i < askers.outline.count; i++) {
        const struct entity *function = &askers.outline.entities[i];
        if (!is_users_device_function(function) || function->is_constexpr)
            continue;
        marked |= mark_function(&askers, function->body);
        // A lambda is an entity of its own only if it has qualifiers.
        for (int at = function->body; at < token(source, function->body)->partner; at++) {
            const int body = starts_lambda(source, at) ? function_body(source, at) : NO_TOKEN;
            if (body != NO_TOKEN && function_at(&askers.outline, body) == function &&
                !is_declared_with(source, at, "constexpr static_assert"))
                marked |= mark_function(&askers, body);
        }
    }
    return marked;
}
