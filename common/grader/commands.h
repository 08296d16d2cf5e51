/** @file
 *  The grader's commands. Each returns the exit status. */
#pragma once
#include "grader/course/course.h"

enum status grade(struct course *course);
enum status gradebook(struct course *course);
enum status list_exercises(struct course *course);
enum status watch(struct course *course);
enum status hint(struct course *course);
enum status reset(struct course *course);
enum status step(struct course *course);
enum status cost(struct course *course);
enum status debug(struct course *course);
enum status print_course(struct course *course);
enum status verify(struct course *course);
enum status prepare(struct course *course);
enum status handout(struct course *course);
enum status gradescope(struct course *course);
enum status new_course(const char *folder);
enum status print_starter(const char *solution);
/** `debug` has gdb start the answer's @p program through this. */
enum status run_confined(const char *program);
