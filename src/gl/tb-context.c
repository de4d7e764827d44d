#include "gl/tb-context.h"

#include <epoxy/egl.h>
#include <glib/gi18n.h>

#include "base/tb-error.h"

#define MAX_DEVICES 32

struct TbContext
{
  /* Never terminated: EGL hands every caller the same display, and does not count them. */
  EGLDisplay display;
  EGLContext context;
};

/* Calling a function of a missing library or extension makes libepoxy abort. */
static gboolean
has_client_extension (const char *name)
{
  return epoxy_has_egl () && epoxy_has_egl_extension (EGL_NO_DISPLAY, name);
}

static int
list_devices (EGLDeviceEXT devices[MAX_DEVICES])
{
  EGLint count = 0;

  if (has_client_extension ("EGL_EXT_platform_device"))
    eglQueryDevicesEXT (MAX_DEVICES, devices, &count);
  return count;
}

int
tb_context_count_devices (void)
{
  EGLDeviceEXT devices[MAX_DEVICES];

  return list_devices (devices);
}

static TbContext *
open_platform (EGLenum platform, gpointer native)
{
  /* Only a context that asks is told of a GPU's reset, and not every driver lets it ask. */
  static const EGLint kinds[][2] = {
    { EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY },
    { EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_NONE },
    { EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY },
    { EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE },
  };
  static const EGLint wishes[] = { EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                   EGL_NONE };
  EGLDisplay display = eglGetPlatformDisplayEXT (platform, native, NULL);
  EGLConfig config = NULL;
  EGLint n_configs = 0;

  if (display == EGL_NO_DISPLAY || !eglInitialize (display, NULL, NULL) || !eglBindAPI (EGL_OPENGL_API)
      || !eglChooseConfig (display, wishes, &config, 1, &n_configs) || n_configs == 0)
    return NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        kinds[i][0],
        kinds[i][1],
        EGL_LOSE_CONTEXT_ON_RESET,
        EGL_NONE,
      };
      EGLContext handle = eglCreateContext (display, config, EGL_NO_CONTEXT, attributes);

      if (handle != EGL_NO_CONTEXT)
        {
          g_autoptr (TbContext) context = g_new (TbContext, 1);

          *context = (TbContext){ display, handle };
          if (tb_context_make_current (context, NULL))
            return g_steal_pointer (&context);
        }
    }
  return NULL;
}

TbContext *
tb_context_new (int device, GError **error)
{
  TbContext *context = NULL;

  /* This platform picks a device as the desktop would, and heeds DRI_PRIME and LIBGL_ALWAYS_SOFTWARE. */
  if (device == TB_DEVICE_DEFAULT && has_client_extension ("EGL_MESA_platform_surfaceless"))
    context = open_platform (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
  if (context)
    return context;

  EGLDeviceEXT devices[MAX_DEVICES];
  int n_devices = list_devices (devices);

  for (int i = 0; !context && i < n_devices; i++)
    if (device == TB_DEVICE_DEFAULT || device == i)
      context = open_platform (EGL_PLATFORM_DEVICE_EXT, devices[i]);

  if (context)
    return context;

  if (n_devices == 0)
    g_set_error_literal (error, TB_ERROR, TB_ERROR_DRIVER,
                         _ ("OpenGL is not available: EGL finds no driver"));
  else if (device >= n_devices)
    g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("There is no device %d; they are numbered 0 to %d"),
                 device, n_devices - 1);
  else
    g_set_error_literal (error, TB_ERROR, TB_ERROR_DRIVER,
                         _ ("OpenGL is not available: the driver offers no OpenGL 3.3 context"));
  return NULL;
}

gboolean
tb_context_make_current (TbContext *context, GError **error)
{
  if (eglGetCurrentContext () == context->context
      || eglMakeCurrent (context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_DRIVER, _ ("The OpenGL context was lost (EGL error %#x)"),
               (guint) eglGetError ());
  return FALSE;
}

void
tb_context_free (TbContext *context)
{
  if (eglGetCurrentContext () == context->context)
    eglMakeCurrent (context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext (context->display, context->context);
  g_free (context);
}
