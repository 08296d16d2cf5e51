/** @file
 *  Writing an SVG file: its frame and styles, and text that stays text. */
#pragma once
#include <stdio.h>

/** A line of text in the given CSS classes, which file.c defines. */
void sim_svg_text(FILE *out, const char *classes, int x, int y, const char *text);
void sim_svg_line(FILE *out, const char *classes, int x1, int y1, int x2, int y2);
/** Starts a picture. Its shapes come next, and then `</svg>`. */
void sim_svg_begin(FILE *out, const char *title, const char *description, int width, int height);
