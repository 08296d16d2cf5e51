/** @file
 *  `verify --mutants`: marks each mutant of a solution, and lists those that pass. */
#pragma once
#include "grader/course/exercise_files.h"

/** Returns whether each one that passes is in the exercise's list of harmless ones. */
bool try_mutants(const struct exercise *exercise);
