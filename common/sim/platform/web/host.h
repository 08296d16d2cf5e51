/** @file
 *  What common/web/system/machine.js offers beyond WASI. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SIM_FROM_HOST(name) __attribute__((import_module("warpwise"), import_name(name)))

struct sim_machine_instruction;

/** Runs a command to its end, in @p folder. The four @p descriptors become its first, and both
 * lists end with null. Returns its exit status, or a signal's number negated. */
SIM_FROM_HOST("run")
int sim_host_run(const char *const *command, const char *const *environment, const char *folder,
                 const int *descriptors);

/** About how many MiB of memory that command has used. */
SIM_FROM_HOST("latest_memory") int sim_host_latest_memory(void);

enum { SIM_PAGE_BYTES = 4096 };
enum sim_page_state { SIM_PAGE_USED, SIM_PAGE_IDLE, SIM_PAGE_SHARED };
/** One for each page of memory. */
extern unsigned char sim_page_states[];
/** The size of all that is not mapped. The host asks for it. */
size_t sim_heap_bytes(void);

/** Runs a copy of this process from sim_begin_copy() to its end, and takes its shared pages back.
 */
SIM_FROM_HOST("run_copy")
void sim_host_run_copy(const unsigned char *page_states, const char *variables, const char *end);

SIM_FROM_HOST("decode")
void sim_host_decode(const unsigned char *pc, struct sim_machine_instruction *result);

SIM_FROM_HOST("abort") __attribute__((noreturn)) void sim_host_abort(void);
