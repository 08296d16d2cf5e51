/** @file
 *  A seccomp filter that leaves a job the system calls that it needs. None of them opens a socket,
 *  or reaches another process. */
#pragma once
#include <stdbool.h>

/** Any other call fails as one that the system lacks. It needs PR_SET_NO_NEW_PRIVS. */
bool filter_system_calls(bool for_compiler);
