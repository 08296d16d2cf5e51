/** @file
 *  Arrays of any element type: reading their items, and checking one against another. */
#include "internal.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { WARP_SIZE = 32, MAX_BYTES_SHOWN = 32 };

static const unsigned char *item_at(struct array_view array, size_t index)
{
    return (const unsigned char *)array.items + index * array.item_bytes;
}

long double array_number(struct array_view array, size_t index)
{
    const void *item = item_at(array, index);
    if (array.kind == ELEMENT_FLOAT)
        return array.item_bytes == sizeof(float) ? *(const float *)item : *(const double *)item;
    // CUDA's hosts are all little-endian, so a narrow integer is the low end of a wide one.
    uint64_t bits = 0;
    memcpy(&bits, item, array.item_bytes);
    if (array.kind == ELEMENT_UNSIGNED)
        return bits;
    const uint64_t sign = 1ULL << (8 * array.item_bytes - 1);
    return (int64_t)((bits ^ sign) - sign);
}

struct phrase array_text(struct array_view array, size_t index)
{
    if (array.kind == ELEMENT_FLOAT)
        return phrase_of("%.*Lg", array.item_bytes == sizeof(float) ? 9 : 17,
                         array_number(array, index));
    if (array.kind != ELEMENT_STRUCT)
        return phrase_of("%.0Lf", array_number(array, index));
    struct phrase phrase = {"bytes "};
    for (size_t i = 0; i < array.item_bytes && i < MAX_BYTES_SHOWN; i++)
        snprintf(strchr(phrase.text, '\0'), 3, "%02x", item_at(array, index)[i]);
    return phrase;
}

static bool item_matches(struct array_view expected, struct array_view got, size_t index,
                         double tolerance)
{
    if (got.kind != ELEMENT_FLOAT)
        return memcmp(item_at(expected, index), item_at(got, index), got.item_bytes) == 0;
    const double wanted = (double)array_number(expected, index);
    const double found = (double)array_number(got, index);
    return found == wanted ||
           (isfinite(wanted) && fabs(found - wanted) <= tolerance * fmax(1, fabs(wanted)));
}

/** Counts the items that differ, and sets @p first to the index of the first. */
static size_t count_wrong(struct array_view expected, struct array_view got, double tolerance,
                          size_t *first)
{
    if (got.count == 0 || (got.kind != ELEMENT_FLOAT &&
                           memcmp(expected.items, got.items, got.count * got.item_bytes) == 0))
        return 0;
    size_t wrong = 0;
    for (size_t index = 0; index < got.count; index++)
        if (!item_matches(expected, got, index, tolerance) && wrong++ == 0)
            *first = index;
    return wrong;
}

static size_t grid_blocks = SIZE_MAX;

void check_grid(unsigned blocks)
{
    grid_blocks = blocks;
}

static struct phrase holder_of(size_t index, struct layout layout)
{
    if (layout.threads == 0)
        return (struct phrase){""};
    const size_t thread = index / (layout.items > 0 ? layout.items : 1);
    const size_t rank = thread % layout.threads;
    return phrase_of(" (block %zu, warp %zu, lane %zu)", thread / layout.threads % grid_blocks,
                     rank / WARP_SIZE, rank % WARP_SIZE);
}

static struct phrase tally_of(size_t wrong, size_t count)
{
    if (count <= 1)
        return phrase_of("%s", count == 0 ? "no items" : wrong ? "differs" : "matches");
    return wrong ? phrase_of("%zu of %zu differ", wrong, count) : phrase_of("all %zu match", count);
}

bool check_items(const void *expected_items, struct array_view got, struct layout layout,
                 double tolerance, const char *name, va_list arguments)
{
    struct array_view expected = got;
    expected.items = expected_items;
    size_t first = 0;
    const size_t wrong = count_wrong(expected, got, tolerance, &first);

    struct row row = {.got = tally_of(wrong, got.count)};
    vsnprintf(row.name.text, sizeof row.name.text, name, arguments);
    if (check_record(wrong == 0, row, phrase_of("%zu", got.count).text,
                     phrase_of("%zu", got.count - wrong).text))
        return true;
    // Standard output holds only the object under --json, and this is the clue that a user needs.
    text_flush();
    fprintf(text_muted() ? stderr : stdout, "    first wrong at index %zu%s: expected %s, got %s\n",
            first, holder_of(first, layout).text, array_text(expected, first).text,
            array_text(got, first).text);
    return false;
}
