/** @file
 *  Pictures in and out through stb, with the checks that it leaves to its caller. */
#include "picture.h"

#include "internal.h"
#include "jpeg.h"

#include <limits.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(struct file_contents file, const char *signature)
{
    return file.size >= strlen(signature) && memcmp(file.bytes, signature, strlen(signature)) == 0;
}

/** Returns the picture's orientation. stb would fill a cut file's missing part with grey. */
static int require_whole_picture(const char *path, struct file_contents file)
{
    static const char png_end[] = "IEND\xae\x42\x60\x82";
    struct jpeg_facts facts = {.orientation = 1};
    if (starts_with(file, "\xff\xd8\xff"))
        facts = jpeg_inspect(file);
    else if (starts_with(file, "\x89PNG"))
        facts.complete = memmem(file.bytes, file.size, png_end, strlen(png_end)) != NULL;
    else
        bad_usage("--input '%s' is %s PNG or JPEG picture", path,
                  file.size ? "not a" : "empty, so it is not a");
    if (!facts.complete)
        bad_usage("--input '%s' is truncated: it ends before the picture does", path);
    return facts.orientation;
}

static void refuse_decoding(const char *path)
{
    if (strcmp(stbi_failure_reason(), "Out of memory") == 0)
        cannot_run("out of host memory while decoding --input '%s'", path);
    bad_usage("cannot decode --input '%s': it is damaged, too large or of a rare kind (%s)", path,
              stbi_failure_reason());
}

/** A small file can claim any size, so this goes by its header, before memory is spent. */
static void require_allowed_size(const char *path, struct file_contents file, size_t max_bytes)
{
    int width, height, channels;
    if (!stbi_info_from_memory(file.bytes, (int)file.size, &width, &height, &channels))
        bad_usage("cannot decode --input '%s': its header is damaged, is of a rare kind, or gives "
                  "too large a size (the limit is %zu pixels)",
                  path, MAX_PICTURE_PIXELS);
    const size_t pixels = (size_t)width * (size_t)height;
    if (pixels > MAX_PICTURE_PIXELS)
        bad_usage("--input '%s' is too large: %d x %d pixels, and the limit is %zu", path, width,
                  height, MAX_PICTURE_PIXELS);
    require_bytes((double)pixels * channels, max_bytes);
}

/** A new picture in which @p stored, with the given Exif orientation, stands upright. */
static struct picture upright(struct picture stored, int orientation)
{
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    struct picture turned = {transposed ? stored.height : stored.width,
                             transposed ? stored.width : stored.height, stored.channels,
                             host_allocate((size_t)stored.width * stored.height, stored.channels)};
    const unsigned char *pixel = stored.samples;
    for (int row = 0; row < stored.height; row++)
        for (int column = 0; column < stored.width; column++, pixel += stored.channels) {
            const size_t x = from_right ? stored.width - 1 - column : column;
            const size_t y = from_bottom ? stored.height - 1 - row : row;
            const size_t place = transposed ? x * turned.width + y : y * turned.width + x;
            memcpy(turned.samples + place * stored.channels, pixel, stored.channels);
        }
    return turned;
}

struct picture read_picture(const char *path, size_t max_bytes)
{
    const struct file_contents file =
        read_input(path, 1, "byte", max_bytes < INT_MAX ? max_bytes : INT_MAX);
    const int orientation = require_whole_picture(path, file);
    require_allowed_size(path, file, max_bytes);

    struct picture stored;
    stored.samples = stbi_load_from_memory(file.bytes, (int)file.size, &stored.width,
                                           &stored.height, &stored.channels, 0);
    free(file.bytes);
    if (!stored.samples)
        refuse_decoding(path);
    if (orientation == 1)
        return stored;
    const struct picture turned = upright(stored, orientation);
    free(stored.samples);
    return turned;
}

/** stb hands over a PNG in one piece. */
static void write_encoded(void *path, void *bytes, int size)
{
    write_output(path, bytes, (size_t)size);
}

void write_picture(const char *path, struct picture picture)
{
    if (!stbi_write_png_to_func(write_encoded, (void *)path, picture.width, picture.height,
                                picture.channels, picture.samples, 0))
        cannot_run("out of host memory while encoding '%s'", path);
}
