/** @file
 *  A mount namespace in which only the toolchain and a job's own folder exist. */
#pragma once
#include <stdbool.h>

/** @p folder is the current one, and a real path. With null @p program, /proc is there too, since
 *  compilers find their own files through it. Otherwise it holds only self/exe, a link to that.
 *  If this returns false, the process is of no further use. */
bool enter_private_view(const char *folder, const char *program);
