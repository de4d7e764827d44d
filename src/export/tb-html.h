/* Writes an HTML page that needs no other file. Any thread. */
#pragma once

#include <glib.h>

GString *tb_html_new_page (const char *title, const char *style);

/* Every argument is escaped, so a file's name stays text. */
void tb_html_append (GString *page, const char *format, ...) G_GNUC_PRINTF (2, 3);

void tb_html_append_png (GString *page, GBytes *png, const char *description);

/* Consumes the page. */
GBytes *tb_html_end_page (GString *page);
