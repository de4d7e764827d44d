#include "io/tb-scene-file.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/tb-error.h"
#include "base/tb-path-search.h"
#include "base/tb-path.h"
#include "io/tb-output.h"
#include "scene/tb-key-set.h"
#include "scene/tb-key.h"

#define VERSION 2
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

gboolean
tb_scene_file_has_suffix (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot && g_ascii_strcasecmp (dot, TB_SCENE_SUFFIX) == 0;
}

static void
set_checksum (TbDocument *document, const char *text, gsize length)
{
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA1, text, (gssize) length);

  g_strlcpy (document->checksum, checksum, sizeof document->checksum);
}

static gboolean
read_checksum (TbDocument *document, const char *path)
{
  g_autofree char *text = NULL;
  gsize length = 0;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents (path, &text, &length, NULL))
    return FALSE;
  set_checksum (document, text, length);
  return TRUE;
}

gboolean
tb_scene_file_has_changed (const TbDocument *document)
{
  TbDocument now = { NULL };

  return document->path && read_checksum (&now, document->path)
         && !g_str_equal (now.checksum, document->checksum);
}

typedef struct
{
  TbDocument document;
  GString *given; /* the scene's keys that the file has, for tb_scene_set_all() */
  char *image;
  char *raw_image; /* with its backslashes, as the file has it */
  char *level;
  TbEngineChoice engine;
  guint64 version;
} Reading;

static gboolean
read_entry (Reading *reading, GKeyFile *file, const char *group, const char *key, const char *value,
            GError **error)
{
  g_autofree char *entry = g_strdup_printf ("%s/%s", group, key);

  if (g_ascii_strcasecmp (group, "Scene") == 0)
    {
      if (!tb_scene_set (&reading->document.scene, key, value, error))
        return FALSE;

      g_autofree char *setting = tb_scene_dup_keys (&reading->document.scene, key);
      g_string_append_printf (reading->given, " %s", setting);
      return TRUE;
    }

  if (g_ascii_strcasecmp (group, "Texelbench") == 0 && tb_engine_choice_has_name (key))
    return tb_engine_choice_set (&reading->engine, key, value, error);
  if (g_ascii_strcasecmp (entry, "Texelbench/image") == 0)
    {
      g_free (reading->image);
      g_free (reading->raw_image);
      reading->image = g_strdup (value);
      reading->raw_image = g_strchomp (g_key_file_get_value (file, group, key, NULL));
      return TRUE;
    }
  if (g_ascii_strcasecmp (entry, "Texelbench/level") == 0)
    {
      g_free (reading->level);
      reading->level = g_strdup (value);
      return TRUE;
    }
  if (g_ascii_strcasecmp (entry, "Texelbench/version") == 0)
    {
      if (g_ascii_string_to_unsigned (value, 10, 1, VERSION, &reading->version, NULL))
        return TRUE;
      if (strpbrk (value, "#;\"'"))
        g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                     _ ("Its format version is “%s”; a value takes no quotes, and no comment after it"),
                     value);
      else
        g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                     _ ("Its format version is “%s”, and this Texelbench reads up to %d"), value, VERSION);
      return FALSE;
    }
  if (g_ascii_strcasecmp (entry, "Window/frame") == 0)
    {
      reading->document.is_size_fixed = g_ascii_strcasecmp (value, "fixed") == 0;
      if (reading->document.is_size_fixed || g_ascii_strcasecmp (value, "follow") == 0)
        return TRUE;
    }

  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s=%s” does not belong in [%s]"), key, value, group);
  return FALSE;
}

