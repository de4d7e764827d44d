/* For random assets of every kind: diagnose, export the fix, open the written files afresh, and find them
 * clean and showing the art that was painted. */
#include "export/tb-export.h"
#include "runtime/tb-arguments.h"
#include "runtime/tb-diagnosis.h"
#include "support/tb-test-art.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

#define MAX_CELLS 12

typedef struct
{
  GRand *rand;
  TbTestFolder *folder;
  TbTestArt art;
  guint32 seed; /* cell n is painted with this + n */
  int n_cells;
  TbGrid grid;
  int columns;
  GString *keys; /* what the person says of the asset itself */
} Asset;

static int
pick (const Asset *asset, int low, int high)
{
  return g_rand_int_range (asset->rand, low, high + 1);
}

static G_GNUC_PRINTF (3, 4) void write_text (const Asset *asset, const char *name, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  tb_test_sheet_write (asset->folder, name, text);
}

static void
paint_grid (Asset *asset)
{
  int rows = pick (asset, 2, 3);

  asset->grid =
      (TbGrid){ { 4 * pick (asset, 2, 5), pick (asset, 8, 20) }, pick (asset, 0, 1), pick (asset, 0, 2) };
  asset->columns = pick (asset, 2, 4);
  asset->n_cells = asset->columns * rows;
  tb_test_art_take (asset->folder, "art.png",
                    tb_test_art_new_sheet (asset->grid, asset->columns, rows, asset->art, asset->seed));
}

static void
make_sheet (Asset *asset)
{
  paint_grid (asset);
  g_string_printf (asset->keys, "cell=%dx%d margin=%d spacing=%d", asset->grid.cell[0], asset->grid.cell[1],
                   asset->grid.margin, asset->grid.spacing);
}

static void
make_map (Asset *asset)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  paint_grid (asset);
  for (int i = 0; i < 12; i++)
    g_string_append_printf (ids, "%s%u", i ? "," : "",
                            (guint) pick (asset, 1, asset->n_cells) | (guint) pick (asset, 0, 3) << 30);
  write_text (asset, "art.tsx",
              "<tileset tilewidth='%d' tileheight='%d' margin='%d' spacing='%d' columns='%d'><image "
              "source='art.png'/></tileset>",
              asset->grid.cell[0], asset->grid.cell[1], asset->grid.margin, asset->grid.spacing,
              asset->columns);
  write_text (
      asset, "art.tmx",
      "<map width='4' height='3' tilewidth='%d' tileheight='%d'><tileset firstgid='1' source='art.tsx'/>"
      "<layer width='4' height='3'><data encoding='csv'>%s</data></layer></map>",
      asset->grid.cell[0], asset->grid.cell[1], ids->str);
}

/* In two rows, touching or a texel apart. */
static void
paint_frames (Asset *asset, TbRectangle frames[MAX_CELLS])
{
  int padding = pick (asset, 0, 1);
  int next[2] = { 0 };
  TbImage *image = tb_test_art_new_blank (g_rand_boolean (asset->rand) ? 128 : 131, 64);

  asset->n_cells = pick (asset, 2, MAX_CELLS);
  for (int i = 0; i < asset->n_cells; i++)
    {
      frames[i] = (TbRectangle){ next[i % 2], i % 2 * 20, pick (asset, 8, 20), pick (asset, 16, 20) };
      next[i % 2] += frames[i].width + padding;
      tb_test_art_paint (image, frames[i], asset->art, asset->seed + i);
    }
  tb_test_art_take (asset->folder, "art.png", image);
}

static void
make_libgdx (Asset *asset)
{
  g_autoptr (GString) regions = g_string_new (NULL);
  TbRectangle frames[MAX_CELLS];

  paint_frames (asset, frames);
  if (g_rand_boolean (asset->rand))
    g_string_printf (regions, "pma: %s\n", asset->art == TB_TEST_ART_PREMULTIPLIED ? "true" : "false");
  for (int i = 0; i < asset->n_cells; i++)
    g_string_append_printf (regions, "r%d\n  xy: %d, %d\n  size: %d, %d\n", i, frames[i].x, frames[i].y,
                            frames[i].width, frames[i].height);
  write_text (asset, "art.atlas", "art.png\nfilter: %s,Linear\n%s",
              g_rand_boolean (asset->rand) ? "MipMap" : "Linear", regions->str);
}

