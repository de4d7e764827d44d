/* A rectangle of an image fitted into a box, as LDtk's editor draws an entity's tile and a level's
 * background. Each way of fitting treats the two axes apart, so it is a list of spans for each, and a face
 * for each pair. */
#include <math.h>

#include "io/atlas/ldtk/tb-ldtk-private.h"

#define SIDE TB_IMAGE_MAX_SIDE

/* For the rounding in a rectangle that LDtk worked out. */
#define SLACK 1e-6

typedef struct
{
  double start, length;
} Range;

typedef struct
{
  Range from; /* whole texels of the image */
  Range to;
} Span;

/* A region is whole texels, so a span that starts or ends within one takes in the rest of it. */
static void
add_span (GArray *spans, Range from, double to, double scale)
{
  double first = MAX (floor (from.start + SLACK), 0);
  double length = ceil (from.start + from.length - SLACK) - first;
  Span span = { { first, length }, { to - (from.start - first) * scale, length * scale } };

  if (from.length > 0 && length > 0 && scale > 0)
    g_array_append_val (spans, span);
}

/* Fills `to` with copies, of which one has its `pivot` on that of `to`. */
static void
add_repeats (GArray *spans, Range from, Range to, double pivot)
{
  if (from.length < 1)
    return;

  double first = pivot * (to.length - from.length);
  first -= ceil (first / from.length) * from.length;
  for (int i = 0; first + i * from.length < to.length && spans->len <= TB_MAX_FACES; i++)
    {
      double at = first + i * from.length;
      double start = MAX (at, 0);

      add_span (spans, (Range){ from.start + start - at, MIN (at + from.length, to.length) - start },
                to.start + start, 1);
    }
}

static void
add_slices (GArray *spans, Range from, Range to, double before, double after)
{
  add_span (spans, (Range){ from.start, before }, to.start, 1);
  add_repeats (spans, (Range){ from.start + before, from.length - before - after },
               (Range){ to.start + before, to.length - before - after }, 0);
  add_span (spans, (Range){ from.start + from.length - after, after }, to.start + to.length - after, 1);
}

/* The pivots of the picture and of the box meet. */
static void
add_scaled (GArray *spans, Range from, Range to, double pivot, double scale, gboolean crops)
{
  double length = crops ? MIN (from.length, to.length / scale) : from.length;

  add_span (spans, (Range){ from.start + pivot * (from.length - length), length },
            to.start + pivot * (to.length - length * scale), scale);
}

static gboolean
add_faces (TbLdtk *ldtk, TbLdtkSet *set, const GArray *across, const GArray *down, double opacity,
           GError **error)
{
  if ((guint64) across->len * down->len > TB_MAX_FACES)
    return tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"),
                               TB_MAX_FACES);

  for (guint i = 0; i < across->len * down->len && !*error; i++)
    {
      Span x = g_array_index (across, Span, i % across->len);
      Span y = g_array_index (down, Span, i / across->len);

      tb_ldtk_add_face (
          ldtk, set,
          (TbRectangle){ (int) x.from.start, (int) y.from.start, (int) x.from.length, (int) y.from.length },
          (TbFace){ 0, 0, x.to.start, y.to.start, x.to.length, y.to.length, opacity }, error);
    }
  return !*error;
}

/* `from` and `to` have a range for each axis. */
static void
fit_entity (GArray *spans, int axis, TbNode definition, const Range from[2], const Range to[2], double pivot)
{
  g_autofree char *mode = tb_node_dup_string (definition, "tileRenderMode");
  double scales[2] = { to[0].length / from[0].length, to[1].length / from[1].length };

  if (g_strcmp0 (mode, "NineSlice") == 0)
    {
      g_autoptr (GError) unusable = NULL;
      double borders[4]; /* top, right, bottom, left */
      gboolean has = tb_node_get_numbers (definition, "nineSliceBorders", 4, borders, 0, SIDE, &unusable);

      add_slices (spans, from[axis], to[axis], MIN (has ? borders[axis ? 0 : 3] : 2, from[axis].length),
                  MIN (has ? borders[axis ? 2 : 1] : 2, from[axis].length));
    }
  else if (g_strcmp0 (mode, "Repeat") == 0)
    add_repeats (spans, from[axis], to[axis], 0);
  else if (g_strcmp0 (mode, "Stretch") == 0)
    add_scaled (spans, from[axis], to[axis], pivot, scales[axis], FALSE);
  else if (g_strcmp0 (mode, "Cover") == 0 || g_strcmp0 (mode, "Crop") == 0)
    add_scaled (spans, from[axis], to[axis], pivot, MAX (scales[0], scales[1]), TRUE);
  else if (mode && g_str_has_prefix (mode, "FullSize"))
    add_scaled (spans, from[axis], to[axis], pivot, 1, g_str_equal (mode, "FullSizeCropped"));
  else
    add_scaled (spans, from[axis], to[axis], pivot, MIN (scales[0], scales[1]), FALSE);
}

