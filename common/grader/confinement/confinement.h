/** @file
 *  Keeps a compiler or an answer to its own folder and the toolchain, and away from the network and
 *  from other processes, by every means that the system has. */
#pragma once
#include <stdbool.h>

/** Finds out which means those are. Gives up if RUN_AS cannot work. */
void choose_confinement(void);

/** Gives up, and says why, unless they are enough for answers that are someone else's. */
void require_confinement(void);

/** Gives @p path to the user that jobs run as, if that is another one. */
void hand_over(const char *path);

/** Confines the current process, which is in @p folder and is about to run the answer's @p program
 *  there, or a compiler if that is null. */
void confine(const char *folder, const char *program);

/** What to add to a message about a tool that could not start, or an empty text. */
const char *doubt_about_user(void);
