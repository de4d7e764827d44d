/* The engine that a person works with, which outlasts any one document. */
#include "app/session/tb-session-private.h"
#include "scene/tb-key.h"

const TbEngineChoice *
tb_session_get_engine (TbSession *self)
{
  return &self->engine;
}

void
tb_session_set_engine (TbSession *self, const TbEngine *engine, gboolean is_pixel_art)
{
  TbDocument document = *tb_session_get_document (self);

  self->engine =
      (TbEngineChoice){ engine, engine && is_pixel_art, .given = TB_GIVEN_ENGINE | TB_GIVEN_PIXEL_ART };
  if (document.source && !self->lesson)
    {
      TbScene before = document.scene;

      tb_document_set_engine (&document, &self->engine, TRUE);

      /* What a preset sets is not the person's choice, so it does not go with them to the next image. */
      for (const TbKey *key = tb_keys; key->name; key++)
        if (!tb_key_equal (key, &before, &document.scene))
          tb_key_copy (key, &self->loader.imposed, &document.scene);
      tb_session_set_document (self, &document, NULL);
    }
  g_signal_emit_by_name (self, "engine-changed");
}
