/* A project as it is being checked, on threads of its own. Main thread only. */
#pragma once

#include "project/tb-check.h"

/* One item of the model. */
#define TB_TYPE_CHECK_ITEM (tb_check_item_get_type ())
G_DECLARE_FINAL_TYPE (TbCheckItem, tb_check_item, TB, CHECK_ITEM, GObject)

TbCheck *tb_check_item_get_check (TbCheckItem *item);

typedef struct TbProjectCheck TbProjectCheck;

/* Fills `store` with a TbCheckItem as each asset is done, the worst first. `changed` hears of each batch, and
 * of the end. */
TbProjectCheck *tb_project_check_start (const char *const *paths, const TbArguments *flags, GListStore *store,
                                        GFunc changed, gpointer data);

/* Stops it. Nothing more is heard. */
void tb_project_check_free (TbProjectCheck *run);

gboolean tb_project_check_is_running (const TbProjectCheck *run);

/* 0 until the assets have been listed. */
int tb_project_check_count_assets (const TbProjectCheck *run);

/* Once it has ended, either the first or the other two are set. */
const GError *tb_project_check_get_error (const TbProjectCheck *run);
TbProject *tb_project_check_get_project (const TbProjectCheck *run);
GPtrArray *tb_project_check_get_checks (const TbProjectCheck *run);
