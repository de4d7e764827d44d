#include "image/tb-image.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/tb-error.h"
#include "base/tb-parallel.h"

#define CACHE_LINE 64
#define HUGE_PAGE ((gsize) 2 << 20)
#define HEADROOM ((gsize) 32 << 20)
#define TEXELS_PER_JOB (1 << 20)

/* GLib aborts when a small allocation fails, so thousands of small levels must not take the last of the
 * memory. Looks once in every eighth of the headroom that is handed out, and each time while it is short. */
static gboolean
leaves_headroom (gsize size)
{
  static gsize handed_out;

  if ((gsize) g_atomic_pointer_add (&handed_out, (gssize) size) + size < HEADROOM / 8)
    return TRUE;

  gpointer room = mmap (NULL, HEADROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED)
    return FALSE;

  munmap (room, HEADROOM);
  g_atomic_pointer_and (&handed_out, 0);
  return TRUE;
}

static TbImage *
allocate (int width, int height)
{
  /* Rows a multiple of 1 KiB apart compete for a few cache sets when a rotated view walks down a column. */
  int stride = width % 256 == 0 && width > 256 ? width + CACHE_LINE / (int) sizeof (TbRgba) : width;
  gsize size = (gsize) stride * height * sizeof (TbRgba);
  gboolean is_huge = size >= 2 * HUGE_PAGE;
  gpointer texels = NULL;

  if (posix_memalign (&texels, is_huge ? HUGE_PAGE : 2 * sizeof (gpointer), size) != 0)
    return NULL;
#ifdef MADV_HUGEPAGE
  /* Faulting small pages in takes longer than building a level into them. */
  if (is_huge)
    madvise (texels, size, MADV_HUGEPAGE);
#endif

  TbImage *image = g_atomic_rc_box_new (TbImage);
  *image = (TbImage){ .width = width, .height = height, .stride = stride, .texels = texels };
  return image;
}

TbImage *
tb_image_new (int width, int height)
{
  TbImage *image = allocate (width, height);

  if (!image)
    g_error ("No memory for %d×%d pixels", width, height);
  return image;
}

gboolean
tb_image_check_size (gint64 width, gint64 height, GError **error)
{
  if (width >= 1 && height >= 1 && width <= TB_IMAGE_MAX_SIDE && height <= TB_IMAGE_MAX_SIDE
      && width * height <= (gint64) TB_IMAGE_MAX_MEGAPIXELS * 1000 * 1000)
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
               _ ("The image measures %lld×%lld; the limits are 1 to %d a side and %d megapixels"),
               (long long) width, (long long) height, TB_IMAGE_MAX_SIDE, TB_IMAGE_MAX_MEGAPIXELS);
  return FALSE;
}

void
tb_image_set_memory_error (int width, int height, GError **error)
{
  g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("There is not enough memory for %d×%d pixels"), width,
               height);
}

gpointer
tb_image_try_new_plane (const int size[2], gsize bytes_per_pixel, GError **error)
{
  gpointer plane = g_try_malloc_n ((gsize) size[0] * size[1], bytes_per_pixel);

  if (!plane)
    tb_image_set_memory_error (size[0], size[1], error);
  return plane;
}

TbImage *
tb_image_try_new (gint64 width, gint64 height, GError **error)
{
  if (!tb_image_check_size (width, height, error))
    return NULL;

  TbImage *image = allocate ((int) width, (int) height);
  if (image && !leaves_headroom (sizeof *image + (gsize) width * height * sizeof (TbRgba)))
    g_clear_pointer (&image, tb_image_unref);
  if (!image)
    tb_image_set_memory_error ((int) width, (int) height, error);
  return image;
}

/* The stored texels as an image of their own. Moves (x, y) to count from its top left. */
static TbImage
get_held (const TbImage *image, int *x, int *y)
{
  if (!tb_image_is_sparse (image))
    return (TbImage){ image->width, image->height, image->stride, image->texels };

  *x -= image->first_stored[0];
  *y -= image->height - image->first_stored[1] - image->n_stored[1];
  return (TbImage){ image->n_stored[0], image->n_stored[1], image->stride, image->texels };
}

TbImage
tb_image_get_window (const TbImage *image, int x, int y, int width, int height)
{
  TbImage held = get_held (image, &x, &y);

  return (TbImage){ width, height, held.stride, tb_image_get_row (&held, y + height - 1) + x };
}

static TbImage *
new_view (TbImage window, TbImage *owner)
{
  TbImage *view = g_atomic_rc_box_dup (sizeof window, &window);

  view->owner = tb_image_ref (owner);
  return view;
}

