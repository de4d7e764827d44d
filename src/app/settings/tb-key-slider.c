#include "app/settings/tb-key-slider.h"

#include <math.h>

static double
to_slider (const TbKey *key, double number)
{
  return key->flags & TB_KEY_LOGARITHMIC ? log2 (MAX (number, 1e-9)) : number;
}

/* Sliders move in round steps; an entry takes anything between. */
static double
get_step (const TbKey *key)
{
  double span = key->usual[1] - key->usual[0];

  if (key->flags & TB_KEY_LOGARITHMIC)
    return key->type == TB_KEY_INT ? 1 : 0.125;
  return key->type == TB_KEY_INT || span > 30 ? 1 : span > 2 ? 0.05 : 0.01;
}

static double
from_slider (const TbKey *key, double position)
{
  double number = round (position / get_step (key)) * get_step (key);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  /* A slider at its end leaves a wide-open limit, such as max-lod's 1000, wide open. */
  double initial = g_ascii_strtod (key->initial, NULL);
  if ((initial > key->usual[1] && number >= key->usual[1])
      || (initial < key->usual[0] && number <= key->usual[0] && !key->word.name))
    return initial;

  if (key->flags & TB_KEY_LOGARITHMIC)
    number = exp2 (number);
  return g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.5g", number), NULL);
}

/* The wheel scrolls the sidebar, and must not change whichever slider passes under it. */
static void
ignore_scrolling (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

GtkWidget *
tb_key_slider_new (const TbKey *key)
{
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, to_slider (key, key->usual[0]),
                                                to_slider (key, key->usual[1]), get_step (key));

  gtk_range_set_round_digits (GTK_RANGE (slider), -1);
  gtk_scale_set_has_origin (GTK_SCALE (slider), key->usual[0] >= 0);
  gtk_widget_set_hexpand (slider, TRUE);
  ignore_scrolling (slider);
  return slider;
}

static gboolean
ends_in_word (const TbKey *key)
{
  return key->word.name && key->type == TB_KEY_INT;
}

static double
get_high_end (GtkRange *slider)
{
  return gtk_adjustment_get_upper (gtk_range_get_adjustment (slider));
}

void
tb_key_slider_show (GtkRange *slider, const TbKey *key, const TbScene *scene, double number)
{
  gtk_range_set_value (slider, ends_in_word (key) && tb_key_is_word (key, scene) ? get_high_end (slider)
                                                                                 : to_slider (key, number));
}

void
tb_key_slider_read (GtkRange *slider, const TbKey *key, TbScene *scene)
{
  double number = from_slider (key, gtk_range_get_value (slider));

  if (ends_in_word (key) && to_slider (key, number) >= get_high_end (slider))
    tb_key_parse (key, scene, key->word.name, NULL);
  else
    tb_key_set_number (key, scene, 0, number);
}

double
tb_key_slider_step (const TbKey *key, double number, int direction)
{
  double next = key->type == TB_KEY_INT ? number + direction
                : key->flags & TB_KEY_LOGARITHMIC
                    ? from_slider (key, to_slider (key, number) + direction * get_step (key))
                    : number + direction * get_step (key);

  return CLAMP (round (next * 1e6) / 1e6, key->range[0], key->range[1]);
}
