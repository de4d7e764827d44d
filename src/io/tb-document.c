#include "io/tb-document.h"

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
         && a->engine.engine == b->engine.engine && a->engine.is_pixel_art == b->engine.is_pixel_art
         && a->is_size_fixed == b->is_size_fixed && tb_scene_equal (&a->scene, &scene);
}

GStrv
tb_document_dup_files (const TbDocument *document)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  g_auto (GStrv) references = tb_source_dup_references (document->source);

  if (tb_source_get_path (document->source))
    g_strv_builder_add (files, document->source->location);
  g_strv_builder_addv (files, (const char **) references);
  if (document->path)
    g_strv_builder_add (files, document->path);
  return g_strv_builder_end (files);
}

GStrv
tb_document_dup_files_of_both (const TbDocument *first, const TbDocument *second)
{
  g_autoptr (GStrvBuilder) both = g_strv_builder_new ();
  const TbDocument *documents[] = { first, second };

  for (gsize i = 0; i < G_N_ELEMENTS (documents) && documents[i]->source; i++)
    {
      g_auto (GStrv) files = tb_document_dup_files (documents[i]);

      g_strv_builder_addv (both, (const char **) files);
    }
  return g_strv_builder_end (both);
}
