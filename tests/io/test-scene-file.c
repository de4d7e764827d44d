/* Saving and opening scene files. */
#include <glib/gstdio.h>

#include "io/tb-output.h"
#include "io/tb-scene-file.h"
#include "scene/tb-key.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"

#define HEAD "[Texelbench]\nversion=1\nimage=sample:checker\n"

/* A document of noise, from a new file of that name or, with none, only in memory. */
static TbDocument
new_document (TbTestFolder *folder, const char *name)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (5, 3, TRUE, 1);
  const char *path = name ? tb_test_folder_get_path (folder, name) : NULL;
  TbDocument document;

  g_assert_true (!path || tb_output_write_picture (image, path, NULL, NULL));
  tb_document_init (&document);
  document.source = tb_source_new (image, path, "Noise", NULL);
  return document;
}

static void
save (TbDocument *document, const char *path)
{
  g_autoptr (GError) error = NULL;

  tb_scene_file_save (document, path, &error);
  g_assert_no_error (error);
}

static TbDocument
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  TbDocument document;

  tb_document_init (&document);
  tb_scene_file_load (&document, path, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return document;
}

static void
assert_opens_as (const char *path, const TbDocument *expected)
{
  g_auto (TbDocument) opened = load (path);

  g_assert_true (tb_scene_equal (&opened.scene, &expected->scene));
  g_assert_cmpint (opened.is_size_fixed, ==, expected->is_size_fixed);
  g_assert_cmpint (tb_test_image_distance (opened.source->image, expected->source->image), ==, 0);
}

static void
test_round_trip (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_auto (TbDocument) document = new_document (folder, " a;b=c #é\\.png");
  const char *path = tb_test_folder_get_path (folder, "a.texscene");

  for (int n = 0; n < tb_test_count_cases (40); n++)
    {
      document.scene = tb_test_scene_random (rand, document.source->image);
      document.is_size_fixed = g_rand_boolean (rand);
      save (&document, path);
      assert_opens_as (path, &document);
    }
}

static void
test_contents (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_auto (TbDocument) document = new_document (folder, "old/images/a.png");
  g_autoptr (GKeyFile) file = g_key_file_new ();

  document.scene.tilt = 30;
  save (&document, tb_test_folder_get_path (folder, "old/scenes/a.texscene"));
  g_assert_true (g_key_file_load_from_file (file, document.path, G_KEY_FILE_NONE, NULL));
  g_assert_cmpint (g_key_file_get_integer (file, "Texelbench", "version", NULL), ==, 2);
  for (const TbKey *key = tb_keys; key->name; key++)
    g_assert_cmpint (g_key_file_has_key (file, "Scene", key->name, NULL), ==,
                     g_str_equal (key->name, "layout") || g_str_equal (key->name, "tilt"));

  g_autofree char *image = g_key_file_get_string (file, "Texelbench", "image", NULL);
  g_assert_cmpstr (image, ==, "../images/a.png");

  g_assert_no_errno (
      g_rename (tb_test_folder_get_path (folder, "old"), tb_test_folder_get_path (folder, "new")));
  assert_opens_as (tb_test_folder_get_path (folder, "new/scenes/a.texscene"), &document);
}

/* Format version 1, with every key away from its default. Every later release must open this whole, so the
 * text never changes. */
static void
test_version_1 (void)
{
  static const char settings[] =
      "layout=split\nuv=-1,0.25,2,3\ncorners=0,0,1,0.125,1,1,0,1\ngrid=4x2\ntile-size=96\n"
      "overlap=6\ntile-border=true\ncell=8x4\nmargin=1\nspacing=2\n"
      "gutter=3\ngutter-fill=wrap\ninset=0.5\ncube-seamless=false\nwrap-s=clamp\n"
      "wrap-t=mirrored-repeat\nborder-color=#10203040\nmag-filter=nearest\nmin-filter=nearest-mipmap-"
      "linear\nanisotropy=4\n"
      "tint-levels=true\nsolid-levels=true\nlod-bias=-0.75\nmin-lod=0.5\nmax-lod=6.5\n"
      "base-level=1\nmax-level=5\nmip-filter=kaiser\nmip-edges=wrap\nmip-order=mip-first\n"
      "mip-space=linear\nmip-fade=0.25\nmip-coverage=true\nmip-count=6\nformat=rgba4444\n"
      "alpha=spread\nblend=cutout\ncutoff=0.375\nmsaa=4\ncentroid=true\n"
      "shader-wrap=fract-grad\nuv-precision=half\nsnap=floor-ceil\nprofile=es2\nzoom=2.5\n"
      "fov=60\nrotate=-30\ntilt=45\npan=12.5,-7\nsize=320x200\n"
      "background=#50607080\n";
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *text = g_strconcat (HEAD "\n[Scene]\n", settings, "\n[Window]\nframe=follow\n", NULL);
  g_auto (GStrv) lines = g_strsplit (settings, "\n", -1);

  tb_test_folder_write (folder, "a.texscene", text);
  g_auto (TbDocument) document = load (tb_test_folder_get_path (folder, "a.texscene"));
  for (int i = 0; *lines[i]; i++)
    {
      g_auto (GStrv) pair = g_strsplit (lines[i], "=", 2);
      g_autofree char *value = tb_key_dup_value (tb_key_find (pair[0], NULL), &document.scene);

      g_assert_cmpstr (value, ==, pair[1]);
    }
  g_assert_false (document.is_size_fixed);
  g_assert_cmpstr (document.source->location, ==, "sample:checker");
}

