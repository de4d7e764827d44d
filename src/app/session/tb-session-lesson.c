/* While a lesson runs, the person's own document waits aside with its undo steps and display options. */
#include "app/session/tb-session-private.h"

TbLesson *
tb_session_get_lesson (TbSession *self)
{
  return self->lesson;
}

static void
set_own_aside (TbSession *self)
{
  self->own.history = self->history;
  self->history = tb_history_new (tb_history_get (self->own.history));
  tb_document_assign (&self->own.saved, &self->saved);
  self->own.against = g_steal_pointer (&self->against);
}

static void
bring_own_back (TbSession *self)
{
  tb_history_free (self->history);
  self->history = g_steal_pointer (&self->own.history);
  tb_document_assign (&self->saved, &self->own.saved);
  tb_document_clear (&self->own.saved);
  g_clear_pointer (&self->against, tb_source_unref);
  self->against = g_steal_pointer (&self->own.against);
}

static void
bring_display_back (TbSession *self)
{
  tb_document_assign (&self->held, &self->own.held);
  tb_document_clear (&self->own.held);
  self->display.before = self->own.display.before;
  self->display.shares_camera = self->own.display.shares_camera;
  self->display.fills = self->own.display.fills;
  self->display.view = self->own.display.view;
  self->display.compare = self->own.display.compare;
  self->display.arrangement = self->own.display.arrangement;
  self->display.outlines = self->own.display.outlines;
  self->display.loupe = self->own.display.loupe;
  self->pinned.is_set = FALSE;

  tb_session_announce_document (self);
  g_signal_emit_by_name (self, "display-changed");
  g_signal_emit_by_name (self, "pixel-changed");
}

void
tb_session_set_lesson (TbSession *self, TbLesson *lesson)
{
  g_autoptr (TbLesson) before = self->lesson;

  self->lesson = lesson ? tb_lesson_ref (lesson) : NULL;
  if (lesson && !before)
    {
      self->own.display = self->display;
      tb_document_assign (&self->own.held, &self->held);
      if (tb_session_get_document (self)->source)
        set_own_aside (self);
    }
  else if (!lesson && before)
    {
      /* In a window that began with the lesson, its last scene stays. */
      if (self->own.history)
        bring_own_back (self);
      bring_display_back (self);
    }
  g_signal_emit_by_name (self, "lesson-changed");
}

const TbDocument *
tb_session_get_own_document (TbSession *self)
{
  return tb_history_get (self->own.history ? self->own.history : self->history);
}

void
tb_session_restart (TbSession *self, const TbDocument *document)
{
  g_return_if_fail (self->lesson != NULL);

  tb_history_free (self->history);
  self->history = tb_history_new (document);
  tb_session_announce_document (self);
}
