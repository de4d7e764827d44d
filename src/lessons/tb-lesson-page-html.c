/* Text, pictures and outlines as markup. */
#include <glib/gi18n.h>
#include <math.h>

#include "io/image/tb-webp-writer.h"
#include "lessons/tb-lesson-page-private.h"

/* In pixels. It keeps a coordinate in an int. */
#define FAR_AWAY 1e5

void
tb_article_append (GString *html, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (html, markup);
}

void
tb_article_append_swatch (GString *html, TbRgba color)
{
  tb_article_append (html, "<i class=\"swatch\" style=\"--color:#%08x\"></i>", GUINT32_TO_BE (color));
}

static char *
dup_checksum (const TbImage *image)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA1);

  for (int y = 0; y < image->height; y++)
    g_checksum_update (checksum, (const guchar *) tb_image_get_row (image, y),
                       (gssize) (image->width * sizeof (TbRgba)));
  return g_strdup_printf ("%d %s", image->width, g_checksum_get_string (checksum));
}

typedef struct
{
  int number;
  gsize bytes;
  int stage; /* the last that showed it */
} Rule;

int
tb_article_add_picture (TbArticle *article, const TbImage *image, GError **error)
{
  g_autofree char *checksum = dup_checksum (image);
  Rule *rule = g_hash_table_lookup (article->numbers, checksum);

  if (!rule)
    {
      g_autoptr (GBytes) webp = tb_webp_encode (image, error);

      if (!webp)
        return -1;

      g_autofree char *encoded = g_base64_encode (g_bytes_get_data (webp, NULL), g_bytes_get_size (webp));
      rule = g_new (Rule, 1);
      *rule = (Rule){ (int) g_hash_table_size (article->numbers), strlen (encoded), -1 };
      g_hash_table_insert (article->numbers, g_steal_pointer (&checksum), rule);
      g_string_append_printf (article->pictures, ".p%d{background-image:url(data:image/webp;base64,%s)}\n",
                              rule->number, encoded);
    }
  article->shown_bytes += rule->stage == article->stage ? 0 : rule->bytes;
  rule->stage = article->stage;
  return rule->number;
}

static void
append_pixel (GString *html, TbRgba pixel)
{
  const char *channels[] = { _ ("Red"), _ ("Green"), _ ("Blue"), _ ("Alpha") };

  g_string_append (html, "<span class=\"pixel\">");
  tb_article_append_swatch (html, pixel);
  for (int c = 0; c < 4; c++)
    tb_article_append (html, "<span%s>%s <b>%d</b></span> ",
                       c == 3 && tb_rgba_channel (pixel, c) == 255 ? " hidden" : "", channels[c],
                       tb_rgba_channel (pixel, c));
  g_string_append (html, "</span>");
}

gboolean
tb_article_append_pane (TbArticle *article, GString *html, const TbArticlePane *pane, GError **error)
{
  int number = tb_article_add_picture (article, pane->image, error);
  int width = pane->image->width / MAX (pane->n_frames, 1);
  gboolean has_pin = pane->pin && pane->pin[0] < width && pane->pin[1] < pane->image->height;

  if (number < 0)
    return FALSE;

  tb_article_append (html,
                     "<figure class=\"pane %s\" style=\"--w:%d;--h:%d\"><div class=\"frame\">"
                     "<div class=\"picture p%d\" role=\"img\" aria-label=\"%s\"></div>",
                     pane->style ? pane->style : "", width, pane->image->height, number, pane->name);
  g_string_append (html, pane->overlay ? pane->overlay : "");
  if (has_pin)
    tb_article_append (html, "<i class=\"pin\" style=\"--x:%d;--y:%d\"></i>", pane->pin[0], pane->pin[1]);
  tb_article_append (html, "</div><figcaption><b>%s</b> <span>%s</span>", pane->name,
                     pane->detail ? pane->detail : "");
  if (has_pin && !pane->is_map)
    append_pixel (html, tb_image_get_row (pane->image, pane->pin[1])[pane->pin[0]]);
  g_string_append (html, "</figcaption></figure>\n");
  return TRUE;
}

int
tb_article_to_units (double pixels)
{
  return (int) lround (fmin (fmax (pixels, -FAR_AWAY), FAR_AWAY) * TB_ARTICLE_UNITS);
}

void
tb_article_begin_overlay (GString *svg, const int size[2])
{
  tb_article_append (svg, "<svg viewBox=\"0 0 %d %d\" aria-hidden=\"true\">", size[0] * TB_ARTICLE_UNITS,
                     size[1] * TB_ARTICLE_UNITS);
}

void
tb_article_append_polygon (GString *svg, const char *style, const TbPoint *points, int count)
{
  tb_article_append (svg, "<polygon class=\"%s\" points=\"", style);
  for (int i = 0; i < count; i++)
    g_string_append_printf (svg, "%d,%d ", tb_article_to_units (points[i].x),
                            tb_article_to_units (points[i].y));
  g_string_append (svg, "\"/>");
}
