#include "cli/tb-subject.h"

#include <glib/gi18n.h>

#include "scene/tb-key.h"

void
tb_json_set_grid (JsonObject *json, const char *name, const TbGrid *grid, gboolean is_confident)
{
  g_autofree char *cell = g_strdup_printf ("%dx%d", grid->cell[0], grid->cell[1]);

  if (grid->cell[0] == 0)
    {
      json_object_set_null_member (json, name);
      return;
    }

  JsonObject *object = json_object_new ();
  json_object_set_string_member (object, "cell", cell);
  json_object_set_int_member (object, "margin", grid->margin);
  json_object_set_int_member (object, "spacing", grid->spacing);
  json_object_set_boolean_member (object, "confident", is_confident);
  json_object_set_object_member (json, name, object);
}

void
tb_subject_add_grid (TbInvocation *invocation, const TbScene *scene)
{
  const TbMaterial *material = invocation->document.source->material;
  TbAtlas atlas;

  if (scene->layout != TB_LAYOUT_ATLAS)
    return;

  tb_atlas_init (&atlas, scene, material);
  tb_json_set_grid (invocation->json, "grid", &atlas.grid, !tb_atlas_is_doubtful (scene, material));
}

static void
append_cells (GString *text, const TbScene *scene, const TbMaterial *material)
{
  TbAtlas atlas;
  const TbGrid *grid = &atlas.grid;

  tb_atlas_init (&atlas, scene, material);
  if (grid->cell[0] == 0)
    g_string_append_printf (
        text, ngettext ("Taken as an atlas of %d frame.", "Taken as an atlas of %d frames.", atlas.n_cells),
        atlas.n_cells);
  else
    g_string_append_printf (text,
                            tb_atlas_is_doubtful (scene, material)
                                ? _ ("No clear grid was found. Cells of %d×%d, margin %d, spacing %d are a "
                                     "guess; give the real size with --cell.")
                                : _ ("Taken as a sheet with cells of %d×%d, margin %d, spacing %d."),
                            grid->cell[0], grid->cell[1], grid->margin, grid->spacing);
}

static void
append_layout (GString *text, const TbScene *scene, const TbMaterial *material)
{
  switch (scene->layout)
    {
    case TB_LAYOUT_QUAD:
      g_string_append (text, _ ("Taken as one picture; for a tile sheet give --cell, and for a repeating "
                                "pattern --layout=grid."));
      break;
    case TB_LAYOUT_GRID:
      g_string_append_printf (text, _ ("Taken as a pattern, repeated on %d×%d quads."), scene->grid[0],
                              scene->grid[1]);
      break;
    case TB_LAYOUT_SPLIT:
      g_string_append_printf (text, _ ("Taken as a picture cut into tiles of %d, with an overlap of %d."),
                              scene->tile_size, scene->overlap);
      break;
    case TB_LAYOUT_ATLAS:
      append_cells (text, scene, material);
      break;
    case TB_LAYOUT_CUBE:
      g_string_append (text, _ ("Taken as a sky box."));
      break;
    }
}

void
tb_subject_describe (TbInvocation *invocation)
{
  const TbScene *scene = &invocation->document.scene;
  const TbImage *image = invocation->document.source->image;
  g_autofree char *layout = tb_key_dup_value (tb_key_find ("layout", NULL), scene);
  g_autofree char *keys =
      tb_scene_dup_keys (scene, scene->layout == TB_LAYOUT_CUBE ? "mag-filter min-filter cube-seamless blend"
                                : scene->sampler.wrap[0] == scene->sampler.wrap[1]
                                    ? "mag-filter min-filter wrap blend zoom"
                                    : "mag-filter min-filter wrap-s wrap-t blend zoom");
  g_autoptr (GString) text = g_string_new (NULL);

  append_layout (text, scene, invocation->document.source->material);
  if (image->is_premultiplied)
    g_string_append_printf (text, " %s", _ ("Its texels are taken as premultiplied."));
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Drawn with %s."), keys);
  g_string_append_printf (invocation->text, "%s\n\n", text->str);

  json_object_set_string_member (invocation->json, "subject", g_strdelimit (text->str, "\n", ' '));
  json_object_set_string_member (invocation->json, "layout", layout);
  json_object_set_string_member (invocation->json, "alpha",
                                 image->is_premultiplied ? "premultiplied" : "straight");
  tb_subject_add_grid (invocation, scene);
}
