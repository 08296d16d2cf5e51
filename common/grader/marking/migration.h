/** @file
 *  The text round a driver that does not include exercise.cuh. check/migration.cuh explains it. */
#pragma once
#include "grader/course/exercise_files.h"

/** Returns @p includes, the lines that bring in the driver, with what must stand before and after
 *  them. The caller frees it. */
char *migrate_driver(const struct exercise *exercise, const char *includes, bool for_judge);
