/* The assets of a folder, the worst first, as they are checked. It is hidden until the session opens a
 * project. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "app/widgets/tb-view.h"

#define TB_TYPE_ASSET_LIST (tb_asset_list_get_type ())
G_DECLARE_FINAL_TYPE (TbAssetList, tb_asset_list, TB, ASSET_LIST, TbView)

/* Lets it write a fixed copy. */
void tb_asset_list_install (TbAssetList *self, TbActionContext *context);

gboolean tb_asset_list_is_checking (TbAssetList *self);
