/* A lesson's web page. It is well-formed XML apart from its script, so the tests read it as that. */
#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <webp/decode.h>

#include "base/tb-error.h"
#include "lessons/tb-lesson-page.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

#define SMALL "source='sample:texels' scene='size=24x16 zoom=4 background=#102030'"
#define STATE(style) "//div[@class='state " style "']"

static TbLesson *
open_lesson (const char *xml)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path = tb_test_folder_get_path (folder, "a.texlesson");
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (path, xml, -1, NULL));
  TbLesson *lesson = tb_lesson_open (path, tb_test_get_runtime (), NULL, NULL, &error);
  g_assert_no_error (error);
  return lesson;
}

static xmlDoc *
parse (const char *html)
{
  g_autoptr (GString) text = g_string_new (html);

  g_assert_cmpint (g_string_replace (text, "<script>", "<script><![CDATA[", 0), ==, 1);
  g_assert_cmpint (g_string_replace (text, "</script>", "]]></script>", 0), ==, 1);
  g_string_replace (text, " hidden>", " hidden=''>", 0);

  xmlDoc *page = xmlReadMemory (text->str, (int) text->len, NULL, NULL, XML_PARSE_NONET | XML_PARSE_HUGE);
  g_assert_nonnull (page);
  return page;
}

static xmlDoc *export(const char *xml)
{
  g_autoptr (TbLesson) lesson = open_lesson (xml);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) html = tb_lesson_page_render (lesson, tb_test_get_runtime (), NULL, NULL, &error);

  g_assert_no_error (error);
  return parse (g_bytes_get_data (html, NULL));
}

static char *
ask (xmlDoc *page, const char *path)
{
  xmlXPathContext *context = xmlXPathNewContext (page);
  xmlXPathObject *found = xmlXPathEval ((const xmlChar *) path, context);
  xmlChar *text = xmlXPathCastToString (found);
  char *copy = g_strdup ((const char *) text);

  xmlFree (text);
  xmlXPathFreeObject (found);
  xmlXPathFreeContext (context);
  return copy;
}

static void
expect (xmlDoc *page, const char *path, const char *expected)
{
  g_autofree char *found = ask (page, path);

  g_test_message ("%s", path);
  g_assert_cmpstr (found, ==, expected);
}

/* The first picture within `path`. */
static TbImage *
decode_picture (xmlDoc *page, const char *path)
{
  g_autofree char *query = g_strdup_printf ("substring-before(substring-after(//style, concat('.', "
                                            "substring-after(%s//div[@role='img']/@class, ' '), "
                                            "'{background-image:url(data:image/webp;base64,')), ')')",
                                            path);
  g_autofree char *encoded = ask (page, query);
  gsize length = 0;
  g_autofree guchar *webp = g_base64_decode (encoded, &length);
  int width = 0;
  int height = 0;
  guint8 *rgba = WebPDecodeRGBA (webp, length, &width, &height);

  g_assert_nonnull (rgba);
  TbImage *image = tb_image_new (width, height);
  for (int y = 0; y < height; y++)
    memcpy (tb_image_get_row (image, y), rgba + (gsize) y * width * sizeof (TbRgba), width * sizeof (TbRgba));
  WebPFree (rgba);
  return image;
}

static void
expect_picture (xmlDoc *page, const char *path, const char *keys)
{
  g_autoptr (TbSource) source = tb_source_load ("sample:texels", NULL, NULL, NULL, NULL);
  TbScene scene = tb_test_scene ("size=24x16 zoom=4 background=#102030 %s", keys);
  g_autoptr (TbImage) expected = tb_test_draw_oracle (source->image, &scene);
  g_autoptr (TbImage) shown = decode_picture (page, path);

  g_assert_cmpint (tb_test_image_distance (shown, expected), <=, 1);
}

static void
test_controls (void)
{
  g_autoptr (xmlDoc) page =
      export("<lesson version='2' " SMALL "><title>T</title>"
             "<step control='mag-filter rotate' scene='mag-filter=nearest' pin='5,14'><question>Q</question>"
             "<choice>A</choice><choice correct='true'>B</choice>"
             "<answer scene='mag-filter=linear rotate=37 pan=0.5,0'>Why</answer></step></lesson>");

  expect (page, "count(//input[@type='radio'])", "2");
  expect (page, "count(//span[@class='values']/span[.='0' or .='37'])", "2");
  expect (page, "count(//div[@data-stops]) = 2 * 2 * count(//span[@class='values']/span)", "true");
  expect_picture (page, STATE ("asked"), "mag-filter=nearest");
  expect_picture (page, "//details" STATE ("answered"), "rotate=37 pan=0.5,0");

  /* A control keeps the rest of the question's scene, or of the answer's. Nearest is the second choice. */
#define AT_15 "count(//span[@class='values']/span[.='15']/preceding-sibling::span)"
  expect_picture (page, "//div[@data-stops=concat('0 0 ', " AT_15 ")]", "rotate=15");
  expect_picture (page, "//div[@data-stops=concat('1 1 ', " AT_15 ")]",
                  "mag-filter=nearest rotate=15 pan=0.5,0");

  /* The lower left texel is dark red. */
  expect (page, "normalize-space(" STATE ("asked") "//span[@class='pixel'])",
          "Red 158 Green 42 Blue 43 Alpha 255");
  expect (page, STATE ("asked") "//i[@class='pin']/@style", "--x:5;--y:14");
  expect (page, "//ol[@class='choices']/@data-correct", "1");
  expect (page, "count(//details[not(@open)]//p[.='Why'])", "1");
}

