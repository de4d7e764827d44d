/* A contact sheet of every value of one key, where a click picks one. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "app/widgets/tb-view.h"
#include "scene/tb-key.h"

#define TB_TYPE_CONTACT_SHEET_VIEW (tb_contact_sheet_view_get_type ())
G_DECLARE_FINAL_TYPE (TbContactSheetView, tb_contact_sheet_view, TB, CONTACT_SHEET_VIEW, TbView)

/* Lets the view save its picture. */
void tb_contact_sheet_view_install (TbContactSheetView *self, TbActionContext *context);

/* Varies this key, for as long as tb_contact_sheet_can_vary() allows it, so set the scene first. The view has
 * a session, and need not be on screen. */
void tb_contact_sheet_view_choose_key (TbContactSheetView *self, const TbKey *key);

/* Without its bar of controls, the view is the pictures alone. */
void tb_contact_sheet_view_set_shows_controls (TbContactSheetView *self, gboolean shows_controls);

/* What its pictures cover, in GTK's units; 0 while a sheet is on its way. */
double tb_contact_sheet_view_get_picture_area (TbContactSheetView *self);
