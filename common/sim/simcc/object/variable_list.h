/** @file
 *  Tells the simulator of a file's device variables, in a section that the linker gathers from
 *  every file. No constructor is needed, and no form of declaration can be missed. */
#pragma once
#include "simcc/object/lists.h"

struct row_list find_variables(const struct object_file *object);
/** Leaves a gap beside each variable, so that an overrun lands in no other. */
void make_room_for_variables(struct object_file *object, const struct row_list *list);
