/* A texture's mip levels: to scale, and then each at one size with its memory. All are parts of one picture.
 */
#include <glib/gi18n.h>

#include "lessons/tb-lesson-page-private.h"

/* No level is shown larger than this, so the first that fits stands in for those before it. */
#define MAX_SIDE 512

/* A level of fewer texels is enlarged on any screen. */
#define LARGEST_CRISP_SIDE 64

typedef struct
{
  const TbPyramid *pyramid;
  int picture;
  const int *size;
  TbScene scene;
} Levels;

static gint64
count_bytes (const Levels *levels, int n_levels)
{
  TbScene scene = levels->scene;

  scene.recipe.mip_count_all = FALSE;
  scene.recipe.mip_count = n_levels;
  return tb_texture_count_bytes (levels->size[0], levels->size[1], &scene);
}

static void
append_part (GString *html, const Levels *levels, int level)
{
  const TbPyramid *pyramid = levels->pyramid;
  const TbRectangle *box = &pyramid->levels[MAX (level, pyramid->first_level)];

  tb_article_append (html,
                     "<div class=\"part p%d%s\" "
                     "style=\"--w:%d;--h:%d;--x:%d;--y:%d;--width:%d;--height:%d;--across:%d\"></div>",
                     levels->picture, MAX (box->width, box->height) > LARGEST_CRISP_SIDE ? " smooth" : "",
                     pyramid->image->width, pyramid->image->height, box->x, box->y, box->width, box->height,
                     MAX (levels->size[0] >> level, 1));
}

static void
append_entry (GString *html, const Levels *levels, int level)
{
  g_autofree char *name = g_strdup_printf (_ ("Level %d"), level);
  g_autofree char *memory = g_format_size (count_bytes (levels, level + 1) - count_bytes (levels, level));

  g_string_append (html, "<li>");
  append_part (html, levels, level);
  tb_article_append (html, "<b>%s</b> <span>%d×%d</span> <span>%s</span></li>\n", name,
                     MAX (levels->size[0] >> level, 1), MAX (levels->size[1] >> level, 1), memory);
}

/* Of the whole chain, so that one picture serves every count of levels. */
static TbPyramid *
new_pyramid (TbArticle *article, const TbArticleState *state, GError **error)
{
  TbScene scene = state->document.scene;

  if (scene.recipe.mip_filter != TB_MIP_FILTER_FILE)
    tb_scene_set (&scene, "mip-count", "all", NULL);

  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (article->runtime, state->document.source->asset,
                                                          &scene, article->cancellable, error);
  return list ? tb_runtime_new_pyramid (list, TB_PYRAMID_UNCUT, MAX_SIDE, article->cancellable, error) : NULL;
}

gboolean
tb_article_append_pyramid (TbArticle *article, GString *html, const TbArticleState *state, GError **error)
{
  const TbLayout *layout = &state->list->layout;
  g_autoptr (TbPyramid) pyramid = new_pyramid (article, state, error);
  Levels levels = { pyramid, pyramid ? tb_article_add_picture (article, pyramid->image, error) : -1,
                    tb_scene_has_trait (layout->scene, TB_TRAIT_TILES) ? layout->image_size
                                                                       : layout->texture_size,
                    *tb_draw_list_get_scene (state->list, 0) };

  if (levels.picture < 0)
    return FALSE;

  int count =
      MIN (pyramid->n_levels, tb_texture_count_given_levels (levels.size[0], levels.size[1], &levels.scene));
  tb_article_append (html,
                     "<figure class=\"pyramid\"><div class=\"to-scale\" role=\"img\" aria-label=\"%s\" "
                     "style=\"--first:%d;--tall:%d\">",
                     _ ("The mip levels, to scale"), levels.size[0], levels.size[1]);
  for (int level = 0; level < count; level++)
    append_part (html, &levels, level);
  g_string_append (html, "</div>\n<ol class=\"levels\">\n");
  for (int level = 0; level < count; level++)
    append_entry (html, &levels, level);

  g_autofree char *memory = g_format_size (count_bytes (&levels, count));
  g_autofree char *total =
      g_strdup_printf (_ ("In all %s, which is %.2f times level 0."), memory,
                       (double) count_bytes (&levels, count) / (double) count_bytes (&levels, 1));
  tb_article_append (html, "</ol>\n<figcaption><b>%s</b></figcaption></figure>\n", total);
  return TRUE;
}
