/** @file
 *  Translates the text of one `asm` statement from PTX to C++. */
#pragma once
#include "simcc/base/list.h"

struct ptx {
    int operand_count; /**< The statement's `%0` is the variable `simcc_0`, and so on. */
    bool in_library;
    struct list registers; /**< Those that the text declares. */
    char *code;            /**< The translation so far. */
    const char *unknown;   /**< The first thing that has no translation, such as `wgmma.fence`. */
    const char *mistake;   /**< Why ptxas would refuse it, or null. */
};

/** Adds to @p ptx's code, or sets what is unknown. It changes @p text. */
void translate_ptx(struct ptx *ptx, char *text);

/* ---- The parts of the translation ---- */

struct ptx_type {
    const char *name; /**< As PTX spells it: `u32`. */
    const char *cxx;
};

/** A table of these ends with nulls. `ptx` is a list of words. */
struct translation {
    const char *ptx, *cxx;
};

struct instruction {
    struct list words; /**< The opcode, and the modifiers that no other member stands for. */
    const struct ptx_type *type, *first_type; /**< They differ only where two are named. */
    struct list types;         /**< All of their names, with those that C++ has no type for. */
    bool has_small_type;       /**< It has one of those, such as `f16`. */
    const char *limits;        /**< `.ftz` and `.sat`, as a set of simcc_ptx_modifier. */
    const char *order, *scope; /**< As simcc/core.h names them, or null. */
    bool shared, bypasses_cache, is_volatile;
    struct list operands;
};

/** Appends the instruction's C++, and returns whether there is any such instruction. */
bool append_instruction(struct ptx *ptx, const struct instruction *instruction);
/* Likewise, for the instructions that no row of its table can express. */
bool append_float_instruction(struct ptx *ptx, const struct instruction *instruction);
bool append_matrix_instruction(struct ptx *ptx, const struct instruction *instruction);

/** Whether its words are those of @p name, such as `mul.lo`, in any order. */
bool is_named(const struct instruction *instruction, const char *name);
const char *scope_of(const struct instruction *instruction);
const char *order_of(const struct instruction *instruction);
/** Appends an expression for @p operand's value. A null @p type gives its bits. */
void append_operand(struct ptx *ptx, const char *operand, const struct ptx_type *type);
void append_bits(struct ptx *ptx, const char *operand);
/** Appends the variable for a numbered operand or a declared register, if this is one. */
bool append_register(struct ptx *ptx, const char *operand);
/** Appends a `char *` for an operand such as `[%1+4]`. */
void append_address(struct ptx *ptx, const char *operand, bool shared);
/** Appends the start of an assignment of a @p type to @p operand. `));` ends it. */
void append_assignment(struct ptx *ptx, const char *operand, const struct ptx_type *type);
const struct ptx_type *find_ptx_type(const char *name);
const char *translate_word(const struct translation *table, const char *word, size_t length);
void note_unknown_ptx(struct ptx *ptx, const char *text);
