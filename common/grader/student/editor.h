/** @file
 *  Settings for clangd, so that an editor reads each answer as the grader compiles it. */
#pragma once

#include "grader/course/course.h"

/** Writes `.clangd` among the answers, unless the student has put one of their own there. */
void write_editor_settings(const struct course *course);
