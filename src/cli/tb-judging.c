#include "cli/tb-judging.h"

#include <glib/gi18n.h>

#include "io/tb-image-file.h"

char *tb_judging_against;
char *tb_judging_precision;

static const TbPrecision *
choose_precision (GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (4, NULL, TRUE);

  for (const TbPrecision *precision = tb_precisions; precision->name; precision++)
    g_ptr_array_add (names, (gpointer) precision->name);

  int index = tb_judging_precision ? tb_option_choose ("--precision", tb_judging_precision,
                                                       (const char *const *) names->pdata, error)
                                   : 0;
  return index < 0 ? NULL : &tb_precisions[index];
}

TbVerdicts *
tb_judging_run (TbInvocation *invocation, TbDrawList **list, GError **error)
{
  const TbPrecision *precision = choose_precision (error);
  g_autoptr (TbImage) frame = NULL;
  g_autofree char *note = NULL;

  if (!precision)
    return NULL;

  if (tb_judging_against)
    {
      if (!(frame = tb_image_file_load (tb_judging_against, &note, NULL, NULL, error)))
        return NULL;

      /* As a default, so that a scene file or --size still wins, and a mismatch is reported. */
      g_autofree char *size = g_strdup_printf ("%dx%d", frame->width, frame->height);
      if (!tb_scene_set (&invocation->document.scene, "size", size, error))
        return NULL;
    }

  if (!(*list = tb_invocation_open (invocation, error)))
    return NULL;

  TbVerdicts *verdicts = tb_judgement_run (invocation->engine, *list, frame, precision, error);
  if (verdicts && frame)
    {
      g_autofree char *name = g_filename_display_name (tb_judging_against);
      json_object_set_string_member (invocation->json, "renderer", name);
    }
  else if (verdicts)
    tb_invocation_describe_driver (invocation, tb_engine_get_driver (invocation->engine, NULL));
  return verdicts;
}
