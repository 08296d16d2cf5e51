/** @file
 *  What the harness's files share with each other, and not with drivers. */
#pragma once

#include "harness.h"

#include <stdio.h>

/* ---- options.c, option_values.c and help.c ---- */

enum option_kind {
    OPTION_FLAG,
    OPTION_INT,
    OPTION_POWER_OF_TWO,
    OPTION_SIZE,
    OPTION_CHOICE,
    OPTION_FILE,
    OPTION_SHAPE
};

struct declared_option {
    enum option_kind kind;
    const char *name;
    const char *help;
    void *value;
    unsigned *shape[3];
    int low, high;
    size_t low_size, high_size;
    const char *choices;
    char default_text[40]; /**< Empty if the default is not a value that the option takes. */
    bool given;
};

/** A piece of text short enough to return by value. */
struct phrase {
    char text[160];
};

/** Stores the command line's values, or exits. */
void options_parse(int argc, char **argv);
/** Drops every declaration, so that the GPU's build of the driver can make its own. */
void options_forget(void);
void options_print_help(const char *name, const char *summary);

/** Stores @p text in the option's variable. Returns false if the option does not take it. */
bool option_store(const struct declared_option *option, const char *text);
/** The variable's value, as a user would type it. */
struct phrase option_value(const struct declared_option *option);
/** What the option takes, such as "a whole number from 1 to 32". */
struct phrase option_range(const struct declared_option *option);

void help_print_option(const struct declared_option *option);
/** Prints @p text in lines of 80 columns. The cursor is at @p indent, where every line starts. */
void help_print_wrapped(const char *text, int indent);

/* ---- text.c and table.c ---- */

/** Names the sample in messages, and makes a closed pipe an error like any other. */
void text_start(const char *name);
void text_mute(bool muted);
bool text_muted(void);
/** Writes out all that was said, or exits with status 3. */
void text_flush(void);
/** @p word in green if @p good, else in red, where colour is wanted. */
struct phrase text_coloured(const char *word, bool good);
struct phrase phrase_of(const char *format, ...) HARNESS_FORMAT(1);
/** Such as "1.5 GiB". */
struct phrase phrase_of_bytes(double bytes);

/** A row of the table of checks. With no @p expected, @p got spans both columns. */
struct row {
    struct phrase name, expected, got, verdict;
};
/** Rows wait until table_flush(), so that the columns can fit them all. */
void table_add(const struct row *row);
void table_flush(void);
void table_restart(void);

/* ---- checks.c, arrays.c and report.c ---- */

/** Counts one check. @p row holds its text, and the next two arguments its values as JSON. */
bool check_record(bool holds, struct row row, const char *expected, const char *got);

/** Item @p index of an array of numbers. A long double holds any of them exactly. */
long double array_number(struct array_view array, size_t index);
/** The same item with every digit that matters, or a struct's bytes in hexadecimal. */
struct phrase array_text(struct array_view array, size_t index);

void report_check(const char *name, const char *expected, const char *got, bool holds);
bool report_has_failures(void);
/** Prints the verdict line or the JSON object. Returns whether every check held. */
bool report_print(const char *sample, const char *device);

/* ---- data.c ---- */

void data_seed(unsigned long long seed);

/* ---- gpu.c, or no_gpu.c in a build without nvcc ---- */

struct gpu {
    const char *why_absent; /**< Null if there is a GPU. */
    struct phrase name;
    int (*main)(int argc, char **argv); /**< nvcc's build of the driver. */
};

/** Exits with status 3 if a GPU is there and does not work. */
struct gpu gpu_find(void);