static gboolean
read_entries (Reading *reading, const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *text = NULL;
  gsize length = 0;

  if (!g_file_get_contents (path, &text, &length, error))
    return FALSE;
  if (!g_utf8_validate_len (text, length, NULL))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is not UTF-8 text; save it as UTF-8"));
      return FALSE;
    }

  set_checksum (&reading->document, text, length);

  /* GKeyFile does not end a line at a lone carriage return. */
  g_strdelimit (text, "\r", '\n');

  gsize skip = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  if (!g_key_file_load_from_data (file, text + skip, length - skip, G_KEY_FILE_NONE, error))
    return FALSE;

  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (file, *group, NULL, NULL);

      for (char **key = keys; *key; key++)
        {
          g_autofree char *value = g_key_file_get_string (file, *group, *key, NULL);

          if (!value)
            value = g_key_file_get_value (file, *group, *key, NULL);
          if (!read_entry (reading, file, *group, *key, g_strchomp (value), error))
            return FALSE;
        }
    }

  if (reading->version && reading->image)
    return TRUE;
  g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE,
                       _ ("It needs a [Texelbench] group with version and image"));
  return FALSE;
}

static TbSource *
load_image (const Reading *reading, const char *scene_path, const char *level, const TbBlockDecoder *decoder,
            TbProgress *progress, GCancellable *cancellable, GError **error)
{
  const char *image = reading->image;

  if (g_ascii_strncasecmp (image, TB_SAMPLE_PREFIX, strlen (TB_SAMPLE_PREFIX)) == 0)
    return tb_source_load_level (image, level, decoder, progress, cancellable, error);

  g_autofree char *folder = tb_path_dup_real_folder (scene_path, error);
  if (!folder)
    return NULL;

  g_autofree char *path =
      g_path_is_absolute (image) ? g_strdup (image) : g_canonicalize_filename (image, folder);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  /* A backslash starts an escape in the files that Texelbench writes, and parts folders in one typed on
   * Windows. */
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *forward = g_strdelimit (g_strdup (reading->raw_image), "\\", '/');
      g_autofree char *typed = g_canonicalize_filename (forward, folder);

      g_free (path);
      if (!(path = tb_path_search_by_case (typed, notes, error)))
        return NULL;
    }
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_set_error (error, TB_ERROR, TB_ERROR_MOVED, _ ("Its image “%s” is missing"), reading->raw_image);
      return NULL;
    }

  TbSource *source = tb_source_load_level (path, level, decoder, progress, cancellable, error);
  if (source)
    g_ptr_array_extend_and_steal (source->notes, g_steal_pointer (&notes));
  return source;
}

/* Lays the file's keys over what the engine and the asset's files ask for. */
static void
compose_scene (Reading *reading)
{
  TbDocument *document = &reading->document;
  const TbSource *source = document->source;
  TbEngineChoice engine = source->import.engine;

  document->set = tb_key_set_from_text (reading->given->str);
  if (reading->version == 1)
    {
      /* It knew no engines, and followed only what an atlas file says. */
      engine = (TbEngineChoice){ .given = TB_GIVEN_ENGINE };
      tb_scene_set_all (&document->scene, source->settings ? source->settings : "", NULL);
      document->scene.left = source->asset->varying;
    }
  else
    document->scene =
        tb_source_get_default_scene (source, !(document->set & tb_key_set_from_text ("mip-filter"))
                                                 || document->scene.recipe.mip_filter == TB_MIP_FILTER_FILE);
  tb_scene_set_all (&document->scene, reading->given->str, NULL);
  tb_engine_choice_merge (&engine, &reading->engine);
  tb_document_set_engine (document, &engine, FALSE);
}

gboolean
tb_scene_file_load (TbDocument *document, const char *path, const TbBlockDecoder *decoder,
                    TbProgress *progress, GCancellable *cancellable, GError **error)
{
  return tb_scene_file_load_with (document, path, NULL, NULL, decoder, progress, cancellable, error);
}

