#include "app/views/tb-readout.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/tb-paint.h"
#include "text/tb-wording.h"

static void
append_frame (GString *markup, const TbResult *result, int picture, TbPixel pixel)
{
  const float *levels = result->levels[picture];
  float level = levels ? levels[(gssize) pixel.y * result->list->scene.size[0] + pixel.x] : 0;

  if (!result->pictures[picture] || isnan (level))
    return;

  TbRgba color = tb_image_get_row (result->pictures[picture], pixel.y)[pixel.x];
  g_autofree char *value = levels ? g_strdup_printf ("%.3f", level) : tb_wording_dup_rgba (color);

  g_string_append (markup, "  ");
  tb_paint_append_swatch (markup, color);
  g_string_append_printf (markup, " <b>%s</b>", value);
}

static char *
dup_map_markup (const TbResult *result, int picture, TbPixel pixel)
{
  const TbDifference *difference = picture == TB_PICTURE_SEAMS ? result->seams : result->difference;
  TbReason reason = picture != TB_PICTURE_SEAMS && result->verdicts
                        ? tb_verdicts_get_reason (result->verdicts, pixel.x, pixel.y)
                        : TB_REASON_IDENTICAL;

  if (!difference)
    return NULL;

  int error = tb_difference_get_row (difference, pixel.y)[pixel.x];
  g_autofree char *amount = error ? g_strdup_printf (_ ("This pixel differs by %d"), error)
                                  : g_strdup (_ ("This pixel is the same"));
  g_autofree char *verdict = reason == TB_REASON_IDENTICAL ? NULL : tb_reason_dup_title (reason);
  return g_markup_printf_escaped ("%s%s<b>%s</b>", amount, verdict ? "\n" : "", verdict ? verdict : "");
}

char *
tb_readout_dup_markup (const TbResult *result, int picture, TbPixel pixel)
{
  if (picture >= 2)
    return dup_map_markup (result, picture, pixel);

  GString *markup = g_string_new (NULL);
  g_string_printf (markup, "%d, %d", pixel.x, pixel.y);
  for (int i = 0; i < 2; i++)
    if (picture == i || picture < 0)
      append_frame (markup, result, i, pixel);
  return g_string_free (markup, FALSE);
}
