/** @file
 *  Where in the source a thread is, and in which turn of each loop, so that the lanes of a warp can
 *  be lined up in any compiled form of it. simcc/rewrite/trails.c writes the calls. */
#pragma once

/** A function's body, or a loop in it. */
struct simcc_level {
    unsigned long long turn;
    unsigned statement; /**< The number of its first token, so that a later one is greater. */
};

/** One call of a function. It is a local variable of that function. */
struct simcc_trail {
    struct simcc_trail *caller;
    struct simcc_level *levels; /**< Outermost first. */
    unsigned depth;             /**< How many loops the thread is in. */
    unsigned operand;           /**< The latest of the statement's calls that may be passed over. */
    unsigned calls;             /**< Since then, or since the statement began. */
};

#ifdef __cplusplus
extern "C" {
#endif
#define SIMCC_MARK __attribute__((nothrow)) void
/** @p levels has room for one more than the deepest statement. */
SIMCC_MARK simcc_enter_trail(struct simcc_trail *trail, struct simcc_level *levels);
SIMCC_MARK simcc_leave_trail(struct simcc_trail *trail);
SIMCC_MARK simcc_reach_statement(struct simcc_trail *trail, unsigned depth, unsigned statement);
SIMCC_MARK simcc_reach_operand(struct simcc_trail *trail, unsigned operand);
/** The loop at @p depth goes on to its body, its increment or its condition. */
SIMCC_MARK simcc_next_turn(struct simcc_trail *trail, unsigned depth);
#undef SIMCC_MARK
#ifdef __cplusplus
}
#endif
