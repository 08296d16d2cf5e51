/** @file
 *  Takes the place of picture.c where its libraries are not installed. */
#include "picture.h"

#include "../messages.h"

static _Noreturn void refuse(const char *path)
{
    cannot_run("'%s': pictures need libpng, libexif and stb_image. Run make setup, and then make",
               path);
}

struct picture read_picture(const char *path, size_t max_bytes)
{
    (void)max_bytes;
    refuse(path);
}

void write_picture(const char *path, struct picture picture)
{
    (void)picture;
    refuse(path);
}
