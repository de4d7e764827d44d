/* An offscreen OpenGL context of our own, by way of EGL. GTK's contexts are core or ES, where GL_CLAMP is an
 * invalid enum; this one is a compatibility profile wherever the driver has one.
 * It belongs to the thread that made it. */
#pragma once

#include <glib.h>

/* Whichever device the system prefers. */
#define TB_DEVICE_DEFAULT (-1)

typedef struct TbContext TbContext;

/* `device` is an index into EGL's list. The new context is current. */
TbContext *tb_context_new (int device, GError **error);
void tb_context_free (TbContext *context);

gboolean tb_context_make_current (TbContext *context, GError **error);

int tb_context_count_devices (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbContext, tb_context_free)
