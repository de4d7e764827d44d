/* The slider of a key that is one number. Where a word such as "all" stands for no limit, it is the high end.
 */
#pragma once

#include <gtk/gtk.h>

#include "scene/tb-key.h"

GtkWidget *tb_key_slider_new (const TbKey *key);

/* `number` is what the key's word stands for, if it has that. */
void tb_key_slider_show (GtkRange *slider, const TbKey *key, const TbScene *scene, double number);

/* Gives the key the value at the slider's position. */
void tb_key_slider_read (GtkRange *slider, const TbKey *key, TbScene *scene);

/* The number one step above or below, within the key's range. */
double tb_key_slider_step (const TbKey *key, double number, int direction);
