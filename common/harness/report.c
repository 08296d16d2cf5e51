/** @file
 *  The tally of checks, and the verdict line or JSON object that ends a run. */
#include "internal.h"

#include <math.h>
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
        list->stream = open_memstream(&list->text, &list->bytes);
    if (!list->stream)
        cannot_run("out of host memory");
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

/** The length of the UTF-8 character at @p text, or 0 if those bytes are not one. */
static int character_length(const unsigned char *text)
{
    static const unsigned smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    const int length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
    unsigned code = text[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool valid = text[0] >= 0xc0 && text[0] < 0xf8 && code >= smallest[length] &&
                       code <= 0x10ffff && !surrogate;
    return valid ? length : 0;
}

/** A file's name is any bytes, and JSON must be UTF-8: what is not becomes U+FFFD. */
static void write_string(FILE *stream, const char *string)
{
    fputc('"', stream);
    for (const unsigned char *text = (const unsigned char *)string; *text;) {
        const int length = character_length(text);
        if (length == 0)
            fputs("\\ufffd", stream);
        else if (*text < ' ' || *text == '"' || *text == '\\')
            fprintf(stream, "\\u%04x", *text);
        else
            fwrite(text, 1, length, stream);
        text += length ? length : 1;
    }
    fputc('"', stream);
}

void report_check(const char *name, const char *expected, const char *got, bool holds)
{
    failures += !holds;
    FILE *stream = list_next(&checks, ",\n            ");
    fputs("{\"name\": ", stream);
    write_string(stream, name);
    fprintf(stream, ", \"expected\": %s, \"got\": %s, \"ok\": %s}", expected, got,
            holds ? "true" : "false");
}

void add_result_items(struct array_view values)
{
    if (!text_muted() || result.count + values.count > MAX_RESULT_VALUES) {
        result.count += values.count;
        return;
    }
    for (size_t i = 0; i < values.count; i++) {
        const bool number = values.kind != ELEMENT_STRUCT && isfinite(array_number(values, i));
        fputs(number ? array_text(values, i).text : "null", list_next(&result, ", "));
    }
}

static void print_json(const char *sample, const char *device)
{
    printf("{\"sample\": \"%s\", \"backend\": \"%s\", \"device\": ", sample,
           on_gpu() ? "gpu" : "simulator");
    write_string(stdout, device);
    printf(", \"passed\": %s,\n \"checks\": ", failures ? "false" : "true");
    list_print(&checks);
    if (result.count <= MAX_RESULT_VALUES) {
        printf(",\n \"result\": ");
        list_print(&result);
    }
    printf("}\n");
}

bool report_print(const char *sample, const char *device)
{
    if (text_muted()) {
        print_json(sample, device);
    } else {
        const struct phrase verdict = phrase_of("%s %zu/%zu", failures ? "FAIL" : "PASS",
                                                checks.count - failures, checks.count);
        say("%s\n", text_coloured(verdict.text, failures == 0).text);
    }
    return failures == 0;
}

bool report_has_failures(void)
{
    return failures > 0;
}
