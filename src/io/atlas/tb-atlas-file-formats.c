/* The table of atlas file formats. */
#include "io/atlas/tb-atlas-file-private.h"

extern const TbAtlasFileFormat tb_bmfont_format;
extern const TbAtlasFileFormat tb_cocos_format;
extern const TbAtlasFileFormat tb_frames_format;
extern const TbAtlasFileFormat tb_godot_format;
extern const TbAtlasFileFormat tb_ldtk_format;
extern const TbAtlasFileFormat tb_libgdx_format;
extern const TbAtlasFileFormat tb_sparrow_format;
extern const TbAtlasFileFormat tb_tiled_format;
extern const TbAtlasFileFormat tb_unity_format;

const TbAtlasFileFormat *const tb_atlas_file_formats[] = {
  &tb_godot_format,  &tb_unity_format,   &tb_ldtk_format,  &tb_frames_format, &tb_tiled_format,
  &tb_libgdx_format, &tb_sparrow_format, &tb_cocos_format, &tb_bmfont_format, NULL,
};

const char **
tb_atlas_file_list_suffixes (void)
{
  GPtrArray *suffixes = g_ptr_array_new ();

  for (const TbAtlasFileFormat *const *format = tb_atlas_file_formats; *format; format++)
    for (const char *const *suffix = (*format)->suffixes; *suffix; suffix++)
      g_ptr_array_add (suffixes, (gpointer) *suffix);
  g_ptr_array_add (suffixes, NULL);
  return (const char **) g_ptr_array_free (suffixes, FALSE);
}

const char *
tb_atlas_file_get_suffix (const char *path)
{
  g_autofree const char **suffixes = tb_atlas_file_list_suffixes ();
  const char *dot = strrchr (path, '.');

  for (const char **suffix = suffixes; dot && *suffix; suffix++)
    if (g_ascii_strcasecmp (dot, *suffix) == 0)
      return *suffix;
  return NULL;
}
