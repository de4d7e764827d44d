#include "engine/tb-seam-wording.h"

#include <glib/gi18n.h>

#include "engine/tb-wording.h"

void
tb_seam_summary_clear (TbSeamSummary *summary)
{
  g_clear_pointer (&summary->sentence, g_free);
  g_clear_pointer (&summary->fix, g_free);
  g_clear_pointer (&summary->fix_label, g_free);
}

static char *
dup_label (const TbScene *from, const TbScene *to)
{
  gboolean wraps = memcmp (from->wrap, to->wrap, sizeof to->wrap) != 0;
  gboolean orders = from->mip_order != to->mip_order;
  gboolean overlaps = from->overlap != to->overlap;
  gboolean stops = from->max_level != to->max_level;

  if (from->cube_seamless != to->cube_seamless)
    return g_strdup (_ ("Filter across faces"));
  if (to->layout == TB_LAYOUT_GRID)
    return g_strdup (to->wrap[0] == TB_WRAP_MIRRORED_REPEAT || to->wrap[1] == TB_WRAP_MIRRORED_REPEAT
                         ? _ ("Repeat with mirroring")
                         : _ ("Use repeat"));
  if (wraps && overlaps && !orders && !stops)
    return g_strdup_printf (_ ("Clamp, with overlap %d"), to->overlap);
  if ((wraps || orders) && wraps + orders + overlaps + stops > 1)
    return g_strdup (_ ("Remove the seams"));
  if (wraps || orders)
    return g_strdup (wraps ? _ ("Clamp to edge") : _ ("Make levels first"));
  if (overlaps && stops)
    return g_strdup_printf (_ ("Use overlap %d, max level %d"), to->overlap, to->max_level);
  return overlaps ? g_strdup_printf (_ ("Use overlap %d"), to->overlap)
                  : g_strdup_printf (_ ("Use max level %d"), to->max_level);
}

static void
offer (TbSeamSummary *summary, const TbScene *from, const TbScene *to)
{
  if (tb_scene_equal (from, to))
    return;
  summary->fix = tb_scene_dup_changes (from, to);
  summary->fix_label = dup_label (from, to);
}

static char *
dup_reason (TbSeamCause cause, const TbScene *scene)
{
  switch (cause)
    {
    case TB_SEAM_NONE:
      return NULL;
    case TB_SEAM_WRAP:
      return g_strdup (tb_wrap_reads_border (scene->wrap[0]) || tb_wrap_reads_border (scene->wrap[1])
                           ? _ ("each edge blends with the border colour")
                           : _ ("each tile’s edge blends with other texels of its own"));
    case TB_SEAM_EDGE_CLAMPED:
      return g_strdup (_ ("each quad stops at its own edge, and does not blend into the next"));
    case TB_SEAM_OWN_LEVELS:
      return g_strdup (_ ("each tile made its levels without its neighbours"));
    case TB_SEAM_NO_OVERLAP:
      return g_strdup (_ ("the tiles share no texels"));
    case TB_SEAM_SHORT_OVERLAP:
      return g_strdup_printf (_ ("an overlap of %d is too little for this view"), scene->overlap);
    case TB_SEAM_MISALIGNED:
      return g_strdup_printf (_ ("tiles of %d with an overlap of %d do not line up on level %d"),
                              scene->tile_size, scene->overlap, tb_overlap_get_aligned_level (scene) + 1);
    case TB_SEAM_PAST_BORDER:
      return g_strdup (_ ("this view needs more than the tiles’ levels and borders hold"));
    case TB_SEAM_CUBE_EDGES:
      return g_strdup (_ ("each face is filtered without its neighbours"));
    }
  g_assert_not_reached ();
}

/* A grid that matches its ideal still shows a line if the image's opposite edges differ. */
static gboolean
describe_untileable (TbSeamSummary *summary, const TbScene *scene, const TbTileability *tileability)
{
  TbScene mirrored = *scene;

  for (int axis = 0; axis < 2; axis++)
    if (!tileability[axis].tiles && scene->grid[axis] > 1)
      mirrored.wrap[axis] = TB_WRAP_MIRRORED_REPEAT;

  gboolean across = mirrored.wrap[0] != scene->wrap[0];
  gboolean down = mirrored.wrap[1] != scene->wrap[1];
  if (across && down)
    summary->sentence =
        g_strdup (_ ("The sampler adds no seams, but the image does not tile: its opposite edges differ."));
  else if (across || down)
    summary->sentence = g_strdup (
        across
            ? _ ("The sampler adds no seams, but the image does not tile: its left and right edges differ.")
            : _ ("The sampler adds no seams, but the image does not tile: its top and bottom edges differ."));
  offer (summary, scene, &mirrored);
  return across || down;
}

