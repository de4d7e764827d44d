/* The ways out of the window: saving the scene, and saving or copying a picture. Closing with unsaved changes
 * to a scene file asks first. */
#pragma once

#include "app/tb-window.h"

/* The two menus are kept filled with the names of the pictures. */
void tb_save_actions_install (TbWindow *window, GMenu *save_menu, GMenu *copy_menu);

/* Asks where, and saves a PNG. `what` goes into the name that it suggests. */
void tb_save_actions_save_image (TbWindow *window, TbImage *image, const char *what);

/* Calls the closure with the window, once a scene file's unsaved changes have been saved or given up. It is
 * never called if the person cancels. */
void tb_save_actions_confirm (TbWindow *window, GClosure *floating);

/* A file name for something made from the document: "map-reference.png" from "reference" and ".png". */
char *tb_save_actions_dup_name (const TbDocument *document, const char *what, const char *suffix);
