/* Files for an engine, one menu item for each kind of export that suits the scene, and the scene as a
 * command. */
#pragma once

#include "app/tb-window.h"

void tb_export_actions_install (TbWindow *window, GMenu *menu);
