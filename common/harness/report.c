/** @file
 *  The tally of checks, and the verdict line or JSON object that ends a run. */
#include "report.h"

#include "../sim/include/simcc.h"
#include "arrays.h"
#include "backend.h"
#include "base/json.h"
#include "base/memory.h"
#include "messages_control.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_RESULT_VALUES = 1 << 18 };

/** The items of a JSON array, kept as text until the end of the run. */
struct list {
    FILE *stream;
    char *text;
    size_t bytes;
    size_t count;
};

static struct list checks, result;
static size_t failures;

/** Where to write the next item. */
static FILE *list_next(struct list *list, const char *separator)
{
    if (!list->stream)
        list->stream = ww_needed(open_memstream(&list->text, &list->bytes));
    if (list->count++ > 0)
        fputs(separator, list->stream);
    return list->stream;
}

static void list_print(struct list *list)
{
    if (list->stream && fclose(list->stream) != 0)
        cannot_run("out of host memory");
    printf("[%s]", list->text ? list->text : "");
    free(list->text);
}

void report_check(const char *name, const char *expected, const char *got, bool holds)
{
    failures += !holds;
    FILE *stream = list_next(&checks, ",\n            ");
    fputs("{\"name\": ", stream);
    ww_write_json_string(stream, name);
    fprintf(stream, ", \"expected\": %s, \"got\": %s, \"ok\": %s}", expected, got,
            holds ? "true" : "false");
}

void report_result(struct array_view values)
{
    if (!messages_muted() || result.count + values.count > MAX_RESULT_VALUES) {
        result.count += values.count;
        return;
    }
    for (size_t i = 0; i < values.count; i++) {
        const bool number = values.kind != ELEMENT_STRUCT && isfinite(array_number(values, i));
        fputs(number ? array_text(values, i).text : "null", list_next(&result, ", "));
    }
}

static void print_json(const char *sample, const char *device, bool has_profile)
{
    printf("{\"sample\": \"%s\", \"backend\": \"%s\", \"device\": ", sample,
           on_gpu() ? "gpu" : "simulator");
    ww_write_json_string(stdout, device);
    printf(", \"passed\": %s,\n \"checks\": ", failures ? "false" : "true");
    list_print(&checks);
    if (result.count <= MAX_RESULT_VALUES) {
        printf(",\n \"result\": ");
        list_print(&result);
    }
    if (has_profile) {
        printf(",\n \"profile\": ");
        simcc_write_profile(stdout);
    }
    printf("}\n");
}

bool report_print(const char *sample, const char *device, bool has_profile)
{
    if (messages_muted()) {
        print_json(sample, device, has_profile);
    } else {
        const struct ww_phrase verdict = ww_phrase("%s %zu/%zu", failures ? "FAIL" : "PASS",
                                                   checks.count - failures, checks.count);
        say("%s\n", coloured_word(verdict.text, failures == 0).text);
    }
    return failures == 0;
}

bool report_has_failures(void)
{
    return failures > 0;
}
