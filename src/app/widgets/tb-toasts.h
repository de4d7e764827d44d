/* The messages at the foot of the window, one at a time. */
#pragma once

#include <adwaita.h>

#include "app/session/tb-session.h"

/* Wrapped, and as plain text, for it may quote a file's name. `offer` may be NULL. */
void tb_toasts_show_message (AdwToastOverlay *overlay, const char *text, const TbOffer *offer);

void tb_toasts_dismiss_message (AdwToastOverlay *overlay);

/* Takes the toast, and shows it in place of the last message. */
void tb_toasts_add (AdwToastOverlay *overlay, AdwToast *toast);
