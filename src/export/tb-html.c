#include "export/tb-html.h"

GString *
tb_html_new_page (const char *title, const char *style)
{
  GString *page = g_string_new (NULL);

  tb_html_append (
      page, "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"/><title>%s – Texelbench</title>\n", title);
  g_string_append_printf (page, "<style>%s</style></head><body>\n", style);
  return page;
}

void
tb_html_append (GString *page, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (page, markup);
}

void
tb_html_append_png (GString *page, GBytes *png, const char *description)
{
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  tb_html_append (page, "<img alt=\"%s\" src=\"data:image/png;base64,", description);
  g_string_append (page, encoded);
  g_string_append (page, "\"/>");
}

GBytes *
tb_html_end_page (GString *page)
{
  return g_string_free_to_bytes (g_string_append (page, "</body></html>\n"));
}
