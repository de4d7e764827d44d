/* Texture space: one texture laid out flat on the (s, t) plane, and where a frame's quad and pixels fall on
 * it. Points here are (s, t) before wrapping. */
#pragma once

#include "io/tb-document.h"
#include "runtime/tb-worker.h"
#include "sampler/tb-trace.h"

typedef struct
{
  TbPoint low, high; /* at the lower left and the upper right */
} TbSpan;

/* A span for a picture of `size` pixels that holds the quad, the texture and some of what lies beyond it.
 * Texels come out square, unless the texture is a thin strip. */
TbSpan tb_span_fit (const TbQuad *quad, const TbLayout *layout, const int size[2]);

/* The least that holds the texture and the quad. */
TbSpan tb_span_enclose (const TbQuad *quad);

/* A round distance between an axis's labels, of at least `least`. Both 0 and 1 get one where there is room.
 */
double tb_span_choose_step (double least);

typedef struct
{
  TbDocument document;
  int material;
  int texture; /* among those of the material */
  TbSpan span;
  int size[2];
} TbSpaceRequest;

/* It leaves out of the scene what decides only how a frame sees the texture, such as the camera. */
TbSpaceRequest *tb_space_request_new (const TbDocument *document, int material, int texture, TbSpan span,
                                      const int size[2]);
void tb_space_request_free (TbSpaceRequest *request);
gboolean tb_space_request_equal (const TbSpaceRequest *a, const TbSpaceRequest *b);

/* Draws the wrapped texture with the reference. Runs on the runtime's thread. */
TbImage *tb_texture_space_draw (TbRuntime *runtime, const TbSpaceRequest *request, GCancellable *cancellable,
                                GError **error);

/* From a TbSpaceRequest to a TbImage. */
extern const TbJobType tb_texture_space_job;

/* The part of a patch that is in the frame. Returns the number of vertices. */
int tb_texture_space_get_outline (const TbPatch *patch, TbPoint outline[TB_MAX_VERTICES]);

/* The corners of a traced pixel, which must lie on a patch. */
void tb_texture_space_get_footprint (const TbTrace *trace, TbPoint corners[4]);

/* Gives a quad layout these four corners, rounded so that they read well. */
void tb_texture_space_set_corners (TbScene *scene, const TbPoint corners[4]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbSpaceRequest, tb_space_request_free)
