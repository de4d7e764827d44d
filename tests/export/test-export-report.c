/* The HTML report, read back with libxml2. */
#include <libxml/HTMLparser.h>
#include <libxml/xpath.h>

#include "io/tb-output.h"
#include "io/tb-source.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"

static char *
dup_text (htmlDocPtr page, const char *expression)
{
  xmlXPathContextPtr context = xmlXPathNewContext (page);
  xmlXPathObjectPtr found = xmlXPathEvalExpression ((const xmlChar *) expression, context);
  char *text = g_strdup ((const char *) found->stringval);

  xmlXPathFreeObject (found);
  xmlXPathFreeContext (context);
  return text;
}

static void
assert_text (htmlDocPtr page, const char *expression, const char *expected)
{
  g_autofree char *text = dup_text (page, expression);

  g_assert_cmpstr (text, ==, expected);
}

static TbImage *
load (const char *path)
{
  g_autoptr (TbSource) source = tb_source_load (path, NULL, NULL, NULL, NULL);

  return tb_image_ref (source->image);
}

static void
test_report (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) noise = tb_test_image_new_noise (32, 32, FALSE, 1);

  g_assert_true (
      tb_output_write_picture (noise, tb_test_folder_get_path (folder, "<script>&.png"), NULL, NULL));
  g_free (tb_test_cli_run (
      folder, "export '<script>&.png' --layout=split --tile-size=16 --size=96x96 --as=report -o r.html", 0));
  g_free (tb_test_cli_run (
      folder, "render '<script>&.png' --layout=split --tile-size=16 --size=96x96 --view=gpu -o gpu.png", 0));

  htmlDocPtr page = htmlReadFile (tb_test_folder_get_path (folder, "r.html"), "UTF-8",
                                  HTML_PARSE_NOERROR | HTML_PARSE_NONET);
  assert_text (page, "string(//h1)", "<script>&.png");
  assert_text (page, "string(count(//script|//link|//img[not(starts-with(@src, 'data:'))]))", "0");
  assert_text (page, "string(count(//img))", "6");
  assert_text (page, "string(//li/code)", "missing-overlap");
  assert_text (page, "string(count(//b[.='tile-size=16']))", "1");
  assert_text (page, "string(boolean(//p[contains(., 'llvmpipe')]))", "true");

  g_autofree char *encoded = dup_text (page, "substring-after(//img[@alt='GPU']/@src, ',')");
  gsize size = 0;
  const char *bytes = (const char *) g_base64_decode_inplace (encoded, &size);
  g_assert_true (
      g_file_set_contents (tb_test_folder_get_path (folder, "inner.png"), bytes, (gssize) size, NULL));

  g_autoptr (TbImage) inner = load (tb_test_folder_get_path (folder, "inner.png"));
  g_autoptr (TbImage) gpu = load (tb_test_folder_get_path (folder, "gpu.png"));
  g_assert_cmpint (tb_test_image_distance (inner, gpu), ==, 0);
  xmlFreeDoc (page);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/report", test_report);
  return g_test_run ();
}
