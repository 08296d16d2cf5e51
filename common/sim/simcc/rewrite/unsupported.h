/** @file
 *  The parts of CUDA that the simulator cannot run. Each gets one message. */
#pragma once
#include "simcc/object/object_file.h"
#include "simcc/tokens/source.h"

/** A statement that ends the program with a message. In a user's own code,
 *  refuse_reached() gives that message sooner. */
char *refusal_at(struct source *source, int index, const char *what);
/** Sets the source's error if, in its checked pass, `main` reaches such a statement. In a file
 *  with no `main`, any kernel may. */
void refuse_reached(struct source *source, const struct object_file *object);
/** Sets the source's error if this token of device code starts a launch. */
void refuse_launch_in_device_code(struct source *source, int index);
/** Sets the source's error if the compiler's @p messages are about a name that the stand-in headers
 *  leave out: of a texture, a surface, a graph, cuBLAS or cuRAND. */
void explain_unknown_name(struct source *source, const char *messages);
/** If the preprocessor's @p messages show a CUDA library's header missing, says so in one line
 *  and returns true. */
bool explain_missing_header(const char *messages);
/** Whether @p name, from `-lname`, is one of CUDA's libraries, which a link here leaves out. */
bool is_cuda_library(const char *name);
