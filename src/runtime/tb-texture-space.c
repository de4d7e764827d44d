#include "runtime/tb-texture-space.h"

#include <math.h>

#include "scene/tb-key.h"

/* What is added to the extent of the texture and the quad: a share of it, and a distance. */
#define MARGIN_SHARE 0.1
#define MARGIN 0.7
#define MAX_ASPECT 8.0

#define NEUTRAL_KEYS                                                                                         \
  "size=1x1 zoom=1 pan=0,0 rotate=0 tilt=0 fov=90 uv=0,0,1,1 corners=0,0,1,0,1,1,0,1 anisotropy=1 "          \
  "lod-bias=0 min-lod=-1000 max-lod=1000 tint-levels=false solid-levels=false"

TbSpan
tb_span_enclose (const TbQuad *quad)
{
  TbSpan bounds = { { 0, 0 }, { 1, 1 } };

  for (int i = 0; i < 4; i++)
    bounds = (TbSpan){ { MIN (bounds.low.x, quad->st[i].x), MIN (bounds.low.y, quad->st[i].y) },
                       { MAX (bounds.high.x, quad->st[i].x), MAX (bounds.high.y, quad->st[i].y) } };
  return bounds;
}

TbSpan
tb_span_fit (const TbQuad *quad, const TbLayout *layout, const int size[2])
{
  TbSpan bounds = tb_span_enclose (quad);
  double aspect = (double) tb_layout_get_texture_size (layout, 0) / tb_layout_get_texture_size (layout, 1);

  /* In steps of a half, so that a small move of a corner leaves the span alone. */
  bounds = (TbSpan){ { round (bounds.low.x * 2) / 2, round (bounds.low.y * 2) / 2 },
                     { round (bounds.high.x * 2) / 2, round (bounds.high.y * 2) / 2 } };
  aspect = CLAMP (aspect, 1 / MAX_ASPECT, MAX_ASPECT);

  TbPoint centre = { (bounds.low.x + bounds.high.x) / 2, (bounds.low.y + bounds.high.y) / 2 };
  TbPoint extent = { (bounds.high.x - bounds.low.x) * (1 + MARGIN_SHARE) + MARGIN,
                     (bounds.high.y - bounds.low.y) * (1 + MARGIN_SHARE) + MARGIN };
  double pixels_per_t = MIN (size[0] / (extent.x * aspect), size[1] / extent.y);
  TbPoint half = { size[0] / (2 * pixels_per_t * aspect), size[1] / (2 * pixels_per_t) };

  return (TbSpan){ { centre.x - half.x, centre.y - half.y }, { centre.x + half.x, centre.y + half.y } };
}

double
tb_span_choose_step (double least)
{
  double decade = pow (10, floor (log10 (least)));
  double middle = decade < 1 ? 2.5 : 2;

  return decade * (least <= decade ? 1 : least <= middle * decade ? middle : least <= 5 * decade ? 5 : 10);
}

TbSpaceRequest *
tb_space_request_new (const TbDocument *document, int material, int texture, TbSpan span, const int size[2])
{
  TbSpaceRequest *request = g_new (TbSpaceRequest, 1);
  TbScene *scene = &request->document.scene;
  TbLayout layout;

  *request = (TbSpaceRequest){
    .material = material, .texture = texture, .span = span, .size = { size[0], size[1] }
  };
  tb_document_assign (&request->document, document);
  tb_scene_set_all (scene, NEUTRAL_KEYS, NULL);
  tb_scene_drop_habits (scene);

  /* Texels should look like texels, but only a linear filter shows GL_CLAMP's half of the border. */
  TbScene own = tb_asset_get_scene (document->source->asset, material, scene);
  if (own.sampler.wrap[0] != TB_WRAP_CLAMP && own.sampler.wrap[1] != TB_WRAP_CLAMP)
    tb_scene_set (scene, "mag-filter", "nearest", NULL);

  /* The picture's own aliasing would say nothing about the frame's. */
  own.sampler.min_filter = TB_MIN_LINEAR_MIPMAP_LINEAR;
  tb_layout_init_material (&layout, &own, document->source->asset, material);
  if (tb_texture_check (tb_layout_get_texture_size (&layout, 0), tb_layout_get_texture_size (&layout, 1),
                        &own)
      == TB_COMPLETE)
    tb_scene_set (scene, "min-filter", "linear-mipmap-linear", NULL);
  return request;
}

