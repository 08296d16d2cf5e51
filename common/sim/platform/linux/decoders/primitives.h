/** @file
 *  What both decoders write their results with. */
#pragma once
#include "platform/machine_code.h"

struct sim_decoding {
    struct sim_machine_instruction out;
    uint8_t type, bytes; /**< Of the primitives that follow. */
};

static inline void sim_emit_with(struct sim_decoding *decoding, int code, int to, int a, int b,
                                 int64_t constant)
{
    decoding->out.primitives[decoding->out.count++] =
        (struct sim_primitive){(uint8_t)code, decoding->type, decoding->bytes, (uint8_t)to,
                               (uint8_t)a,    (uint8_t)b,     constant};
}

static inline void sim_emit(struct sim_decoding *decoding, int code, int to, int a, int b)
{
    sim_emit_with(decoding, code, to, a, b, 0);
}

/** Returns the register @p to. */
static inline int sim_emit_constant(struct sim_decoding *decoding, int to, int64_t value)
{
    sim_emit_with(decoding, SIM_DO_MOVE, to, SIM_LITERAL, SIM_LITERAL, value);
    return to;
}

/** The same as sim_emit_with(), but on addresses whatever the instruction's own type is. */
static inline void sim_emit_address(struct sim_decoding *decoding, int code, int to, int a, int b,
                                    int64_t constant)
{
    decoding->out.primitives[decoding->out.count++] =
        (struct sim_primitive){(uint8_t)code, SIM_UNSIGNED_NUMBER, sizeof(void *), (uint8_t)to,
                               (uint8_t)a,    (uint8_t)b,          constant};
}