gboolean
tb_ldtk_read_entity (TbLdtk *ldtk, TbNode entity, const double offset[2], double opacity, GError **error)
{
  TbNode definition = tb_ldtk_find_definition (ldtk, entity, "defUid");
  TbNode tile = tb_node_get_child (entity, "__tile");
  TbLdtkSet *set = tb_ldtk_find_set (ldtk, tile, "tilesetUid");
  TbRectangle part;
  double at[2], pivot[2];
  Range to[2];

  if (!set || !tb_ldtk_get_rectangle (tile, "srcRect", &part))
    return TRUE;
  set->is_left_out |= !set->is_readable;
  if (!set->is_readable || !tb_node_get_numbers (entity, "px", 2, at, -TB_LDTK_MAX, TB_LDTK_MAX, error))
    return !*error;

  for (int axis = 0; axis < 2; axis++)
    {
      const char *side = axis ? "height" : "width";

      pivot[axis] = tb_node_get_number (definition, axis ? "pivotY" : "pivotX", 0, -SIDE, SIDE, error);
      to[axis].length = tb_node_get_number (tb_node_has (entity, side) ? entity : definition, side, -1, 0,
                                            TB_LDTK_MAX, error);
      to[axis].start = at[axis] + offset[axis] - pivot[axis] * to[axis].length;
    }
  opacity *= tb_node_get_number (definition, "tileOpacity", 1, 0, 1, error);
  if (*error || to[0].length == 0 || to[1].length == 0)
    return !*error;

  Range from[2] = { { part.x, part.width }, { part.y, part.height } };
  g_autoptr (GArray) across = g_array_new (FALSE, FALSE, sizeof (Span));
  g_autoptr (GArray) down = g_array_new (FALSE, FALSE, sizeof (Span));

  fit_entity (across, 0, definition, from, to, pivot[0]);
  fit_entity (down, 1, definition, from, to, pivot[1]);
  return add_faces (ldtk, set, across, down, opacity, error);
}

gboolean
tb_ldtk_read_background (TbLdtk *ldtk, TbNode level, GError **error)
{
  TbNode place = tb_node_get_child (level, "__bgPos");
  g_autofree char *mode = tb_node_dup_string (level, "bgPos");
  double at[2], scale[2], part[4];

  if (!tb_node_exists (place))
    return TRUE;

  TbLdtkSet *set = tb_ldtk_add_set (ldtk, level, TRUE, error);
  set->is_left_out = !set->is_readable;
  if (!set->is_readable || !tb_node_get_numbers (place, "topLeftPx", 2, at, -TB_LDTK_MAX, TB_LDTK_MAX, error)
      || !tb_node_get_numbers (place, "scale", 2, scale, 0, TB_LDTK_MAX, error)
      || !tb_node_get_numbers (place, "cropRect", 4, part, -1, SIDE, error))
    return !*error;

  g_autoptr (GArray) across = g_array_new (FALSE, FALSE, sizeof (Span));
  g_autoptr (GArray) down = g_array_new (FALSE, FALSE, sizeof (Span));
  for (int axis = 0; axis < 2; axis++)
    {
      Range from = { part[axis], part[axis + 2] };

      if (g_strcmp0 (mode, "Repeat") == 0)
        add_repeats (axis ? down : across, from, (Range){ 0, ldtk->atlas_file->extent[axis] },
                     tb_node_get_number (level, axis ? "bgPivotY" : "bgPivotX", 0.5, 0, 1, error));
      else
        add_span (axis ? down : across, from, at[axis], scale[axis]);
    }
  return add_faces (ldtk, set, across, down, 1, error);
}
