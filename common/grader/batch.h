/** @file
 *  Marks many answers, JOBS at a time, each in a process of its own. */
#pragma once
#include "mark.h"

struct batch {
    const struct course *course;
    const struct path *folders; /**< One for each student. */
    int students;
    bool handed_in;
    /** If not null, it is told of each mark as soon as all earlier ones are in. */
    void (*report)(const struct batch *batch, int index, const struct mark *mark);
};

/** Returns the marks student by student, each in the course's order. The caller frees them. */
struct mark *mark_batch(const struct batch *batch);

/** The folder of a submission that holds its answers: @p folder itself, or the one up to three
 *  levels down that holds the most, since students hand in folders as well as files. */
struct path find_answers(const char *folder, const struct course *course);
