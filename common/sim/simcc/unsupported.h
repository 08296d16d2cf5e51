/** @file
 *  The parts of CUDA that the simulator cannot run. Each gets one message at build time. */
#pragma once
#include "source.h"

/** Sets the source's error if this token of device code is inline PTX or a launch. */
void refuse_in_device_code(struct source *source, int index);
/** Sets the source's error if this token names a texture, a surface or a graph. */
void refuse_anywhere(struct source *source, int index);
/** If the preprocessor's @p messages show a CUDA library's header missing, says so in one line
 *  and returns true. */
bool explain_missing_header(const char *messages);
/** Exits with a message if @p name, from `-lname`, is one of CUDA's libraries. */
void refuse_library(const char *name);
