/** @file
 *  Which accesses to device memory nvcc keeps. A value that is still in a register is not loaded
 *  again, a store that nothing can see is dropped, and neighbours are joined into a wide access. */
#pragma once
#include "tools/compiler/compiler.h"
#include "tools/compiler/graph.h"

void sim_begin_accesses(void);
/** A hook has announced this access. Returns its node. */
sim_node_id sim_announce_access(const struct sim_path_entry *entry, struct sim_value address);
/** Others may have changed memory, and will read it. */
void sim_forget_registers(void);

/* The instructions that follow a hook. An address may be of the thread's own array too. */
struct sim_value sim_load_word(struct sim_value address, unsigned bytes);
void sim_store_word(struct sim_value address, struct sim_value value);
