/* What the Before and After view compares the document with. */
#include "app/session/tb-session-private.h"
#include "runtime/comparisons/tb-before-after.h"

static gboolean
is_still_faulty (TbSession *self)
{
  const TbDocument *document = tb_history_get (self->history);
  TbScene scene = self->faulty.scene;

  tb_before_after_share_camera (&scene, &document->scene);
  return self->faulty.source == document->source && tb_scene_equal (&scene, &document->scene);
}

void
tb_session_add_before (TbSession *self, TbRequest *request)
{
  const TbScene *present = &request->document.scene;
  gboolean is_cure = self->display.before == TB_BEFORE_CURE && is_still_faulty (self);
  TbDocument before = request->document;

  if (is_cure)
    before.scene = self->cure;
  else if (self->display.before == TB_BEFORE_HELD && self->held.source)
    before = self->held;
  else
    before = *tb_before_after_find_previous (self->history, self->display.shares_camera);

  memcpy (before.scene.size, present->size, sizeof present->size);
  if (self->display.shares_camera || is_cure)
    tb_before_after_share_camera (&before.scene, present);
  tb_request_set_before (request, &before, is_cure);
}
