/* The base of the widgets that show a session. A subclass overrides what it wants to hear of; each is called
 * once on attaching too. A view that is not on screen hears nothing, and catches up when it is shown. */
#pragma once

#include "app/session/tb-session.h"

#define TB_TYPE_VIEW (tb_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (TbView, tb_view, TB, VIEW, GtkWidget)

struct _TbViewClass
{
  GtkWidgetClass parent_class;

  void (*attached) (TbView *self);
  void (*document_changed) (TbView *self);
  void (*display_changed) (TbView *self);
  void (*result_changed) (TbView *self);
  void (*pixel_changed) (TbView *self);
  void (*query_changed) (TbView *self);
};

/* Attaches every view at or below `widget` that has no session yet. */
void tb_view_attach_all (GtkWidget *widget, TbSession *session);

TbSession *tb_view_get_session (gpointer view);

/* Shorthands for the session's. */
const TbScene *tb_view_get_scene (gpointer view);
const TbDisplayOptions *tb_view_get_display_options (gpointer view);
TbResult *tb_view_get_result (gpointer view);

/* TRUE while the view is being told of a change, when its controls' own signals are only an echo. */
gboolean tb_view_is_updating (gpointer view);
