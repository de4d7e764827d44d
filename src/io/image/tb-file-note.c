#include "io/image/tb-file-note.h"

#include "scene/tb-scene.h"

char *
tb_file_note_dup_text (const TbFileNote *note)
{
  GString *text = g_string_new (NULL);
  const TbGrid *grid = &note->grid;

  if (note->alpha != TB_CLAIM_NONE)
    g_string_append (text, note->alpha == TB_CLAIM_STRAIGHT ? "alpha=spread" : "alpha=premultiply");
  if (grid->cell[0] > 0)
    g_string_append_printf (text, "%scell=%dx%d margin=%d spacing=%d", text->len ? " " : "", grid->cell[0],
                            grid->cell[1], grid->margin, grid->spacing);
  return g_string_free (text, text->len == 0);
}

TbFileNote
tb_file_note_parse (const char *text, gsize size)
{
  static const TbAlphaClaim claims[] = { [TB_ALPHA_KEEP] = TB_CLAIM_NONE,
                                         [TB_ALPHA_SPREAD] = TB_CLAIM_STRAIGHT,
                                         [TB_ALPHA_PREMULTIPLY] = TB_CLAIM_PREMULTIPLIED };
  g_autofree char *keys = g_strndup (text, size);
  TbScene scene;

  tb_scene_init (&scene);
  if (keys)
    tb_scene_set_all (&scene, keys, NULL);

  TbFileNote note = { claims[scene.recipe.alpha] };
  if (!scene.cell_auto)
    note.grid = (TbGrid){ { scene.cell[0], scene.cell[1] }, scene.margin, scene.spacing };
  return note;
}
