#include "runtime/tb-simulation.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "runtime/tb-judgement.h"
#include "sampler/tb-reference.h"

#define CONFORMANCE_FLOOR 1

#define PLAIN                                                                                                \
  "corners=auto pan=0,0 mag-filter=linear min-filter=linear-mipmap-linear anisotropy=1 "                     \
  "lod-bias=0 "
#define CLOSE_UP PLAIN "uv=0,0,1,1 zoom=37 tilt=0"
#define FLOOR PLAIN "uv=-20,-20,20,20 wrap=repeat zoom=0.4 tilt=65 rotate=35"

const TbSimulation tb_simulations[] = {
  { "none", N_ ("Your driver"), N_ ("The real OpenGL driver draws the picture.") },
  { "coarse-weights", N_ ("Coarse weights"),
    N_ ("Blends texels and mip levels in only 16 steps, the least that the conformance tests accept."),
    .precision = CONFORMANCE_FLOOR, .view = CLOSE_UP, .shortcuts = { .weight_bits = 4 } },
  { "rough-lod", N_ ("Rough footprint"),
    N_ ("Takes the larger step for the footprint’s length, so a turned picture is up to half a level "
        "sharper."),
    .view = FLOOR, .shortcuts = { .largest_step = TRUE } },
  { "block-lod", N_ ("One λ for four pixels"),
    N_ ("Measures the footprint once for each block of 2×2 pixels, which shows in perspective."),
    .view = FLOOR, .shortcuts = { .shares_lod = TRUE } },
  { "straight-log", N_ ("Rough logarithm"),
    N_ ("Draws log₂ as straight lines between powers of two, so λ is up to 0.04 too low."), .view = FLOOR,
    .shortcuts = { .straight_log = TRUE } },
  { "brilinear", N_ ("Brilinear filtering"),
    N_ ("Reads only one mip level wherever λ is near it. Real drivers have done so, but OpenGL forbids it."),
    .is_fault = TRUE, .view = FLOOR, .shortcuts = { .is_brilinear = TRUE } },
  { "half-texel", N_ ("Half a texel off"), N_ ("A planted fault: reads half a texel to the right and above."),
    .is_fault = TRUE, .view = CLOSE_UP, .shortcuts = { .shift = 0.5F } },
  { "clamp-as-edge", N_ ("GL_CLAMP without the border"),
    N_ ("A planted fault: draws GL_CLAMP as clamp to edge, so the border colour never shows."),
    .is_fault = TRUE, .view = PLAIN "uv=-1,-1,2,2 wrap=clamp zoom=fit tilt=0",
    .shortcuts = { .clamps_to_edge = TRUE } },
  { NULL },
};

int
tb_simulation_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (int i = 0; tb_simulations[i].name; i++)
    {
      if (g_ascii_strcasecmp (tb_simulations[i].name, name) == 0)
        return i;
      g_string_append_printf (names, "%s%s", i ? ", " : "", tb_simulations[i].name);
    }

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("There is no simulated GPU “%s”: the names are %s"), name,
               names->str);
  return -1;
}

TbImage *
tb_simulation_draw (int simulation, TbRuntime *runtime, TbDrawList *list, GCancellable *cancellable,
                    GError **error)
{
  if (simulation == TB_SIMULATION_NONE)
    return tb_runtime_draw_gpu (runtime, list, cancellable, error);

  TbImage *frame = tb_image_try_new (list->scene.size[0], list->scene.size[1], error);
  if (frame)
    tb_reference_imitate (tb_kernel_get (0), list, &tb_simulations[simulation].shortcuts, frame);
  return frame;
}

const TbPrecision *
tb_simulation_get_precision (int simulation, int precision)
{
  return &tb_precisions[precision ? precision : tb_simulations[simulation].precision];
}

char *
tb_simulation_dup_summary (int simulation, const TbVerdicts *verdicts)
{
  g_autofree char *verdict = tb_judgement_dup_summary (verdicts, FALSE);

  if (verdicts->precision == tb_precisions)
    /* Translators: a name such as “Coarse weights”, and a sentence that gives the verdict. */
    return g_strdup_printf (_ ("This GPU is simulated (%s). %s"), _ (tb_simulations[simulation].label),
                            verdict);
  return g_strdup_printf (_ ("This GPU is simulated (%s), and held to the precision “%s”. %s"),
                          _ (tb_simulations[simulation].label), _ (verdicts->precision->label), verdict);
}