static const char *
describe_clean (const TbDrawList *list)
{
  switch (list->scene.layout)
    {
    case TB_LAYOUT_QUAD:
      return _ ("One quad has no joins, so it has no seams.");
    case TB_LAYOUT_GRID:
      return _ ("No seams in this view: the quads match one quad that repeats the image.");
    case TB_LAYOUT_SPLIT:
      return _ ("No seams in this view: the tiles match the uncut image.");
    case TB_LAYOUT_CUBE:
      return _ ("No seams in this view: the faces meet as they do with seamless filtering.");
    }
  g_assert_not_reached ();
}

void
tb_seam_summary_init (TbSeamSummary *summary, const TbDrawList *list, const TbDifference *seams,
                      const TbSeamCure *cure, const TbTileability *tileability)
{
  const TbScene *scene = &list->scene;
  gint64 affected = tb_seam_difference_count_affected (seams);

  *summary = (TbSeamSummary){ tb_wording_dup_incomplete (list) };
  if (summary->sentence)
    return;

  if (affected == 0)
    {
      if (scene->layout != TB_LAYOUT_GRID || !tileability
          || !describe_untileable (summary, scene, tileability))
        summary->sentence = g_strdup (describe_clean (list));
      return;
    }

  g_autofree char *count = tb_wording_dup_count (affected);
  g_autofree char *reason = cure ? dup_reason (cure->cause, scene) : NULL;
  if (reason)
    summary->sentence = g_strdup_printf (
        ngettext ("Seams on %s pixel: %s.", "Seams on %s pixels: %s.", affected), count, reason);
  else
    summary->sentence =
        g_strdup_printf (ngettext ("Seams on %s pixel.", "Seams on %s pixels.", affected), count);
  if (cure && cure->is_found)
    offer (summary, scene, &cure->scene);
}

char *
tb_seam_wording_dup_memory (const TbOverlapTable *table, int row)
{
  g_autofree char *size = g_format_size (table->rows[row].bytes);
  gint64 least = table->rows[0].bytes;

  if (table->rows[row].bytes == least)
    return g_steal_pointer (&size);

  g_autofree char *more = tb_wording_dup_share (table->rows[row].bytes - least, least);
  return g_strdup_printf (_ ("%s (+%s)"), size, more);
}

void
tb_seam_summary_init_advice (TbSeamSummary *summary, const TbScene *scene, const TbOverlapTable *table,
                             const TbOverlapAdvice *advice)
{
  *summary = (TbSeamSummary){ 0 };
  if (advice->row < 0)
    {
      summary->sentence = g_strdup_printf (_ ("No overlap keeps the error within %d."), advice->accept);
      return;
    }

  g_autofree char *memory = tb_seam_wording_dup_memory (table, advice->row);
  TbScene advised = *scene;

  advised.overlap = table->rows[advice->row].overlap;
  if (advice->row_through < advice->level)
    {
      advised.max_level = advice->row_through;
      summary->sentence =
          g_strdup_printf (_ ("No overlap keeps the error within %d through level %d. An overlap of %d does "
                              "through level %d, and "
                              "takes %s."),
                           advice->accept, advice->level, advised.overlap, advice->row_through, memory);
    }
  else if (advised.overlap == 0)
    summary->sentence =
        g_strdup_printf (_ ("No overlap is needed to keep the error within %d through level %d."),
                         advice->accept, advice->level);
  else
    summary->sentence = g_strdup_printf (
        _ ("An overlap of %d is the least that keeps the error within %d through level %d. It takes %s."),
        advised.overlap, advice->accept, advice->level, memory);
  offer (summary, scene, &advised);
}

void
tb_seam_summary_init_max_level (TbSeamSummary *summary, const TbScene *scene, const TbOverlapAdvice *advice)
{
  TbScene advised = *scene;

  *summary = (TbSeamSummary){ 0 };
  if (advice->current_through < 0 || advice->current_through >= advice->level)
    return;

  advised.max_level = advice->current_through;
  summary->sentence = g_strdup_printf (_ ("Or keep the overlap of %d and stop at level %d. That takes no "
                                          "more memory, but shimmers further out."),
                                       scene->overlap, advised.max_level);
  offer (summary, scene, &advised);
}

char *
tb_seam_wording_dup_misalignment (const TbScene *scene)
{
  int level = tb_overlap_get_aligned_level (scene) + 1;

  if (scene->layout != TB_LAYOUT_SPLIT || !tb_overlap_is_misaligned (scene))
    return NULL;
  return g_strdup_printf (
      _ ("The overlap is misaligned: level %d needs both the overlap (%d) and the tile size "
         "(%d) to be multiples of %d. From there on, whole tiles differ from the uncut image."),
      level, scene->overlap, scene->tile_size, 1 << level);
}

char *
tb_seam_wording_dup_tileability (const TbTileability axes[2], int axis)
{
  const char *verdicts[2][2] = {
    { _ ("The image does not tile across"), _ ("The image tiles across") },
    { _ ("The image does not tile downwards"), _ ("The image tiles downwards") },
  };

  return g_strdup_printf (
      _ ("%s: the step at the join is %.1f, and those inside average %.1f and reach %.1f."),
      verdicts[axis][axes[axis].tiles], axes[axis].join_step, axes[axis].mean_step, axes[axis].largest_step);
}
