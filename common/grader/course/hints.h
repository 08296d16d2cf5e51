/** @file
 *  The text of an exercise's hints, in which a blank line ends each. */
#pragma once

/** Cuts the next hint out of @p rest, and moves that on. Returns null if there are no more. */
char *next_hint(char **rest);
