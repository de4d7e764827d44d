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

  if (!tb_scene_has_trait (scene, TB_TRAIT_CELLS))
    return;

  tb_atlas_init (&atlas, scene, material);
  tb_json_set_grid (invocation->json, "grid", &atlas.grid, !tb_atlas_is_doubtful (scene, material));
}

void
tb_subject_describe (TbInvocation *invocation)
{
  const TbScene *scene = &invocation->document.scene;
  const TbAsset *asset = invocation->document.source->asset;
  const TbImage *image = invocation->document.source->image;
  g_autofree char *layout = tb_key_dup_value (tb_key_find ("layout", NULL), scene);
  g_autofree char *keys = tb_scene_dup_keys (scene, tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP)
                                                        ? "mag-filter min-filter cube-seamless blend"
                                                    : scene->sampler.wrap[0] == scene->sampler.wrap[1]
                                                        ? "mag-filter min-filter wrap blend zoom"
                                                        : "mag-filter min-filter wrap-s wrap-t blend zoom");
  const TbEngine *engine = invocation->document.engine.engine;
  TbLayout drawn;

  tb_layout_init (&drawn, scene, asset);
  g_autofree char *subject = tb_layout_dup_subject (&drawn);
  g_autoptr (GString) text = g_string_new (subject);

  /* A guess is at hand only where the layout was chosen by looking for a grid. */
  const TbGridGuess *guess = asset->materials[0]->guess;
  if (guess && guess->confidence >= TB_GRID_LIKELY && !tb_scene_has_trait (scene, TB_TRAIT_CELLS)
      && !tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
    g_string_append_printf (
        text, _ (" It may be a sheet, with cells of about %d×%d; bleeding between those was not looked for."),
        guess->grid.cell[0], guess->grid.cell[1]);
  if (tb_layout_count_materials (scene, asset) > 1)
    g_string_append_printf (text, _ (" That is the first of %d images, and all are drawn."),
                            asset->n_materials);
  if (image->is_premultiplied)
    g_string_append_printf (text, " %s", _ ("Its texels are taken as premultiplied."));
  g_string_append_c (text, '\n');
  if (engine)
    g_string_append_printf (text, _ ("Drawn as in %s %s, with %s."), engine->label, engine->version, keys);
  else
    g_string_append_printf (text, _ ("Drawn with %s."), keys);
  g_string_append_printf (invocation->text, "%s\n\n", text->str);

  json_object_set_string_member (invocation->json, "subject", g_strdelimit (text->str, "\n", ' '));
  json_object_set_string_member (invocation->json, "engine", engine ? engine->name : NULL);
  json_object_set_string_member (invocation->json, "layout", layout);
  json_object_set_string_member (invocation->json, "alpha",
                                 image->is_premultiplied ? "premultiplied" : "straight");
  tb_subject_add_grid (invocation, scene);
}