void
tb_space_request_free (TbSpaceRequest *request)
{
  tb_document_clear (&request->document);
  g_free (request);
}

gboolean
tb_space_request_equal (const TbSpaceRequest *a, const TbSpaceRequest *b)
{
  return tb_document_equal (&a->document, &b->document) && a->material == b->material
         && a->texture == b->texture && a->span.low.x == b->span.low.x && a->span.low.y == b->span.low.y
         && a->span.high.x == b->span.high.x && a->span.high.y == b->span.high.y && a->size[0] == b->size[0]
         && a->size[1] == b->size[1];
}

TbImage *
tb_texture_space_draw (TbRuntime *runtime, const TbSpaceRequest *request, GCancellable *cancellable,
                       GError **error)
{
  const TbDocument *document = &request->document;
  g_autoptr (TbDrawList) list =
      tb_runtime_new_draw_list (runtime, document->source->asset, &document->scene, cancellable, error);

  if (!list)
    return NULL;

  int count = tb_texture_set_get_count (list->textures);
  g_autofree guint8 *wanted = g_new0 (guint8, count);
  double width = request->size[0];
  double height = request->size[1];
  TbSpan span = request->span;
  TbPatch patch = {
    .n_vertices = 4,
    .vertices = { { 0, height }, { width, height }, { width, 0 }, { 0, 0 } },
    .s = { (span.high.x - span.low.x) / width, 0, span.low.x },
    .t = { 0, (span.low.y - span.high.y) / height, span.high.y },
    .q = { 0, 0, 1 },
    .texture =
        CLAMP (tb_texture_set_get_first (list->textures, request->material) + request->texture, 0, count - 1),
    .material = request->material,
  };

  wanted[patch.texture] = TB_WANT_FROM (0);
  if (!tb_texture_set_build (list->textures, wanted, cancellable, error))
    return NULL;

  TbDrawList flat = *list;
  memcpy (flat.scene.size, request->size, sizeof request->size);
  flat.n_patches = 1;
  flat.patches = &patch;
  return tb_runtime_draw_reference (&flat, error);
}

static gpointer
run_job (TbRuntime *runtime, gpointer request, GCancellable *cancellable, GError **error)
{
  return tb_texture_space_draw (runtime, request, cancellable, error);
}

const TbJobType tb_texture_space_job = {
  .rank = TB_JOB_PICTURE,
  .run = run_job,
  .free_input = (GDestroyNotify) tb_space_request_free,
  .free_output = (GDestroyNotify) tb_image_unref,
};

int
tb_texture_space_get_outline (const TbPatch *patch, TbPoint outline[TB_MAX_VERTICES])
{
  for (int i = 0; i < patch->n_vertices; i++)
    {
      TbPoint vertex = patch->vertices[i];
      double q = tb_linear_at (patch->q, vertex);

      outline[i] = (TbPoint){ tb_linear_at (patch->s, vertex) / q, tb_linear_at (patch->t, vertex) / q };
    }
  return patch->n_vertices;
}

void
tb_texture_space_get_footprint (const TbTrace *trace, TbPoint corners[4])
{
  const TbPatch *patch = trace->patch;
  TbPoint centre = { trace->x + 0.5, trace->y + 0.5 };
  double q = tb_linear_at (patch->q, centre);
  TbPoint st = { tb_linear_at (patch->s, centre) / q, tb_linear_at (patch->t, centre) / q };

  /* The parallelogram of the derivatives, which stays finite where a pixel reaches over the horizon. */
  for (int i = 0; i < 4; i++)
    {
      double dx = i == 1 || i == 2 ? 0.5 : -0.5;
      double dy = i < 2 ? 0.5 : -0.5;
      double dq = patch->q.x * dx + patch->q.y * dy;

      corners[i] = (TbPoint){ st.x + (patch->s.x * dx + patch->s.y * dy - st.x * dq) / q,
                              st.y + (patch->t.x * dx + patch->t.y * dy - st.y * dq) / q };
    }
}

void
tb_texture_space_set_corners (TbScene *scene, const TbPoint corners[4])
{
  const TbKey *key = tb_key_find ("corners", NULL);

  for (int i = 0; i < 8; i++)
    {
      double number = round ((i % 2 ? corners[i / 2].y : corners[i / 2].x) * 1e6) / 1e6;

      /* Adding zero turns −0 into 0. */
      tb_key_set_number (key, scene, i, CLAMP (number, key->range[0], key->range[1]) + 0.0);
    }
}
