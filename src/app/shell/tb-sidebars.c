#include "app/shell/tb-sidebars.h"

/* In a narrower window, two sidebars would leave the pictures no room. */
#define WIDTH_FOR_BOTH 1200

static gboolean *
get_wish (TbSidebars *sidebars)
{
  return &sidebars->wants_controls[sidebars->width < TB_NARROW_WIDTH];
}

static void
set_state (TbSidebars *sidebars, const char *name, gboolean state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (sidebars->context->window), name)),
      g_variant_new_boolean (state));
}

static void
update (TbSidebars *sidebars)
{
  gboolean shows_details = gtk_widget_get_visible (sidebars->details);
  gboolean shows_controls = *get_wish (sidebars) && !tb_session_get_lesson (sidebars->context->session)
                            && (sidebars->width >= WIDTH_FOR_BOTH || !shows_details);

  gtk_widget_set_visible (sidebars->controls, shows_controls);
  set_state (sidebars, "show-controls", shows_controls);
  set_state (sidebars, "show-details", shows_details);
}

static void
show_details (TbSidebars *sidebars, gboolean is_shown)
{
  if (is_shown == gtk_widget_get_visible (sidebars->details))
    return;

  gtk_widget_set_visible (sidebars->details, is_shown);
  update (sidebars);
  if (!is_shown)
    tb_session_set_pinned (sidebars->context->session, (TbPixel){ 0 }, FALSE);
}

gboolean
tb_sidebars_close_details (TbSidebars *sidebars)
{
  gboolean was_open = gtk_widget_get_visible (sidebars->details);

  show_details (sidebars, FALSE);
  return was_open;
}

void
tb_sidebars_set_width (TbSidebars *sidebars, int width)
{
  sidebars->width = width;
  update (sidebars);
}

static void
on_show_controls (GSimpleAction *action, GVariant *state, gpointer data)
{
  TbSidebars *sidebars = data;

  if (tb_session_get_lesson (sidebars->context->session))
    return;

  *get_wish (sidebars) = g_variant_get_boolean (state);
  if (*get_wish (sidebars) && sidebars->width < WIDTH_FOR_BOTH)
    show_details (sidebars, FALSE);
  update (sidebars);
}

static void
on_show_details (GSimpleAction *action, GVariant *state, gpointer sidebars)
{
  show_details (sidebars, g_variant_get_boolean (state));
}

static void
on_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  TbSidebars *sidebars = data;

  gtk_stack_set_visible_child_name (sidebars->pages, g_variant_get_string (name, NULL));
  show_details (sidebars, TRUE);
}

/* The details of seams are about the comparison that shows them. */
static void
on_page_changed (TbSidebars *sidebars)
{
  if (g_strcmp0 (gtk_stack_get_visible_child_name (sidebars->pages), "seams") == 0
      && gtk_widget_get_mapped (GTK_WIDGET (sidebars->context->window)))
    g_action_group_change_action_state (G_ACTION_GROUP (sidebars->context->window), "view",
                                        g_variant_new_string ("seams"));
}

/* A lesson explains a pinned pixel in its own panel. */
static void
on_pinned (TbSidebars *sidebars)
{
  TbSession *session = sidebars->context->session;

  if (gtk_widget_get_visible (sidebars->details) || tb_session_get_lesson (session))
    return;

  gtk_stack_set_visible_child_name (
      sidebars->pages,
      tb_session_get_display_options (session)->view == TB_VIEW_KIND_SEAMS ? "seams" : "pixel");
  show_details (sidebars, TRUE);
}

void
tb_sidebars_install (TbSidebars *sidebars)
{
  static const GActionEntry entries[] = {
    { "show-controls", NULL, NULL, "true", on_show_controls },
    { "show-details", NULL, NULL, "false", on_show_details },
    { "page", on_page, "s" },
  };

  sidebars->width = WIDTH_FOR_BOTH;
  sidebars->wants_controls[0] = TRUE;
  g_action_map_add_action_entries (G_ACTION_MAP (sidebars->context->window), entries, G_N_ELEMENTS (entries),
                                   sidebars);
  g_signal_connect_swapped (sidebars->pages, "notify::visible-child", G_CALLBACK (on_page_changed), sidebars);
  tb_action_context_watch (sidebars->context, "pinned", G_CALLBACK (on_pinned), sidebars);
  tb_action_context_watch (sidebars->context, "lesson-changed", G_CALLBACK (update), sidebars);
}