static void
test_views (void)
{
  g_autoptr (xmlDoc) page = export(
      "<lesson version='2' " SMALL "><title>T</title>"
      "<step view='before-after'><question>1</question><answer scene='rotate=90'>A</answer></step>"
      "<step view='contact-sheet' control='wrap' scene='uv=-1,-1,2,2 zoom=2'><question>2</question></step>"
      "<step view='drift'><question>3</question></step>"
      "<step view='pyramid'><question>4</question></step>"
      "<step view='code'><question>5</question><answer scene='mag-filter=nearest'>A</answer></step>"
      "<step view='space' pin='12,8' details='taps'><question>6</question></step>"
      "<step gpu='half-texel'><question>7</question></step>"
      "<step view='seams' scene='layout=split tile-size=2' outlines='true' "
      "details='seams'><question>8</question></step>"
      "<step view='levels' scene='zoom=0.5' gpu='rough-lod'><question>9</question></step>"
      "<step scene='layout=split tile-size=2' details='causes'><question>10</question></step></lesson>");
  g_autoptr (TbImage) strip = decode_picture (page, "//section[3]");
  TbImage first = tb_image_get_window (strip, 0, 0, 24, 16);
  TbImage last = tb_image_get_window (strip, 72, 0, 24, 16);

  expect_picture (page, "//section[1]/details//figure[1]", "");
  expect_picture (page, "//section[1]/details//figure[2]", "rotate=90");
  expect (page, "//section[1]/details//figure[2]/figcaption", "After Rotate: 90");
  expect (page, "count(//section[2]" STATE ("asked") "/figure)", "6");
  expect_picture (page, "//section[2]//figure[figcaption/b='Mirrored repeat']",
                  "uv=-1,-1,2,2 zoom=2 wrap=mirrored-repeat");
  g_assert_cmpint (tb_test_image_distance (&first, &last), >, 16);
  expect (page, "//section[4]//li[2]", "Level 1 2×2 16 bytes");
  expect (page, "//section[4]//figcaption", "In all 84 bytes, which is 1.31 times level 0.");
  expect (page, "contains(//section[5]//mark, 'GL_TEXTURE_MAG_FILTER, GL_NEAREST')", "true");
  expect (page, "contains(//section[6]//figure[2]/figcaption, 's = 0.531 and t = 0.469')", "true");
  expect (page, "count(//section[6]//tr[td])", "4");
  expect (page, "count(//section[7]//figure)", "3");
  expect (page, "//section[7]//figcaption", "Simulated GPU Half a texel off");
  expect (page, "count(//section[8]//figure[1]//polygon)", "4");
  expect (page, "count(//section[8]//p[@class='summary alarming'])", "1");
  expect (page, "count(//section[9]//figure)", "2");
  expect (page, "count(//section[10]//h3) > 0", "true");
}

#define TRICK "</script><img src=\"x\" onerror='a()'>&amp;<!--%s"

static void
test_text_stays_text (void)
{
  g_autofree char *trick = g_markup_escape_text (TRICK, -1);
  g_autoptr (GString) xml = g_string_new (
      "<lesson version='2' " SMALL "><title>@</title><opening><text>@</text><term name='@'>@</term></opening>"
      "<step><term name='@'>@</term><question>@</question><choice correct='true'>@</choice><choice>@</choice>"
      "<answer>@</answer><code>@</code></step><recap>@</recap></lesson>");
  guint n_fields = g_string_replace (xml, "@", trick, 0);
  g_autoptr (xmlDoc) page = export(xml->str);

  /* The title and the right choice show twice. */
  g_autofree char *count = g_strdup_printf ("%u", n_fields + 2);
  expect (page, "count(//text()[normalize-space() = /html/head/title])", count);
  expect (page, "/html/head/title", TRICK);
  expect (page, "count(//img | //@onerror | //comment())", "0");
}

