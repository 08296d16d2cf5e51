/** @file
 *  Tells the simulator which functions device code takes the address of. A GPU can call no other
 *  through a pointer or a virtual table. */
#pragma once
#include "simcc/object/lists.h"
#include "simcc/object/reach.h"

struct row_list find_functions(const struct object_file *object, const struct reach *reach);
