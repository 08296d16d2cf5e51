/** @file
 *  How the grader and an exercise's program talk.
 *
 *  The program reads "SEED SECRET" from standard input, and writes the secret to a descriptor of
 *  its own only after the last check. So nothing that an answer prints, and no exit status, counts
 *  as a pass. Standard error carries only the explanation. */
#pragma once

enum { VERDICT_DESCRIPTOR = 3, SECRET_LENGTH = 32 };

/** Starts the line of standard error that describes the case about to run. */
#define CASE_PREFIX "check: case: "
/** Starts the line "KIND: text" of a check that failed. */
#define FAILURE_PREFIX "check: failed: "
