/* Which of an asset's materials the views of a single texture show. */
#include "app/session/tb-session-private.h"

int
tb_session_count_materials (TbSession *self)
{
  const TbDocument *document = tb_session_get_document (self);

  return document->source ? tb_layout_count_materials (&document->scene, document->source->asset) : 0;
}

int
tb_session_get_material (TbSession *self)
{
  return self->material < tb_session_count_materials (self) ? self->material : 0;
}

void
tb_session_set_material (TbSession *self, int material)
{
  if (tb_session_find_pinned_material (self, material) != material)
    tb_session_set_pinned (self, (TbPixel){ 0 }, FALSE);
  self->material = material;
  g_signal_emit_by_name (self, "display-changed");
}

TbScene
tb_session_get_material_scene (TbSession *self)
{
  const TbDocument *document = tb_session_get_document (self);

  return document->source
             ? tb_asset_get_scene (document->source->asset, tb_session_get_material (self), &document->scene)
             : document->scene;
}

const char *
tb_session_get_material_name (TbSession *self, int material)
{
  return tb_session_count_materials (self) > 1
             ? tb_session_get_document (self)->source->asset->materials[material]->name
             : NULL;
}
