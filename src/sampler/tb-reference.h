/* The CPU reference: draws a list by the formulas of OpenGL 4.6, on all processors and with no OpenGL.
 * It is within one code of exact arithmetic on the same levels. Any thread. */
#pragma once

#include "layout/tb-draw-list.h"
#include "sampler/tb-shortcuts.h"

/* The sampler, compiled for one instruction set. All of them give the same bits. */
typedef struct TbKernel TbKernel;

/* The kernels that this processor can run, fastest first. NULL past the last. */
const TbKernel *tb_kernel_get (int index);
const char *tb_kernel_get_name (const TbKernel *kernel);

/* Fills `frame`, which has the scene's size. */
void tb_reference_draw (const TbKernel *kernel, const TbDrawList *list, TbImage *frame);

/* The same, as a GPU with these shortcuts would. With NULL, it is the reference. */
void tb_reference_imitate (const TbKernel *kernel, const TbDrawList *list, const TbShortcuts *shortcuts,
                           TbImage *frame);

/* A new frame, drawn by the fastest kernel. */
TbImage *tb_reference_new_frame (const TbDrawList *list, GError **error);

/* λ at each pixel, row by row from the top; NaN where nothing is drawn. Free it with g_free(). */
float *tb_reference_dup_lambdas (const TbKernel *kernel, const TbDrawList *list, GError **error);
