/** @file
 *  Pictures from PNG and JPEG files, and to PNG files. Without libpng, libexif and
 *  stb_image, both calls exit with status 3. */
#pragma once

#include "pixels.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Decodes the file @p path, or standard input for `-`. A palette is looked up, 16-bit samples stay
 *  16-bit, and a photograph is turned as its camera's tag says.
 *
 *  Exits with status 2 unless the file is a whole PNG or JPEG of a size that is allowed, and with
 *  status 3, before decoding, if its samples would take over @p max_bytes or the host has no room.
 */
struct picture read_picture(const char *path, size_t max_bytes);

/** Replaces the file @p path with a PNG of the same depth, or exits with status 3 and leaves it as
 * it was. */
void write_picture(const char *path, struct picture picture);

#ifdef __cplusplus
}
#endif
