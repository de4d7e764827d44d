/* A contact sheet of every value of one key, where a click picks one. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "app/widgets/tb-view.h"

#define TB_TYPE_CONTACT_SHEET_VIEW (tb_contact_sheet_view_get_type ())
G_DECLARE_FINAL_TYPE (TbContactSheetView, tb_contact_sheet_view, TB, CONTACT_SHEET_VIEW, TbView)

/* Lets the view save its picture. */
void tb_contact_sheet_view_install (TbContactSheetView *self, TbActionContext *context);
