/* The actions that change the scene's camera and layout, and how results are shown. */
#pragma once

#include "app/session/tb-session.h"

void tb_view_actions_install (GActionMap *window, TbSession *session, GMenu *simulations);
