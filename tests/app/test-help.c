/* The manual in the window: its pages, links and search. */
#include "app/help/tb-help-search.h"
#include "support/tb-test-draw.h"
#include "window/tb-test-window.h"

static const TbHelpBlock *
get_block (TbHelpPlace place)
{
  return place.page->blocks->pdata[place.block];
}

static void
test_markdown (void)
{
  static const char markdown[] =
      "<!-- hidden -->\n\n# A `b`: c's\n\nx <b> & *y*\nz\\_\n\n3. one\n   - two\n4. [three](a.md#b)\n\n"
      "| h | |\n|---|--:|\n| 1 | `2` |\n\n    a < b\n\n![said](p.png)\n";
  static const struct
  {
    TbBlockKind kind;
    int level;
    const char *bullet, *target, *text;
  } expected[] = {
    { TB_BLOCK_HEADING, 1, NULL, "a-b-cs", "A b: c's" },
    { TB_BLOCK_PARAGRAPH, 0, NULL, NULL, "x <b> & y z_" },
    { TB_BLOCK_PARAGRAPH, 1, "3.", NULL, "one" },
    { TB_BLOCK_PARAGRAPH, 2, "•", NULL, "two" },
    { TB_BLOCK_PARAGRAPH, 1, "4.", NULL, "three" },
    { TB_BLOCK_TABLE_HEAD, 0, NULL, NULL, "h\t" },
    { TB_BLOCK_TABLE_ROW, 0, NULL, NULL, "1\t2" },
    { TB_BLOCK_CODE, 0, NULL, NULL, "a < b\n" },
    { TB_BLOCK_PICTURE, 0, NULL, "p.png", "said" },
  };
  g_autoptr (TbHelpPage) page = tb_help_page_new ("a.md", markdown, strlen (markdown));

  g_assert_cmpstr (page->title, ==, "A b: c's");
  g_assert_cmpuint (page->blocks->len, ==, G_N_ELEMENTS (expected));
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      const TbHelpBlock *block = page->blocks->pdata[i];

      g_assert_cmpint (block->kind, ==, expected[i].kind);
      g_assert_cmpint (block->level, ==, expected[i].level);
      g_assert_cmpstr (block->bullet, ==, expected[i].bullet);
      g_assert_cmpstr (block->target, ==, expected[i].target);
      g_assert_cmpstr (block->text->str, ==, expected[i].text);
    }
  g_assert_cmpstr (get_block ((TbHelpPlace){ page, 1 })->cells->pdata[0], ==,
                   "x &lt;b&gt; &amp; <span style='italic'>y</span> z_");
}

static void
check_links (const GPtrArray *pages, const TbHelpPage *page, const char *markup)
{
  for (const char *at = markup; (at = strstr (at, "<a href=\"")); at++)
    {
      const char *start = strchr (at, '"') + 1;
      g_autofree char *link = g_strndup (start, strcspn (start, "\""));

      if (!g_uri_peek_scheme (link) && !tb_help_follow_link (pages, page, link).page)
        g_test_fail_printf ("%s links to %s, which the manual lacks", page->name, link);
    }
}

static void
test_pages (void)
{
  g_autoptr (GPtrArray) pages = tb_help_dup_pages ();
  g_autoptr (GDir) docs = g_dir_open (g_test_get_filename (G_TEST_DIST, "..", "docs", NULL), 0, NULL);

  for (const char *name; (name = g_dir_read_name (docs));)
    if (g_str_has_suffix (name, ".md") && !g_str_equal (name, "architecture.md")
        && !tb_help_follow_link (pages, NULL, name).page)
      g_test_fail_printf ("src/app/help/meson.build lacks %s", name);

  for (guint i = 0; i < pages->len; i++)
    for (TbHelpPlace place = { pages->pdata[i] }; place.block < (int) place.page->blocks->len; place.block++)
      {
        const TbHelpBlock *block = get_block (place);
        g_autoptr (GBytes) picture =
            block->kind == TB_BLOCK_PICTURE ? tb_help_ref_file (block->target) : NULL;

        if (block->kind == TB_BLOCK_PICTURE && !picture)
          g_test_fail_printf ("src/app/help/meson.build lacks %s", block->target);
        for (guint cell = 0; cell < block->cells->len; cell++)
          check_links (pages, place.page, block->cells->pdata[cell]);
      }
}

static void
test_search (void)
{
  static const char *const words[] = { "Texel",     "quad",       "mip level", "λ",
                                       "FOOTPRINT", "pinned pix", "gutter",    "verdict" };
  g_autoptr (GPtrArray) pages = tb_help_dup_pages ();
  g_autoptr (GArray) none = tb_help_search (pages, " <& ");

  g_assert_cmpuint (none->len, ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    {
      g_autoptr (GArray) places = tb_help_search (pages, words[i]);
      gboolean is_defined = FALSE;

      for (guint j = 0; j < MIN (places->len, 3); j++)
        is_defined |= g_str_equal (g_array_index (places, TbHelpPlace, j).page->name, "glossary.md");
      if (!is_defined)
        g_test_fail_printf ("The glossary is not among the first results for “%s”", words[i]);
    }
}

static void
test_window (void)
{
  g_autoptr (GPtrArray) pages = tb_help_dup_pages ();
  TbWindow *window = tb_test_window_new ("sample:texels");

  tb_test_window_xdotool (window, "key F1");
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window));

  GtkWindow *help = tb_test_window_find_other (window);
  g_assert_nonnull (tb_test_window_find (help, "window.md"));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.glossary", NULL);
  g_assert_nonnull (tb_test_window_find (help, "glossary.md"));

  gboolean is_handled = FALSE;
  GtkWidget *label = tb_test_window_find (tb_test_window_find (help, "glossary.md"), "GtkLabel");
  g_signal_emit_by_name (label, "activate-link", "seams.md#cube-maps", &is_handled);

  GtkScrolledWindow *scroller =
      GTK_SCROLLED_WINDOW (tb_test_window_find (tb_test_window_find (help, "seams.md"), "GtkScrolledWindow"));
  TB_TEST_WAIT_FOR (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (scroller)) > 0);
  gtk_widget_activate_action (GTK_WIDGET (help), "help.back", NULL);
  g_assert_nonnull (tb_test_window_find (help, "glossary.md"));

  GtkWidget *entry = tb_test_window_find (help, "GtkSearchEntry");
  gtk_editable_set_text (GTK_EDITABLE (entry), "engine habits");
  g_signal_emit_by_name (entry, "activate");
  g_assert_nonnull (tb_test_window_find (help, "engine-habits.md"));

  /* Markup that Pango refused would be a fatal warning. */
  for (guint i = 0; i < pages->len; i++)
    {
      int width = 0;

      gtk_widget_activate_action (GTK_WIDGET (help), "help.follow", "s",
                                  ((const TbHelpPage *) pages->pdata[i])->name);
      gtk_widget_measure (GTK_WIDGET (help), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
      if (width > 720)
        g_test_fail_printf ("%s needs a width of %d", ((const TbHelpPage *) pages->pdata[i])->name, width);
    }
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/help/markdown", test_markdown);
  g_test_add_func ("/help/pages", test_pages);
  g_test_add_func ("/help/search", test_search);
  g_test_add_func ("/help/window", test_window);
  return tb_test_run ();
}
