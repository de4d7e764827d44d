#include "app/widgets/tb-offer-row.h"

#include "app/session/tb-session.h"

struct _TbOfferRow
{
  GtkBox parent;

  GtkLabel *sentence;
  GtkWidget *button;
};

G_DEFINE_FINAL_TYPE (TbOfferRow, tb_offer_row, GTK_TYPE_BOX)

void
tb_offer_button_set (GtkWidget *button, const char *label, const char *settings)
{
  gtk_widget_set_visible (button, settings != NULL);
  if (!settings)
    return;

  gtk_button_set_label (GTK_BUTTON (button), label);
  gtk_widget_set_tooltip_text (button, settings);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", settings);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.apply");
}

void
tb_offer_row_set (TbOfferRow *self, const char *sentence, const char *label, const char *settings)
{
  gtk_widget_set_visible (GTK_WIDGET (self), sentence != NULL);
  gtk_label_set_text (self->sentence, sentence);
  tb_offer_button_set (self->button, label, settings);
}

static void
tb_offer_row_class_init (TbOfferRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-offer-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TbOfferRow, sentence);
  gtk_widget_class_bind_template_child (widget_class, TbOfferRow, button);
}

static void
tb_offer_row_init (TbOfferRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
