#include "runtime/tb-contact-sheet.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/seams/tb-seam-difference.h"
#include "text/tb-wording.h"

static const struct
{
  const char *key;
  const char *values;
} number_lists[] = {
  { "tile-size", "32 64 128 256 512 1024" },
  { "overlap", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16" },
  { "gutter", "0 1 2 4 8 16" },
  { "inset", "0 0.25 0.5 1 2 4" },
  { "anisotropy", "1 2 4 8 16" },
  { "lod-bias", "-3 -2 -1 -0.5 0 0.5 1 2 3" },
  { "base-level", "0 1 2 3 4 5" },
  { "max-level", "0 1 2 3 4 1000" },
  { "mip-fade", "0 0.25 0.5 0.75 1" },
  { "cutoff", "0.1 0.25 0.5 0.75 0.9" },
};

static const char *const seam_keys[] = { "tile-size", "overlap",       "tile-border", "gutter", "gutter-fill",
                                         "inset",     "cube-seamless", "mip-order",   NULL };

GStrv
tb_contact_sheet_dup_values (const TbKey *key)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (number_lists); i++)
    if (g_str_equal (number_lists[i].key, key->name))
      return g_strsplit (number_lists[i].values, " ", -1);

  if (key->type == TB_KEY_FLAG)
    g_strv_builder_add_many (values, "false", "true", NULL);
  for (int i = 0; key->type == TB_KEY_CHOICE && key->choices[i].name; i++)
    g_strv_builder_add (values, key->choices[i].name);
  return g_strv_builder_end (values);
}

gboolean
tb_contact_sheet_can_vary (const TbKey *key, const TbScene *scene)
{
  g_auto (GStrv) values = tb_contact_sheet_dup_values (key);

  return values[0] && tb_key_applies (key, scene);
}

const TbKey *
tb_contact_sheet_suggest_key (const TbScene *scene)
{
  static const char *const joins[] = { "overlap", "gutter", "cube-seamless" };
  gboolean shows_wrap = !tb_scene_has_trait (scene, TB_TRAIT_FREE_UV) || !scene->corners_auto;

  for (gsize i = 0; i < G_N_ELEMENTS (joins); i++)
    {
      const TbKey *key = tb_key_find (joins[i], NULL);

      if (key && tb_key_applies (key, scene))
        return key;
    }
  for (int i = 0; i < 4; i++)
    shows_wrap |= scene->uv[i] < 0 || scene->uv[i] > 1;
  return tb_key_find (shows_wrap ? "wrap" : "min-filter", NULL);
}

TbComparison
tb_contact_sheet_suggest (const TbKey *key, TbComparison current)
{
  return g_strv_contains (seam_keys, key->name) ? TB_COMPARE_SEAMS : current;
}

int
tb_contact_sheet_count_columns (int count, double aspect, int width, int height, int label_height)
{
  int best = 1;
  double best_width = -G_MAXDOUBLE;

  for (int columns = 1; columns <= count; columns++)
    {
      int rows = (count + columns - 1) / columns;
      double shown = MIN ((double) width / columns, ((double) height / rows - label_height) * aspect);

      if (shown > best_width)
        {
          best = columns;
          best_width = shown;
        }
    }
  return best;
}

TbContactRequest *
tb_contact_request_new (const TbDocument *document, const TbKey *key, const TbCompareOptions *compare,
                        const int size[2])
{
  TbContactRequest *request = g_new (TbContactRequest, 1);

  *request =
      (TbContactRequest){ .key = key, .compare = *compare, .size = { MAX (size[0], 1), MAX (size[1], 1) } };
  tb_document_assign (&request->document, document);
  tb_key_parse (key, &request->document.scene, key->initial, NULL);
  return request;
}

void
tb_contact_request_free (TbContactRequest *request)
{
  tb_document_clear (&request->document);
  g_free (request);
}

gboolean
tb_contact_request_equal (const TbContactRequest *a, const TbContactRequest *b)
{
  return a->key == b->key && tb_document_equal (&a->document, &b->document)
         && tb_scene_equal (&a->document.scene, &b->document.scene)
         && memcmp (&a->compare, &b->compare, sizeof a->compare) == 0
         && memcmp (a->size, b->size, sizeof a->size) == 0;
}

TbRectangle
tb_contact_sheet_find_covered (const TbDrawList *list)
{
  const int *size = list->scene.size;
  TbPoint low = { size[0], size[1] };
  TbPoint high = { 0, 0 };

  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    for (int i = 0; i < patch->n_vertices; i++)
      {
        low = (TbPoint){ MIN (low.x, patch->vertices[i].x), MIN (low.y, patch->vertices[i].y) };
        high = (TbPoint){ MAX (high.x, patch->vertices[i].x), MAX (high.y, patch->vertices[i].y) };
      }
  if (low.x >= high.x || low.y >= high.y)
    return (TbRectangle){ 0, 0, size[0], size[1] };

  int left = CLAMP ((int) low.x, 0, size[0] - 1);
  int top = CLAMP ((int) low.y, 0, size[1] - 1);
  return (TbRectangle){ left, top, CLAMP ((int) ceil (high.x), left + 1, size[0]) - left,
                        CLAMP ((int) ceil (high.y), top + 1, size[1]) - top };
}

