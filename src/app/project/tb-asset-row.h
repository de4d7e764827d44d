/* The rows of the list of assets: each has its mark, its name and its worst fault. The chosen one also has a
 * button for each further finding and each risk. */
#pragma once

#include "app/session/tb-session.h"
#include "project/tb-check.h"

/* For a model of TbCheckItem. */
GtkListItemFactory *tb_asset_row_new_factory (TbSession *session);

/* Opens the asset at its worst fault, or as it is if it has none; or says why it cannot be read. */
void tb_asset_row_open (TbSession *session, const TbCheck *check);