static void
test_built_in (void)
{
  for (int number = 1; number <= tb_lesson_count (); number += g_test_thorough () ? 1 : 7)
    {
      g_autofree char *location = tb_lesson_dup_location (number);
      g_autoptr (TbLesson) lesson = tb_lesson_open (location, tb_test_get_runtime (), NULL, NULL, NULL);
      TbProgress progress = { 0 };
      g_autoptr (GBytes) html = tb_lesson_page_render (lesson, tb_test_get_runtime (), &progress, NULL, NULL);
      g_autoptr (xmlDoc) page = parse (g_bytes_get_data (html, NULL));

      g_assert_cmpint (g_bytes_get_size (html), <, 5000000);
      g_assert_cmpfloat (tb_progress_get (&progress), ==, 1);
      g_assert_false (
          g_regex_match_simple ("https?:|@import|url\\((?!data:|\"')", g_bytes_get_data (html, NULL), 0, 0));
      expect (page, "count(//@src | //@href[. != 'data:,'])", "0");
      expect (page, "/html/@lang", "en");
    }
}

static void
test_refusals (void)
{
  g_autoptr (TbLesson) lesson =
      open_lesson ("<lesson version='1' " SMALL "><title>Big, or Small?</title>"
                   "<step><question>Q</question><answer scene='size=2049x4'>A</answer></step></lesson>");
  g_autoptr (TbLesson) small = open_lesson ("<lesson version='1' " SMALL
                                            "><title>T</title><step><question>Q</question></step></lesson>");
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path = tb_test_folder_get_path (folder, "a.html");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *name = tb_lesson_page_dup_name (lesson);

  g_assert_cmpstr (name, ==, "big-or-small.html");
  g_assert_null (tb_lesson_page_render (lesson, tb_test_get_runtime (), NULL, NULL, &error));
  g_assert_error (error, TB_ERROR, TB_ERROR_LIMIT);
  g_clear_error (&error);

  g_autoptr (GString) xml =
      g_string_new ("<lesson version='1' source='sample:texels' scene='size=2048x2048'><title>T</title>");
  for (int i = 0; i < 8; i++)
    g_string_append (xml, "<step><question>Q</question></step>");
  g_autoptr (TbLesson) many = open_lesson (g_string_append (xml, "</lesson>")->str);
  g_assert_null (tb_lesson_page_render (many, tb_test_get_runtime (), NULL, NULL, &error));
  g_assert_error (error, TB_ERROR, TB_ERROR_LIMIT);
  g_clear_error (&error);

  g_cancellable_cancel (cancellable);
  g_assert_false (tb_lesson_page_write (small, "a.texlesson", path, FALSE, tb_test_get_runtime (), NULL,
                                        cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_command_line (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (JsonObject) list = tb_test_cli_run_json (folder, "lesson", 0);

  g_assert_cmpint (json_array_get_length (json_object_get_array_member (list, "lessons")), ==,
                   tb_lesson_count ());
  g_free (tb_test_cli_run (folder, "render sample:texels --size=8x8 -o image", 0));
  g_assert_true (g_file_set_contents (
      tb_test_folder_get_path (folder, "a.texlesson"),
      "<lesson version='1' source='image' scene='size=8x8'><title>T</title><step control='zoom' pin='1,1'>"
      "<question>Q</question></step></lesson>",
      -1, NULL));

  g_autofree char *streamed = tb_test_cli_run (folder, "lesson a.texlesson -o -", 0);
  g_autoptr (xmlDoc) page = parse (streamed);
  expect (page, "count(" STATE ("asked") "//p[@class='explains'])", "1");

  g_free (tb_test_cli_run (folder, "lesson a.texlesson -o a.html", 0));
  tb_test_cli_assert_fails (folder, "lesson a.texlesson -o a.html", "--force");
  g_free (tb_test_cli_run (folder, "lesson a.texlesson -o a.html --force", 0));
  tb_test_cli_assert_fails (folder, "lesson a.texlesson -o a.texlesson --force", "will not be replaced");
  tb_test_cli_assert_fails (folder, "lesson a.texlesson -o image --force", "will not be replaced");
  tb_test_cli_assert_fails (folder, "lesson a.texlesson -o a.png", ".html");
  tb_test_cli_assert_fails (folder, "lesson a.texlesson", "-o FILE.html");
  tb_test_cli_assert_fails (folder, "lesson 99 -o b.html", "numbered from 1");
  tb_test_cli_assert_fails (folder, "lesson 1 --zoom=2 -o b.html", "no scene keys");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lesson-page/controls", test_controls);
  g_test_add_func ("/lesson-page/views", test_views);
  g_test_add_func ("/lesson-page/text-stays-text", test_text_stays_text);
  g_test_add_func ("/lesson-page/built-in", test_built_in);
  g_test_add_func ("/lesson-page/refusals", test_refusals);
  g_test_add_func ("/lesson-page/command-line", test_command_line);
  return tb_test_run ();
}
