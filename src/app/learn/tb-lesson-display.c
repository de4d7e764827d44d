#include "app/learn/tb-lesson-display.h"

#include "runtime/comparisons/tb-before-after.h"
#include "runtime/tb-simulation.h"

static void
set_drifting (TbActionContext *context, gboolean is_drifting)
{
  g_action_group_change_action_state (G_ACTION_GROUP (context->window), "drift",
                                      g_variant_new_boolean (is_drifting));
}

/* Whether the step is about the camera, which Before must then not follow. */
static gboolean
moves_camera (const TbLessonStep *step)
{
  const TbScene *question = &step->question.document.scene;
  TbScene moved = *question;

  tb_before_after_share_camera (&moved, &tb_lesson_step_get_last_state (step)->document.scene);

  gboolean moves = !tb_scene_equal (&moved, question);
  for (int i = 0; i < step->n_controls; i++)
    moves |= step->controls[i]->group == TB_GROUP_VIEW && step->controls[i]->type != TB_KEY_COLOR;
  return moves;
}

void
tb_lesson_display_show (TbActionContext *context, TbContactSheetView *contact_sheet, const TbLessonStep *step,
                        const TbLessonState *state)
{
  static const struct
  {
    TbViewKind view;
    TbArrangement arrangement;
  } looks[] = {
    [TB_LESSON_VIEW_PICTURE] = { TB_VIEW_KIND_DRIVER, TB_ARRANGE_ONE },
    [TB_LESSON_VIEW_BEFORE_AFTER] = { TB_VIEW_KIND_BEFORE_AFTER, TB_ARRANGE_PAIR },
    [TB_LESSON_VIEW_SPACE] = { TB_VIEW_KIND_SPACE, TB_ARRANGE_ONE },
    [TB_LESSON_VIEW_CONTACT_SHEET] = { TB_VIEW_KIND_CONTACT_SHEET, TB_ARRANGE_ONE },
    [TB_LESSON_VIEW_CODE] = { TB_VIEW_KIND_CODE, TB_ARRANGE_ONE },
    [TB_LESSON_VIEW_DRIFT] = { TB_VIEW_KIND_DRIVER, TB_ARRANGE_ONE },
    [TB_LESSON_VIEW_DRIVER] = { TB_VIEW_KIND_DRIVER, TB_ARRANGE_SIDE_BY_SIDE },
    [TB_LESSON_VIEW_SEAMS] = { TB_VIEW_KIND_SEAMS, TB_ARRANGE_SIDE_BY_SIDE },
    [TB_LESSON_VIEW_LEVELS] = { TB_VIEW_KIND_LEVELS, TB_ARRANGE_SIDE_BY_SIDE },
    [TB_LESSON_VIEW_PYRAMID] = { TB_VIEW_KIND_PYRAMID, TB_ARRANGE_ONE },
  };
  TbDisplayOptions display = *tb_session_get_display_options (context->session);

  /* The text speaks of whole pictures in all their channels. */
  display.compare = (TbCompareOptions) TB_COMPARE_OPTIONS_DEFAULT;
  display.compare.simulation = state->gpu ? tb_simulation_find (state->gpu, NULL) : TB_SIMULATION_NONE;
  display.loupe = 0;
  display.fills = TRUE;
  display.outlines = step->outlines;
  display.shares_camera = !moves_camera (step);
  display.view = looks[state->view].view;
  display.arrangement = looks[state->view].arrangement;

  if (state->view == TB_LESSON_VIEW_CONTACT_SHEET)
    tb_contact_sheet_view_choose_key (contact_sheet, step->controls[0]);
  tb_contact_sheet_view_set_shows_controls (contact_sheet, FALSE);
  tb_session_set_display_options (context->session, &display);
  tb_session_set_before (context->session, &step->question.document);
  set_drifting (context, state->view == TB_LESSON_VIEW_DRIFT);
}

void
tb_lesson_display_end (TbActionContext *context, TbContactSheetView *contact_sheet)
{
  set_drifting (context, FALSE);
  tb_contact_sheet_view_set_shows_controls (contact_sheet, TRUE);
}