static void
make_texture_packer (Asset *asset)
{
  g_autoptr (GString) list = g_string_new (NULL);
  TbRectangle frames[MAX_CELLS];

  paint_frames (asset, frames);
  for (int i = 0; i < asset->n_cells; i++)
    {
      gboolean is_rotated = g_rand_boolean (asset->rand);

      g_string_append_printf (list, "%s{'frame':{'x':%d,'y':%d,'%c':%d,'%c':%d},'rotated':%s}", i ? "," : "",
                              frames[i].x, frames[i].y, "wh"[is_rotated], frames[i].width, "hw"[is_rotated],
                              frames[i].height, is_rotated ? "true" : "false");
    }
  write_text (asset, "art.json", "{'frames':[%s],'meta':{'image':'art.png'}}", list->str);
}

static void
make_sprite (Asset *asset)
{
  asset->grid = (TbGrid){ { pick (asset, 12, 40), pick (asset, 12, 40) } };
  asset->n_cells = 1;
  tb_test_art_take (asset->folder, "art.png",
                    tb_test_art_new_sheet (asset->grid, 1, 1, asset->art, asset->seed));
  g_string_printf (asset->keys, "wrap=%s", g_rand_boolean (asset->rand) ? "repeat" : "clamp-to-edge");
}

static const struct
{
  const char *name;
  void (*make) (Asset *asset);
  const char *source, *as, *output;
} kinds[] = {
  { "sheet", make_sheet, "art.png", "atlas", "out/new.png" },
  { "sheet-as-image", make_sheet, "art.png", "image", "out/new.png" },
  { "sheet-as-ktx2", make_sheet, "art.png", "ktx2", "out/new.ktx2" },
  { "tile-set", make_map, "art.tsx", "atlas", "out/new.tsx" },
  { "map", make_map, "art.tmx", "atlas", "out/new.tmx" },
  { "libgdx", make_libgdx, "art.atlas", "atlas", "out/new.atlas" },
  { "texture-packer", make_texture_packer, "art.json", "atlas", "out/new.json" },
  { "sprite", make_sprite, "art.png", "image", "out/new.png" },
  { "sprite-as-ktx2", make_sprite, "art.png", "ktx2", "out/new.ktx2" },
  { "sprite-as-dds", make_sprite, "art.png", "dds", "out/new.dds" },
};

static void
open_document (TbDocument *document, const Asset *asset, const char *name, const char *keys)
{
  g_auto (GStrv) words = g_strsplit (keys, " ", -1);
  g_auto (TbArguments) arguments = { 0 };
  g_autoptr (GError) error = NULL;

  g_test_message ("%s %s", name, keys);
  tb_arguments_init (&arguments);
  arguments.source = g_strdup (tb_test_folder_get_path (asset->folder, name));
  arguments.recognizes_layout = asset->n_cells > 1;
  for (char **word = words; *word; word++)
    if (**word)
      {
        g_auto (GStrv) pair = g_strsplit (*word, "=", 2);

        tb_arguments_add (&arguments, pair[0], pair[1]);
      }
  tb_document_init (document);
  tb_arguments_open (&arguments, tb_test_get_runtime (), document, NULL, NULL, &error);
  g_assert_no_error (error);
}

static TbDiagnosis *
diagnose (const TbDocument *document)
{
  g_autoptr (TbDrawList) list =
      tb_test_new_draw_list (tb_test_lend_image (document->source), &document->scene);

  return tb_diagnosis_new (list, NULL, TB_ALL_CAUSES, NULL, NULL);
}

/* Whatever their state, the texels give the light of those that were painted. */
static void
assert_same_art (const Asset *asset, const TbDocument *document)
{
  const TbImage *image = document->source->image;
  TbAtlas atlas = { .grid = { { image->width, image->height } }, .count = { 1, 1 }, .n_cells = 1 };

  if (asset->n_cells > 1)
    tb_atlas_init (&atlas, &document->scene, document->source->material);
  g_assert_cmpint (atlas.n_cells, ==, asset->n_cells);
  g_assert_cmpint (document->scene.blend, ==,
                   image->is_premultiplied ? TB_BLEND_PREMULTIPLIED : TB_BLEND_STRAIGHT);
  for (int cell = 0; cell < atlas.n_cells; cell++)
    {
      TbRectangle at = tb_atlas_get_cell (&atlas, cell);
      g_autoptr (TbImage) painted = tb_test_art_new_sheet (
          (TbGrid){ { at.width, at.height } }, 1, 1,
          asset->art == TB_TEST_ART_SOLID ? TB_TEST_ART_SOLID : TB_TEST_ART_PREMULTIPLIED,
          asset->seed + cell);

      for (int y = 0; y < at.height; y++)
        for (int x = 0; x < at.width; x++)
          {
            TbRgba texel = tb_image_get_row (image, at.y + y)[at.x + x];

            for (int c = 0; c < 4; c++)
              {
                double factor = image->is_premultiplied || c == 3 ? 1 : tb_rgba_channel (texel, 3) / 255.0;

                g_assert_cmpfloat_with_epsilon (tb_rgba_channel (texel, c) * factor,
                                                tb_rgba_channel (tb_image_get_row (painted, y)[x], c), 1.01);
              }
          }
    }
}

