/** @file
 *  The program's own machine code, as a few primitives that name no processor. It need only be
 *  right for what compilers make at -O0, and only as far as to say what depends on what. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/** General registers come first, then those for floats. */
enum sim_register {
    SIM_FIRST_REAL = 32,
    SIM_FLAGS = 64,
    SIM_SPARE, /**< This one and the next hold values within one instruction. */
    SIM_SECOND_SPARE,
    SIM_LITERAL, /**< As an operand, the primitive's own constant. */
    SIM_REGISTER_COUNT
};

/** Each sets the register `to` from `a` and `b`, unless it says otherwise. */
enum sim_primitive_code {
    SIM_DO_MOVE,
    SIM_DO_LOAD,  /**< From the address a + constant. */
    SIM_DO_STORE, /**< Of b, at the address a + constant. */
    SIM_DO_ADD,
    SIM_DO_SUBTRACT,
    SIM_DO_MULTIPLY,
    SIM_DO_MULTIPLY_HIGH,
    SIM_DO_DIVIDE,
    SIM_DO_REMAINDER,
    SIM_DO_SHIFT_LEFT,
    SIM_DO_SHIFT_RIGHT,
    SIM_DO_AND,
    SIM_DO_OR,
    SIM_DO_XOR,
    SIM_DO_COMPARE,
    SIM_DO_SELECT, /**< By the flags. */
    SIM_DO_COUNT_BITS,
    SIM_DO_ROOT,
    SIM_DO_CONVERT, /**< Between an integer and the type. */
    SIM_DO_RESIZE,  /**< Between a float and a double. */
    SIM_DO_JOIN     /**< Packs two values, or changes a sign. A GPU needs no instruction for it. */
};

enum sim_number_type {
    SIM_UNSIGNED_NUMBER,
    SIM_SIGNED_NUMBER,
    SIM_FLOAT_NUMBER,
    SIM_DOUBLE_NUMBER
};

struct sim_primitive {
    uint8_t code, type, bytes;
    uint8_t to, a, b;
    int64_t constant;
};

struct sim_machine_instruction {
    enum { SIM_GOES_ON, SIM_JUMPS, SIM_BRANCHES, SIM_CALLS, SIM_RETURNS, SIM_UNKNOWN_WAY } way;
    /** The instruction after it, and where it may go instead. A call through a pointer has no
     *  target, and one to a shared library has the function itself. */
    const unsigned char *next, *target;
    unsigned count;
    struct sim_primitive primitives[8];
};

/** Which registers a call uses. Results come back in `result` and in the first for floats. */
extern const struct sim_convention {
    uint8_t stack, frame, result, arguments[6];
    uint8_t careful;  /**< With the next one, for a hook that changes no other register. */
    int pushed_bytes; /**< By the call itself. */
} sim_convention;

/** An instruction that it does not know goes SIM_UNKNOWN_WAY. Addresses of thread-local variables
 *  are those of the calling thread. */
struct sim_machine_instruction sim_decode(const unsigned char *pc);