TbImage *
tb_image_new_part (TbImage *image, int x, int y, int width, int height, GError **error)
{
  TbImage held = get_held (image, &x, &y);

  if (x >= 0 && y >= 0 && x + width <= held.width && y + height <= held.height)
    return new_view (tb_image_get_window (&held, x, y, width, height), image);

  TbImage *part = tb_image_try_new (width, height, error);
  if (part)
    tb_image_fill_from (part, &held, x, y);
  return part;
}

TbImage *
tb_image_new_extended (TbImage *image, int width, int height)
{
  TbImage *extended = new_view (tb_image_get_window (image, 0, 0, image->width, image->height), image);

  if (width > image->width || height > image->height)
    tb_image_make_sparse (extended, 0, 0, &(TbImage){ width, height });
  return extended;
}

TbImage *
tb_image_new_non_resident (int width, int height)
{
  TbImage non_resident = { width, height };

  return g_atomic_rc_box_dup (sizeof non_resident, &non_resident);
}

void
tb_image_set_texels (TbImage *non_resident, TbImage *from)
{
  g_clear_pointer (&non_resident->owner, tb_image_unref);
  non_resident->owner = from ? tb_image_ref (from) : NULL;
  non_resident->texels = from ? from->texels : NULL;
  non_resident->stride = from ? from->stride : 0;
}

const TbRgba *
tb_image_read_row (const TbImage *image, int y, TbRgba *room)
{
  if (!tb_image_is_sparse (image))
    return tb_image_get_row (image, y);

  tb_image_fill_from (&(TbImage){ image->width, 1, image->width, room }, image, 0, y);
  return room;
}

void
tb_image_fill_from (TbImage *image, const TbImage *from, int x, int y)
{
  TbImage held = get_held (from, &x, &y);
  int start = CLAMP (-x, 0, image->width);
  int end = CLAMP (held.width - x, start, image->width);

  for (int row = 0; row < image->height; row++)
    {
      const TbRgba *source = tb_image_get_row (&held, CLAMP (y + row, 0, held.height - 1));
      TbRgba *to = tb_image_get_row (image, row);

      for (int i = 0; i < start; i++)
        to[i] = source[0];
      if (start < end && to + start != source + x + start)
        memcpy (to + start, source + x + start, (end - start) * sizeof *to);
      for (int i = end; i < image->width; i++)
        to[i] = source[held.width - 1];
    }
}

void
tb_image_paste (TbImage *image, const TbImage *from, int x, int y)
{
  for (int row = 0; row < from->height; row++)
    memcpy (tb_image_get_row (image, y + row) + x, tb_image_get_row (from, row),
            from->width * sizeof (TbRgba));
}

void
tb_image_make_sparse (TbImage *image, int x, int y, const TbImage *whole)
{
  image->first_stored[0] = x;
  image->first_stored[1] = whole->height - y - image->height;
  image->n_stored[0] = image->width;
  image->n_stored[1] = image->height;
  image->width = whole->width;
  image->height = whole->height;
}

TbImage *
tb_image_ref (TbImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
image_clear (gpointer data)
{
  TbImage *image = data;

  if (image->owner)
    tb_image_unref (image->owner);
  else
    free (image->texels);
}

void
tb_image_unref (TbImage *image)
{
  g_atomic_rc_box_release_full (image, image_clear);
}

typedef struct
{
  const TbImage *image;
  int rows_per_job;
  int has_alpha; /* atomic */
} AlphaSearch;

static void
search_rows (int job, gpointer data)
{
  typedef TbRgba Texels __attribute__ ((vector_size (16), aligned (4), may_alias));
  AlphaSearch *search = data;
  const TbImage *image = search->image;
  int top = job * search->rows_per_job;

  for (int y = top; y < MIN (top + search->rows_per_job, image->height); y++)
    {
      const TbRgba *row = tb_image_get_row (image, y);
      Texels common = ~(Texels){ 0 };
      int x = 0;

      if (g_atomic_int_get (&search->has_alpha))
        return;
      for (; x + 4 <= image->width; x += 4)
        common &= *(const Texels *) (row + x);
      for (; x < image->width; x++)
        common &= row[x];
      if (tb_rgba_channel (common[0] & common[1] & common[2] & common[3], 3) != 255)
        g_atomic_int_set (&search->has_alpha, TRUE);
    }
}

gboolean
tb_image_is_opaque (const TbImage *image)
{
  AlphaSearch search = { image, TEXELS_PER_JOB / image->width };

  tb_parallel_for ((image->height - 1) / search.rows_per_job + 1, search_rows, &search);
  return !search.has_alpha;
}