static void
assert_same_map (const TbDocument *before, const TbDocument *after)
{
  const TbDocument *documents[2] = { before, after };
  TbImage *frames[2];

  for (int i = 0; i < 2; i++)
    {
      TbScene scene = documents[i]->scene;

      tb_scene_set_all (
          &scene, "zoom=1 pan=0.25,0.25 size=128x128 mag-filter=nearest min-filter=nearest inset=0", NULL);
      frames[i] = tb_test_draw_reference (tb_test_lend_image (documents[i]->source), &scene);
    }
  g_assert_cmpint (tb_test_image_distance (frames[0], frames[1]), <=, 2);
  tb_image_unref (frames[0]);
  tb_image_unref (frames[1]);
}

/* Returns whether there was anything to fix. */
static gboolean
close_loop (int kind, guint32 seed)
{
  static const double zooms[] = { 0.3, 0.6, 1.3, 2.5, 4 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GString) keys = g_string_new (NULL);
  Asset asset = { rand, folder, seed % 3, seed * MAX_CELLS, .keys = keys };
  g_auto (TbDocument) source = { 0 };
  g_auto (TbDocument) fixed = { 0 };
  g_auto (TbDocument) written = { 0 };
  g_auto (TbExportSummary) summary = { NULL };
  g_autoptr (GError) error = NULL;

  g_test_message ("Seed %u", seed);
  kinds[kind].make (&asset);

  TbScene camera = { .zoom = zooms[pick (&asset, 0, 4)],
                     .pan = { g_rand_double (rand), g_rand_double (rand) },
                     .size = { 160, 120 } };
  g_autofree char *view = tb_scene_dup_keys (&camera, "zoom pan size");
  g_string_append_printf (keys, " %s", view);
  open_document (&source, &asset, kinds[kind].source, keys->str);

  g_autoptr (TbDiagnosis) diagnosis = diagnose (&source);
  g_assert_true (diagnosis->is_cured);
  g_string_append_printf (keys, " %s", diagnosis->fix.keys ? diagnosis->fix.keys : "");
  open_document (&fixed, &asset, kinds[kind].source, keys->str);

  const TbExportKind *as = tb_export_kinds;
  while (!g_str_equal (as->name, kinds[kind].as))
    as++;
  tb_export_run (as,
                 &(TbExport){ tb_test_get_runtime (), &fixed,
                              tb_test_folder_get_path (folder, kinds[kind].output), .summary = &summary },
                 &error);
  g_assert_no_error (error);

  /* The person keeps their view, and changes only what the export told them to. */
  g_string_printf (keys, "%s %s", view, summary.settings ? summary.settings : "");
  if (as->holds == TB_HOLDS_TEXTURE && summary.grid.cell[0] > 0)
    g_string_append_printf (keys, " cell=%dx%d margin=%d spacing=%d", summary.grid.cell[0],
                            summary.grid.cell[1], summary.grid.margin, summary.grid.spacing);
  open_document (&written, &asset, kinds[kind].output, keys->str);

  g_autoptr (TbDiagnosis) again = diagnose (&written);
  if (again->n_findings > 0)
    g_error ("The written file has %s on %" G_GINT64_FORMAT " pixels", again->findings[0].name,
             again->findings[0].stats.pixels);
  assert_same_art (&asset, &written);
  assert_same_map (&source, &written);
  return diagnosis->n_findings > 0;
}

static void
test_kind (gconstpointer kind)
{
  int count = tb_test_count_cases (24);
  int n_fixed = 0;

  for (int i = 0; i < count; i++)
    n_fixed += close_loop (GPOINTER_TO_INT (kind), 3000 * GPOINTER_TO_INT (kind) + i);
  g_assert_cmpint (n_fixed, >=, count / 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (int kind = 0; kind < (int) G_N_ELEMENTS (kinds); kind++)
    {
      g_autofree char *path = g_strconcat ("/closed-loop/", kinds[kind].name, NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (kind), test_kind);
    }
  return tb_test_run ();
}
