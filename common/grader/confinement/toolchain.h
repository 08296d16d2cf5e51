/** @file
 *  What a confined job may read, beside its own folder. */
#pragma once
#include <stdbool.h>

/** The files and folders of the toolchain that exist, ended by null. They may hold symbolic
 *  links. */
const char *const *toolchain_paths(void);

/** Whether @p path exists, and lies in one of those. */
bool is_in_toolchain(const char *path);
