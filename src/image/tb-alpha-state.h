/* Whether an image's texels are straight or premultiplied. Any thread. */
#pragma once

#include "image/tb-image.h"

/* What a file says. */
typedef enum
{
  TB_CLAIM_NONE,
  TB_CLAIM_STRAIGHT,
  TB_CLAIM_PREMULTIPLIED, /* in the file that holds the texels, where colour past alpha is meant to glow */
  TB_CLAIM_PACKED_PREMULTIPLIED, /* in a packer's description, whose image may have been replaced since */
} TbAlphaClaim;

typedef enum
{
  TB_STATE_STRAIGHT,
  TB_STATE_PREMULTIPLIED,
  TB_STATE_LOOKS_PREMULTIPLIED, /* nothing says so but the texels */
} TbAlphaState;

/* With no claim, an image is premultiplied if its colour never exceeds its alpha, and fades with it across
 * soft edges. Black art, hard edges and flat shadows fit both states, and count as straight. */
TbAlphaState tb_alpha_state_find (const TbImage *image, TbAlphaClaim claim);
