/** @file
 *  The exercises that an instructor has picked, and their points. */
#pragma once
#include "support.h"

enum { MAX_EXERCISES = 99 };

struct exercise {
    int number;
    char name[64]; /**< Such as 07_last_warp. Its starter, driver and hints go by this name. */
    char kind[16]; /**< Fill, Hunt or Trim. */
    char title[80];
    double points;
    const char *visibility; /**< When Gradescope shows the result. */
};

struct course {
    int count;
    struct exercise exercises[MAX_EXERCISES];
};

/** Reads the COURSE file, or gives up with the line that is wrong. */
void read_course(struct course *course);

/** The place in the course of the exercise that EX names. Gives up if there is none. */
int chosen_exercise(const struct course *course);
/** Cuts the course down to that exercise, if EX is set. */
void narrow_course(struct course *course);

struct path answer_path(const char *folder, const struct exercise *exercise);
/** The caller frees it. */
char *starter_text(const struct exercise *exercise);
