/** @file
 *  Landlock, by which any process can give up its right to open files. It cannot hide that a file
 *  exists. */
#pragma once
#include <stdbool.h>

/** Leaves the right to read the toolchain, and to use the files in the current folder. It needs
 *  PR_SET_NO_NEW_PRIVS. */
bool enter_landlock(bool may_make_files);
