/* The ways out of the window: saving the scene, and saving or copying a picture. Closing, or opening
 * something else, asks first if a scene file has unsaved changes. */
#pragma once

#include "app/actions/tb-action-context.h"

/* The two menus are kept filled with the names of the pictures. */
void tb_save_actions_install (TbActionContext *context, GMenu *save_menu, GMenu *copy_menu);

/* Asks where, and saves a PNG. `what` goes into the name that it suggests. */
void tb_save_actions_save_image (TbActionContext *context, TbImage *image, const char *what);

/* A file name for something made from the document: "map-reference.png" from "reference" and ".png". */
char *tb_save_actions_dup_name (const TbDocument *document, const char *what, const char *suffix);