static void
test_typed_by_a_person (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_auto (TbDocument) document = load (tb_test_folder_write (
      folder, "a.texscene",
      "\xef\xbb\xbf# From Notepad\r\n[Texelbench]\r\nversion = 1\r\nimage = sample:checker\r\n\r\n"
      "[Scene]\r\nWrap = Repeat \r\nwrap-t=clamp\r\nzoom=1\r\nzoom=2.5"));
  TbScene expected = tb_test_scene ("wrap-s=repeat wrap-t=clamp zoom=2.5");

  g_assert_true (tb_scene_equal (&document.scene, &expected));
}

static void
test_last_wins (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_auto (TbDocument) document = load (tb_test_folder_write (
      folder, "a.texscene", HEAD "[Scene]\nwrap=clamp\nwrap-s=mirrored-repeat\nwrap=repeat\n"));
  TbScene expected = tb_test_scene ("wrap=repeat");

  g_assert_true (tb_scene_equal (&document.scene, &expected));
}

static void
test_bad_files (void)
{
  static const char *const cases[][2] = {
    { "", "version" },
    { "not a key file", "not a key file" },
    { "\xff\xfe[", "UTF-8" },
    { "[Texelbench]\nversion=1\n", "image" },
    { "[Texelbench]\nversion=99\nimage=sample:checker\n", "99" },
    { "[Texelbench]\nversion=1\nimage=gone.png\n", "gone.png" },
    { "[Texelbench]\nversion=1\nimage=bad.texscene\n", "bad.texscene" },
    { HEAD "[Scene]\ntilt=10\nzoom=huge\n", "zoom" },
    { HEAD "[Scene]\nzooom=2\n", "zooom" },
    { HEAD "[Sceen]\nzoom=2\n", "Sceen" },
  };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_auto (TbDocument) document = new_document (folder, NULL);
  g_auto (TbDocument) before = { 0 };

  document.scene = tb_test_scene ("zoom=3");
  tb_document_assign (&before, &document);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *path = tb_test_folder_write (folder, "bad.texscene", cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_false (tb_scene_file_load (&document, path, NULL, NULL, NULL, &error));
      g_test_message ("%s", error->message);
      g_assert_nonnull (strstr (error->message, "bad.texscene"));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
      g_assert_true (tb_document_equal (&document, &before));
    }
}

static void
test_image_in_memory (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_auto (TbDocument) document = new_document (folder, NULL);

  tb_test_folder_write (folder, "a.png", "mine");
  save (&document, tb_test_folder_get_path (folder, "a.texscene"));
  assert_opens_as (document.path, &document);

  g_autoptr (GBytes) kept = tb_test_folder_read (folder, "a.png");
  g_assert_cmpmem (g_bytes_get_data (kept, NULL), g_bytes_get_size (kept), "mine", 4);
}

static void
test_keeps_its_image (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_auto (TbDocument) document = new_document (folder, "a.png");
  g_autoptr (GBytes) before = tb_test_folder_read (folder, "a.png");
  g_autoptr (GError) error = NULL;

  g_assert_false (tb_scene_file_save (&document, tb_test_folder_get_path (folder, "a.png"), &error));
  g_assert_nonnull (strstr (error->message, "a.png"));
  g_assert_null (document.path);

  g_autoptr (GBytes) after = tb_test_folder_read (folder, "a.png");
  g_assert_true (g_bytes_equal (before, after));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scene-file/round-trip", test_round_trip);
  g_test_add_func ("/scene-file/contents", test_contents);
  g_test_add_func ("/scene-file/version-1", test_version_1);
  g_test_add_func ("/scene-file/typed-by-a-person", test_typed_by_a_person);
  g_test_add_func ("/scene-file/last-wins", test_last_wins);
  g_test_add_func ("/scene-file/bad-files", test_bad_files);
  g_test_add_func ("/scene-file/image-in-memory", test_image_in_memory);
  g_test_add_func ("/scene-file/keeps-its-image", test_keeps_its_image);
  return g_test_run ();
}
