#include "project/tb-cut-file.h"

#include <string.h>

/* In bytes: how much of a file's start is searched for a format's words. */
#define MAX_SNIFFED (1 << 16)

static gboolean
has_words (const char *text, gsize size, const char *words)
{
  g_autoptr (GRegex) regex = g_regex_new (words, G_REGEX_RAW, 0, NULL);

  return size > 0 && g_regex_match_full (regex, text, (gssize) size, 0, 0, NULL, NULL);
}

static gboolean
is_open_json (const char *text, gsize size)
{
  gssize depth = 0;
  gboolean is_quoted = FALSE;

  for (gsize i = 0; i < size; i++)
    if (text[i] == '"')
      is_quoted = !is_quoted;
    else if (is_quoted)
      i += text[i] == '\\';
    else
      depth += (text[i] == '{') - (text[i] == '}');
  return depth > 0 || size == 0;
}

static gboolean
has_sibling (const char *path, const char *suffix)
{
  g_autofree char *sibling = g_strdup_printf ("%.*s%s", (int) (strrchr (path, '.') - path), path, suffix);

  return g_file_test (sibling, G_FILE_TEST_IS_REGULAR);
}

TbCutFile
tb_cut_file_identify (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  const char *text = file ? g_mapped_file_get_contents (file) : NULL;
  gsize size = file ? g_mapped_file_get_length (file) : 0;
  gsize head = MIN (size, MAX_SNIFFED);
  gboolean is_tiles = g_regex_match_simple ("\\.(tmj|tsj|ldtk)$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0);

  if (!file)
    return TB_CUT_NONE;

  /* In XML, the tile sets come before the layers. */
  if (g_regex_match_simple ("\\.tmx$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return has_words (text, size, "<layer\\s|</map>") ? TB_CUT_NONE : TB_CUT_TILES;
  if (has_words (text, head, "\\A[^<]{0,3}(<\\?[^>]*>)?\\s*<tileset\\s"))
    return has_words (text, size, "<image\\s[^>]*>|</tileset>") ? TB_CUT_NONE : TB_CUT_TILES;

  if (!(is_tiles || g_regex_match_simple ("\\.json$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
      || !is_open_json (text, size))
    return TB_CUT_NONE;
  if (is_tiles || has_sibling (path, ".tmx") || has_sibling (path, ".tsx")
      || has_words (text, head,
                    "\"(compressionlevel|infinite|layers|tiledversion|tile(count|width|height))\"\\s*:"))
    return TB_CUT_TILES;
  return has_sibling (path, ".png") || has_words (text, head, "\"(frames|textures)\"\\s*:") ? TB_CUT_FRAMES
                                                                                            : TB_CUT_NONE;
}
