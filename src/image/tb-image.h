/* A rectangle of 8-bit RGBA with straight or premultiplied alpha: a source image, a mip level or a drawn
 * frame.
 *
 * Whoever creates an image fills it; after that it is immutable, counted and safe to share between threads.
 * Rows lie bottom first, as OpenGL has them, so texel (i, j) is `texels[j * stride + i]`. Code that counts
 * from the top goes through tb_image_get_row(), the one place where rows are flipped. */
#pragma once

#include <glib.h>

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define TB_IMAGE_MAX_SIDE 65536
#define TB_IMAGE_MAX_MEGAPIXELS 512

/* The bytes R, G, B, A, in that order in memory. */
typedef guint32 TbRgba;

#define TB_RGBA(r, g, b, a) ((TbRgba) (r) | (TbRgba) (g) << 8 | (TbRgba) (b) << 16 | (TbRgba) (a) << 24)

static inline int
tb_rgba_channel (TbRgba rgba, int channel)
{
  return (int) (rgba >> (8 * channel) & 0xff);
}

/* The largest difference over the four channels, in codes. */
static inline int
tb_rgba_distance (TbRgba a, TbRgba b)
{
  int distance = 0;

  for (int c = 0; c < 4; c++)
    {
      int difference = __builtin_abs (tb_rgba_channel (a, c) - tb_rgba_channel (b, c));
      distance = MAX (distance, difference);
    }
  return distance;
}

typedef struct
{
  int x, y; /* of the top left texel, from the top left */
  int width, height;
} TbRectangle;

typedef struct TbImage TbImage;
struct TbImage
{
  int width;
  int height;
  int stride; /* in texels */
  TbRgba *texels;
  TbImage *owner; /* of the texels, if this is a part of another image */

  /* Known of a source image and its levels, and of what `alpha` makes of them. */
  gboolean is_premultiplied;

  /* A sparse image stores only `n_stored` texels from index `first_stored`, by axis, and their edges stand
   * for the rest. Only the reference samples one, and tb_image_get_row() is not for it. Any other image has
   * zeros here. */
  int first_stored[2], n_stored[2];
};

/* The texels start undefined. tb_image_new() is for sizes that the program bounds; tb_image_try_new() is for
 * those that a person chose, and refuses what is past the limits or does not fit in memory. */
TbImage *tb_image_new (int width, int height);
TbImage *tb_image_try_new (gint64 width, gint64 height, GError **error);

/* Room for some other value at each pixel, for g_free(). */
gpointer tb_image_try_new_plane (const int size[2], gsize bytes_per_pixel, GError **error);
void tb_image_set_memory_error (int width, int height, GError **error);

/* The part whose top left is (x, y). Where it reaches past the image, edge texels repeat; where it does not,
 * it shares the image's texels. */
TbImage *tb_image_new_part (TbImage *image, int x, int y, int width, int height, GError **error);

/* The image with its right and bottom edges repeated out to this size, as a sparse one that shares its
 * texels. */
TbImage *tb_image_new_extended (TbImage *image, int width, int height);

/* One with a size and no texels, until it is given those of another of its size. NULL takes them away. */
TbImage *tb_image_new_non_resident (int width, int height);
void tb_image_set_texels (TbImage *non_resident, TbImage *from);

/* Row y of any image. That of a sparse one is put together in `room`, which is as wide. */
const TbRgba *tb_image_read_row (const TbImage *image, int y, TbRgba *room);

/* Fills an image that is still being made with the part of `from` whose top left is (x, y), likewise. */
void tb_image_fill_from (TbImage *image, const TbImage *from, int x, int y);

/* Copies all of `from` into an image that is still being made, with its top left at (x, y). */
void tb_image_paste (TbImage *image, const TbImage *from, int x, int y);

/* Turns an image that is still being made into a sparse one of `whole`'s size, with its top left at (x, y).
 */
void tb_image_make_sparse (TbImage *image, int x, int y, const TbImage *whole);

TbImage *tb_image_ref (TbImage *image);
void tb_image_unref (TbImage *image);

gboolean tb_image_check_size (gint64 width, gint64 height, GError **error);
gboolean tb_image_is_opaque (const TbImage *image);

/* A borrowed view of a part that lies in memory, for the stack: it is not counted. */
TbImage tb_image_get_window (const TbImage *image, int x, int y, int width, int height);

static inline gboolean
tb_image_is_sparse (const TbImage *image)
{
  return image->n_stored[0] > 0;
}

/* Row y, counted from the top. */
static inline TbRgba *
tb_image_get_row (const TbImage *image, int y)
{
  return image->texels + (gssize) (image->height - 1 - y) * image->stride;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbImage, tb_image_unref)
