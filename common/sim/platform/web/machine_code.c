#include "platform/machine_code.h"

#include "platform/web/host.h"

/* common/web/toolchain/decoder.js makes these registers up. */
const struct sim_convention sim_convention = {
    .stack = 31, .frame = 30, .arguments = {0, 1, 2, 3, 4, 5}, .careful = SIM_FIRST_REAL + 30};

struct sim_machine_instruction sim_decode(const unsigned char *pc)
{
    struct sim_machine_instruction instruction;
    sim_host_decode(pc, &instruction);
    return instruction;
}

/* Only gcc's code calls these. The estimates ask for their addresses. */
#define CAREFUL(name)                                                                              \
    void simcc_careful_##name##_float(void) {}                                                     \
    void simcc_careful_##name##_double(void) {}
CAREFUL(add)
CAREFUL(subtract)
CAREFUL(multiply)
CAREFUL(divide)
CAREFUL(truncate)