static TbImage *
shrink_seams (const TbResult *result, const int room[2])
{
  TbRectangle part = tb_contact_sheet_find_covered (result->list);
  double scale = MIN (1, MIN ((double) room[0] / part.width, (double) room[1] / part.height));
  TbImage *map =
      tb_image_new (MAX ((int) lround (part.width * scale), 1), MAX ((int) lround (part.height * scale), 1));
  g_autofree guint8 *worst = g_new0 (guint8, (gsize) map->width * map->height);
  TbHeatStyle style = tb_compare_options_get_heat_style (&result->request.compare);

  for (int y = 0; y < part.height; y++)
    {
      const guint8 *errors = tb_difference_get_row (result->difference, part.y + y) + part.x;
      guint8 *row = worst + (gssize) (y * map->height / part.height) * map->width;

      for (int x = 0; x < part.width; x++)
        row[x * map->width / part.width] = MAX (row[x * map->width / part.width], errors[x]);
    }
  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      tb_image_get_row (map, y)[x] = tb_heat_style_get_color (&style, worst[y * map->width + x]);
  return map;
}

static void
name_cell (TbContactCell *cell, const TbKey *key, int index)
{
  if (key->type == TB_KEY_CHOICE)
    {
      cell->label = g_strdup (_ (key->choices[index].label));
      cell->note = g_strdup (cell->value);
    }
  else if (key->type == TB_KEY_FLAG)
    cell->label = g_strdup (index ? _ ("On") : _ ("Off"));
  else
    cell->label = g_strdup_printf ("%s %s", _ (key->label), cell->value);
}

static void
count_seams (TbContactCell *cell, const TbDifference *seams)
{
  cell->affected = tb_seam_difference_count_affected (seams);

  g_autofree char *count = tb_wording_dup_count (cell->affected);
  g_free (cell->note);
  cell->note = cell->affected ? g_strdup_printf (ngettext ("%s pixel", "%s pixels", cell->affected), count)
                              : g_strdup (_ ("No visible seams"));
}

static void
draw_cell (TbContactSheet *sheet, TbContactCell *cell, TbRuntime *runtime, const TbContactRequest *request,
           GCancellable *cancellable)
{
  TbRequest one = { request->document, request->compare };
  int *size = one.document.scene.size;
  gboolean is_seams = request->compare.comparison == TB_COMPARE_SEAMS;
  gboolean fits = one.document.is_size_fixed && size[0] <= request->size[0] && size[1] <= request->size[1];
  g_autoptr (GError) error = NULL;

  tb_key_parse (request->key, &one.document.scene, cell->value, NULL);
  if (!is_seams && !fits)
    memcpy (size, request->size, sizeof request->size);

  g_autoptr (TbResult) result = tb_result_new (runtime, &one, cancellable, &error);
  if (!result)
    {
      cell->problem = g_strdup (error->message);
      g_free (cell->note);
      cell->note = g_strdup (_ ("Not possible here"));
      return;
    }

  /* With no driver, the reference stands in. */
  int shown = is_seams ? 2 : !result->pictures[0];
  sheet->picture_name = result->names[shown];
  cell->picture = is_seams ? shrink_seams (result, request->size) : tb_image_ref (result->pictures[shown]);
  if (is_seams)
    count_seams (cell, result->difference);
}

TbContactSheet *
tb_contact_sheet_new (TbRuntime *runtime, const TbContactRequest *request, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (TbContactSheet) sheet = g_atomic_rc_box_new0 (TbContactSheet);
  g_auto (GStrv) values = tb_contact_sheet_dup_values (request->key);

  *sheet = (TbContactSheet){ request->key, "", (int) g_strv_length (values) };
  sheet->cells = g_new0 (TbContactCell, sheet->n_cells);
  for (int i = 0; i < sheet->n_cells; i++)
    {
      sheet->cells[i].value = g_strdup (values[i]);
      name_cell (&sheet->cells[i], request->key, i);
      draw_cell (sheet, &sheet->cells[i], runtime, request, cancellable);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }
  return g_steal_pointer (&sheet);
}

TbContactSheet *
tb_contact_sheet_ref (TbContactSheet *sheet)
{
  return g_atomic_rc_box_acquire (sheet);
}

static void
sheet_clear (gpointer data)
{
  TbContactSheet *sheet = data;

  for (TbContactCell *cell = sheet->cells; cell < sheet->cells + sheet->n_cells; cell++)
    {
      g_free (cell->value);
      g_free (cell->label);
      g_free (cell->note);
      g_free (cell->problem);
      g_clear_pointer (&cell->picture, tb_image_unref);
    }
  g_free (sheet->cells);
}

void
tb_contact_sheet_unref (TbContactSheet *sheet)
{
  g_atomic_rc_box_release_full (sheet, sheet_clear);
}

int
tb_contact_sheet_find (const TbContactSheet *sheet, const TbScene *scene)
{
  for (int i = 0; i < sheet->n_cells; i++)
    {
      TbScene varied = *scene;

      if (tb_key_parse (sheet->key, &varied, sheet->cells[i].value, NULL) && tb_scene_equal (&varied, scene))
        return i;
    }
  return -1;
}

static gpointer
run_job (TbRuntime *runtime, gpointer request, GCancellable *cancellable, GError **error)
{
  return tb_contact_sheet_new (runtime, request, cancellable, error);
}

const TbJobType tb_contact_sheet_job = {
  .rank = TB_JOB_PICTURE,
  .run = run_job,
  .free_input = (GDestroyNotify) tb_contact_request_free,
  .free_output = (GDestroyNotify) tb_contact_sheet_unref,
};
