/** @file
 *  The parts of CUDA that the simulator cannot run. Each gets one message. */
#pragma once
#include "simcc/object/object_file.h"
#include "simcc/tokens/source.h"

/** A statement that ends the program with a message. */
char *refusal_at(struct source *source, int index, const char *what);
/** Warns of the first such statement that `main` may reach in the checked pass. In a file with no
 *  `main`, any kernel may. */
void warn_of_refusals(struct source *source, const struct object_file *object);
/** Sets the source's error if this token of device code starts a launch. */
void refuse_launch_in_device_code(struct source *source, int index);
/** A count times the size of a pointer is a common slip, which 32 bits would hide. If this token is
 *  such a `sizeof`, it has the compiler refuse it. */
void refuse_pointer_as_unit(struct source *source, int index);
/** If the preprocessor's @p messages show a CUDA library's header missing, says so in one line
 *  and returns true. */
bool explain_missing_header(const char *messages);
/** Whether @p name, from `-lname`, is one of CUDA's libraries, which a link here leaves out. */
bool is_cuda_library(const char *name);
