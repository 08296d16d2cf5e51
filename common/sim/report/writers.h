/** @file
 *  Findings on standard error, in compiler format, and in the file that SIMCC_REPORT names. */
#pragma once
#include "report/message.h"

void sim_write_as_text(const struct sim_message *message);
/** After some messages, says how to repeat the run. */
void sim_end_text(void);
void sim_write_as_json(const struct sim_message *message);
/** Has the report end with one more member, whose value @p write will write. */
void sim_end_json_with(const char *name, void (*write)(FILE *));
/** Call once, as the program ends. */
void sim_end_json(void);
