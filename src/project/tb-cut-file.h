/* Tells a map or an atlas file that ends too soon, and so may have lost the names of its images. Any thread.
 */
#pragma once

#include <glib.h>

typedef enum
{
  TB_CUT_NONE,  /* it is whole, or nothing says that it was a map or an atlas */
  TB_CUT_TILES, /* a map or a tile set */
  TB_CUT_FRAMES,
} TbCutFile;

/* For a file that has an atlas file's suffix and cannot be read. */
TbCutFile tb_cut_file_identify (const char *path);
