#include "io/tb-document.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/tb-error.h"

void
tb_document_init (TbDocument *document)
{
  *document = (TbDocument){ 0 };
  tb_scene_init (&document->scene);
}

void
tb_document_clear (TbDocument *document)
{
  g_clear_pointer (&document->source, tb_source_unref);
  g_clear_pointer (&document->path, g_ref_string_release);
}

void
tb_document_assign (TbDocument *document, const TbDocument *from)
{
  TbDocument copy = *from;

  if (copy.source)
    tb_source_ref (copy.source);
  if (copy.path)
    g_ref_string_acquire (copy.path);
  tb_document_clear (document);
  *document = copy;
}

void
tb_document_set_source (TbDocument *document, TbSource *source)
{
  tb_source_ref (source);
  g_clear_pointer (&document->source, tb_source_unref);
  document->source = source;
}

void
tb_document_set_path (TbDocument *document, const char *path)
{
  char *copy = path ? g_ref_string_new (path) : NULL;

  g_clear_pointer (&document->path, g_ref_string_release);
  document->path = copy;
}

gboolean
tb_document_equal (const TbDocument *a, const TbDocument *b)
{
  TbScene scene = b->scene;

  if (!b->is_size_fixed)
    memcpy (scene.size, a->scene.size, sizeof scene.size);
  return (a->source ? a->source->image : NULL) == (b->source ? b->source->image : NULL)
         && a->is_size_fixed == b->is_size_fixed && tb_scene_equal (&a->scene, &scene);
}

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf first;
  GStatBuf second;

  return a && g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev
         && first.st_ino == second.st_ino;
}

gboolean
tb_document_check_output (const TbDocument *document, const char *path, gboolean is_scene, GError **error)
{
  gboolean is_source = is_same_file (tb_source_get_path (document->source), path);

  for (char **file = document->source->files; file && *file; file++)
    is_source |= is_same_file (*file, path);
  if (!is_source && (is_scene || !is_same_file (document->path, path)))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("“%s” is the source and will not be replaced; choose another name"), name);
  return FALSE;
}