gboolean
tb_scene_file_load_with (TbDocument *document, const char *path, const char *image, const char *level,
                         const TbBlockDecoder *decoder, TbProgress *progress, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GString) given = g_string_new (NULL);
  Reading reading = { .given = given };

  tb_document_init (&reading.document);
  reading.document.is_size_fixed = TRUE;
  if (read_entries (&reading, path, error))
    {
      const char *chosen = level ? level : reading.level;

      reading.document.source =
          image ? tb_source_load_level (image, chosen, decoder, progress, cancellable, error)
                : load_image (&reading, path, chosen, decoder, progress, cancellable, error);
    }
  g_free (reading.level);
  g_free (reading.image);
  g_free (reading.raw_image);

  if (!reading.document.source)
    {
      g_autofree char *name = g_filename_display_basename (path);
      g_prefix_error (error, _ ("Cannot open the scene “%s”: "), name);
      return FALSE;
    }

  compose_scene (&reading);
  tb_document_clear (document);
  *document = reading.document;
  tb_document_set_path (document, path);
  return TRUE;
}

static gboolean
save_image_beside (TbDocument *document, const char *folder, const char *scene_path, GError **error)
{
  g_autofree char *stem = g_path_get_basename (scene_path);
  g_autofree char *path = NULL;

  if (tb_scene_file_has_suffix (stem))
    *strrchr (stem, '.') = '\0';

  path = g_strdup_printf ("%s/%s.png", folder, stem);
  for (int n = 2; g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK); n++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%s-%d.png", folder, stem, n);
    }
  if (!tb_output_write_picture (document->source->image, path, NULL, error))
    return FALSE;

  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (TbSource) source = tb_source_new (document->source->image, path, name, NULL);
  tb_document_set_source (document, source);
  return TRUE;
}

/* A use that nobody chose stays free to follow another layout. */
static void
write_engine (GKeyFile *file, const TbDocument *document)
{
  TbDocument inferred = *document;
  TbEngineChoice engine = document->engine;

  tb_document_set_engine (&inferred, &(TbEngineChoice){ NULL }, FALSE);
  if (!(engine.given & TB_GIVEN_USE) && engine.use == inferred.engine.use)
    engine.use = TB_USE_AUTO;
  for (const char *const *name = tb_engine_choice_names; *name; name++)
    g_key_file_set_string (file, "Texelbench", *name, tb_engine_choice_get (&engine, *name));
}

static gboolean
write_file (TbDocument *document, const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *folder = tb_path_dup_real_folder (path, error);

  if (!folder || (!document->source->location && !save_image_beside (document, folder, path, error)))
    return FALSE;

  const char *image_path = tb_source_get_path (document->source);
  g_autofree char *image =
      image_path ? tb_path_dup_relative (folder, image_path) : g_strdup (document->source->location);
  if (!g_utf8_validate (image, -1, NULL))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE,
                           _ ("The image’s path is not UTF-8; rename the image"));
      return FALSE;
    }

  g_key_file_set_integer (file, "Texelbench", "version", VERSION);
  g_key_file_set_string (file, "Texelbench", "image", image);
  if (document->source->level)
    g_key_file_set_string (file, "Texelbench", "level", document->source->level);
  write_engine (file, document);

  /* Without its layout, a scene would be opened by a guess. */
  TbKeySet listed = tb_document_get_set_keys (document) | tb_key_set_from_text ("layout");
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && listed & tb_key_get_bit (key))
      {
        g_autofree char *value = tb_key_dup_value (key, &document->scene);
        g_key_file_set_string (file, "Scene", key->name, value);
      }
  g_key_file_set_string (file, "Window", "frame", document->is_size_fixed ? "fixed" : "follow");

  gsize size = 0;
  char *text = g_key_file_to_data (file, &size, NULL);
  g_autoptr (GBytes) contents = g_bytes_new_take (text, size);
  g_auto (GStrv) kept = tb_document_dup_files (&(TbDocument){ document->source });
  return tb_output_write ((TbDestination){ path, FALSE, TB_REPLACE_ANY, (const char *const *) kept },
                          contents, error);
}

gboolean
tb_scene_file_save (TbDocument *document, const char *path, GError **error)
{
  if (write_file (document, path, error))
    {
      tb_document_set_path (document, path);
      read_checksum (document, path);
      return TRUE;
    }

  g_autofree char *name = g_filename_display_basename (path);
  g_prefix_error (error, _ ("Cannot save the scene “%s”: "), name);
  return FALSE;
}
