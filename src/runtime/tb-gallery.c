#include "runtime/tb-gallery.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "scene/tb-key.h"

gboolean
tb_gallery_has_prefix (const char *location)
{
  return g_ascii_strncasecmp (location, TB_GALLERY_PREFIX, strlen (TB_GALLERY_PREFIX)) == 0;
}

static gboolean
load_exhibit (TbDocument *document, const TbExhibit *exhibit, GError **error)
{
  g_autofree char *sample = g_strconcat (TB_SAMPLE_PREFIX, exhibit->sample, NULL);
  g_auto (TbDocument) loaded = { 0 };

  tb_document_init (&loaded);
  loaded.is_size_fixed = g_regex_match_simple ("(^| )size=", exhibit->keys, 0, 0);
  if (!tb_scene_set_implying (&loaded.scene, exhibit->keys, error)
      || !(loaded.source = tb_source_load (sample, NULL, NULL, NULL, error)))
    return FALSE;

  /* An exhibit is whole, whatever engine a project has. */
  loaded.set = ~(TbKeySet) 0;
  loaded.engine.given = TB_GIVEN_ENGINE | TB_GIVEN_PIXEL_ART;
  tb_document_assign (document, &loaded);
  return TRUE;
}

gboolean
tb_gallery_load (TbDocument *document, const char *location, GError **error)
{
  const char *cause = location + strlen (TB_GALLERY_PREFIX);
  g_autoptr (GString) causes = g_string_new (NULL);

  for (const TbExhibit *exhibit = tb_causes_get_exhibits (); exhibit->cause; exhibit++)
    {
      if (g_ascii_strcasecmp (cause, exhibit->cause) == 0)
        return load_exhibit (document, exhibit, error);
      g_string_append_printf (causes, "%s%s", causes->len ? ", " : "", exhibit->cause);
    }

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("The gallery has no scene “%s”; its scenes are %s"), cause,
               causes->str);
  return FALSE;
}

gboolean
tb_gallery_load_card (TbDocument *document, const TbExhibit *exhibit, GError **error)
{
  if (!load_exhibit (document, exhibit, error))
    return FALSE;

  document->scene.size[0] = TB_GALLERY_CARD_WIDTH;
  document->scene.size[1] = TB_GALLERY_CARD_HEIGHT;
  return !exhibit->card_keys || tb_scene_set_all (&document->scene, exhibit->card_keys, error);
}
