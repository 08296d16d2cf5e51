/** @file
 *  Takes the place of picture.c where its libraries are not installed. */
#include "picture.h"

#include "../messages.h"

static _Noreturn void refuse(const char *path)
{
#ifdef __wasm__
    cannot_run("'%s': a program in a browser cannot read or write picture files", path);
#else
    cannot_run("'%s': pictures need libpng, libexif and stb_image. Run make setup, and then make",
               path);
#endif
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
